/* The names by which a server is reached. Checking them keeps another site from using a visitor's
 * browser to reach it. */
#pragma once

#include "server/api/address.h"

typedef struct {
    Address own;   /* Where it listens. */
    Address url;   /* What people type. Its host is NULL when none was given. */
    bool loopback; /* Only this machine can connect. */
    const char *machine;
} HostNames;

/* `url` may be NULL. */
bool hosts_read(Arena *arena, const char *listen, const char *url, bool tls, HostNames *out,
                Error *error);
/* Notes the port that the server got. */
void hosts_set_port(Arena *arena, HostNames *hosts, int port);

/* Whether other machines can reach it, directly or through a proxy. */
static inline bool hosts_is_shared(const HostNames *hosts) {
    return !hosts->loopback || hosts->url.host;
}
/* The address to give to people and games. */
Address hosts_public(Arena *arena, const HostNames *hosts);

/* Each header may be NULL. An agent may come through a tunnel from another port. */
bool hosts_check_page(Arena *arena, const HostNames *hosts, const char *host, const char *origin,
                      Error *error);
bool hosts_check_agent(Arena *arena, const HostNames *hosts, const char *host, Error *error);
