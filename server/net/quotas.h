/* The connections that have been let in, by the key or token that they showed. Each of those has
 * its own allowance, so one that goes past it takes nothing from the others. All of this belongs
 * to the network thread. */
#pragma once

#include "server/net/monitor.h"

typedef struct Guest {
    struct Guest *next;
    Grant grant; /* Its id is 0 for the games of this machine, when they need no key. */
    struct Pass *passes;
    int64_t open;
    size_t gathered;       /* Bytes of its messages that have yet to arrive whole. */
    lws_usec_t paid_until; /* When its requests so far would end, if they came at the full rate. */
} Guest;

/* One connection's place among its guest's. It starts zeroed. */
typedef struct Pass {
    struct Pass *next, **place;
    struct lws *wsi;
    Guest *guest; /* Lasts as long as the server. */
} Pass;

typedef struct {
    lws_sorted_usec_list_t sweep; /* First, so that the timer is also its Guests. */
    struct lws_context *context;
    Lookout *lookout;
    Arena arena;
    Guest *first;
    int64_t rate, games; /* As in ServerOptions. */
} Guests;

/* From now on, closes the connections of each key and token within a second of its revocation. */
void guests_watch(Guests *guests);

/* Fails with ERROR_LIMIT when the grant is past its allowance. */
bool guests_enter(Guests *guests, const Grant *grant, struct lws *wsi, Pass *pass, Error *error);
/* Accepts a pass that never entered. */
void guests_leave(Pass *pass);
