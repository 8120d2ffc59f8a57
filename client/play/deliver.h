/* Sends a server what games left in a spool when they exited or crashed. */
#pragma once

#include "server/api/address.h"
#include "spool/spool.h"

typedef enum {
    DELIVER_AND_REMOVE,
    DELIVER_COPY,
    DELIVER_COPY_ANYWHERE, /* Even to another database than the one that it was played for. */
} DeliveryKind;

/* Sends all of one session, and waits until it is stored. It fails as spool_open does. */
bool deliver_session(const char *spool, const char *id, const Address *address, DeliveryKind kind,
                     Error *error);

/* Delivers and removes each session whose game has gone. `left` says whether any stays behind. */
bool deliver_spool(const char *spool, const Address *address, bool *left, Error *error);
