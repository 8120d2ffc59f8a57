/* A connection to PostgreSQL. Statements go down a pipeline, and nothing waits for the server until
 * an answer is needed. */
#pragma once

#include <libpq-fe.h>

#include "server/store/connection.h"

typedef struct {
    PGconn *connection;
    /* It goes through a pooler, which may give each transaction to another of the server's
     * processes. So nothing can be kept there between two: no setting, and no prepared statement.
     */
    bool is_pooled;
    int unanswered;
    int64_t names; /* Counts the statements and cursors that have been named. */
} PgLink;

static inline PgLink *link_of(const Store *store) { return store->db; }

bool link_connect(Store *store, const char *address, StoreOpening opening, Error *error);
void link_close(Store *store);
void link_describe(Store *store, cJSON *place, cJSON *login);
/* Connects again if the server has hung up. The prepared statements are then gone. */
void link_revive(Store *store);

/* Comes first in each transaction. */
void link_begun(Store *store);

/* Call the first before a PQsend function, and give the second what that returned. */
PGconn *link_pipeline(Store *store);
void link_sent(Store *store, int sent);
/* Waits for all that was sent. Gives the last statement's result, to clear, if all went well. */
PGresult *link_answer(Store *store);
/* Fails the operation unless the result is a success. Either way it is cleared. */
bool link_check(Store *store, PGresult *result);
