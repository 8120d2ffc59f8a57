/* A server's address as people give it to a command, and as browsers name it in a request. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

typedef struct {
    const char *host; /* Without the brackets of an IPv6 address. */
    int port;
    bool secure;
    const char *authority; /* HOST:PORT, or HOST with the scheme's usual port. */
    const char *token;     /* Or NULL. */
} Address;

/* Reads an http or https address, such as `serve` prints, or just HOST:PORT. */
bool address_parse(Arena *arena, const char *text, Address *out, Error *error);
/* Adds a path and its query, an object of strings, escaped as in an address. */
void address_add_target(Text *out, const char *path, const cJSON *query);
