/* Carries one session from the spool to the server over one connection, and keeps track of what
 * has been acknowledged. */
#pragma once

#include "agent/send/link.h"
#include "agent/send/recap.h"
#include "spool/spool.h"

enum { COURIER_WINDOW = 1024 }; /* Messages that may be on their way at once. */

typedef struct {
    Link link;
    SpoolReader *reader; /* Set while there is a connection, or an attempt at one. */
    bool is_own;         /* It is the running session, which also asks for values. */
    bool done;           /* The session's end is stored. */

    uint64_t sent, acknowledged, bytes_away;
    struct {
        SpoolMark mark;
        size_t length;
        char *event; /* A copy of one of the running session's, for the recap. */
    } away[COURIER_WINDOW];
    uint32_t asked; /* The last `sync` on this connection. */
    Text sync;
    Recap recap;
    bool has_new_values;
} Courier;

/* Takes the reader over, and connects to one of link_resolve's addresses. */
void courier_start(Courier *courier, SpoolReader *reader, size_t address);
/* After the connection has closed: gives the reader up. */
void courier_stop(Courier *courier);
