/* The names by which a server is reached. Checking them keeps another site from using a visitor's
 * browser to reach it. */
#pragma once

#include "server/api/address.h"

typedef struct {
    Address own;   /* Where it listens. */
    Address url;   /* What people type. Its host is NULL when none was given. */
    bool loopback; /* Only this machine can connect. */
    const char *machine;
} Venue;

/* `url` may be NULL. */
bool venue_read(Arena *arena, const char *listen, const char *url, bool tls, Venue *out,
                Error *error);
/* Notes the port that the server got. */
void venue_set_port(Arena *arena, Venue *venue, int port);

/* Whether other machines can reach it, directly or through a proxy. */
static inline bool venue_is_shared(const Venue *venue) {
    return !venue->loopback || venue->url.host;
}
/* The address to give to people and games. */
Address venue_public(Arena *arena, const Venue *venue);

/* Each header may be NULL. An agent may come through a tunnel from another port. */
bool venue_check_page(Arena *arena, const Venue *venue, const char *host, const char *origin,
                      Error *error);
bool venue_check_agent(Arena *arena, const Venue *venue, const char *host, Error *error);
