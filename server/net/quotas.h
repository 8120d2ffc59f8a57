/* Each key and token has a *quota* of connections and of requests a second, so one that goes past
 * it takes nothing from the others. A *pass* is one connection's use of a quota. All of this
 * belongs to the network thread. */
#pragma once

#include "server/net/monitor.h"

typedef struct Quota {
    struct Quota *next;
    Grant grant; /* Its id is 0 for the games of this machine, when they need no key. */
    struct Pass *passes;
    int64_t open;
    size_t gathered;       /* Bytes of its messages that have yet to arrive whole. */
    lws_usec_t paid_until; /* When its requests so far would end, if they came at the full rate. */
} Quota;

/* It starts zeroed. */
typedef struct Pass {
    struct Pass *next, **place;
    struct lws *wsi;
    Quota *quota; /* Lasts as long as the server. */
} Pass;

typedef struct {
    lws_sorted_usec_list_t sweep; /* First, so that the timer is also its Quotas. */
    struct lws_context *context;
    Monitor *monitor;
    Arena arena;
    Quota *first;
    int64_t rate, games; /* As in ServerOptions. */
} Quotas;

/* From now on, closes the connections of each key and token within a second of its revocation. */
void quotas_watch(Quotas *quotas);

/* Fails with ERROR_LIMIT when the grant is past its allowance. */
bool quotas_enter(Quotas *quotas, const Grant *grant, struct lws *wsi, Pass *pass, Error *error);
/* Accepts a pass that never entered. */
void quotas_leave(Pass *pass);
