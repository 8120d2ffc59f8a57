/* The outermost operation is a transaction, and each writing one inside it is a savepoint. */
#include <assert.h>
#include <stdio.h>

#include "server/store/connection.h"

/* A savepoint is named for its depth. One that was sent without waiting may never have been made,
 * and going back to it must then fail, and not find the one before. */
static void run_on_savepoint(Store *store, const char *verb) {
    char text[32];
    snprintf(text, sizeof text, "%s s%d", verb, store->depth);
    SQL_RUN(store, text);
}

static bool is_writing(const Store *store) {
    return store->operations[store->depth - 1].access != STORE_READ;
}

void store_begin(Store *store, StoreAccess access) {
    assert(store->depth < STORE_MAX_DEPTH);
    store->operations[store->depth].access = access;
    store->operations[store->depth].deferred = store->deferred.count;
    if (++store->depth == 1)
        store->driver->begin(store, access);
    else if (is_writing(store))
        run_on_savepoint(store, "SAVEPOINT");
}

void sql_take_turn(Store *store) {
    if (!store->driver->is_postgres || store->operations[0].access != STORE_REPORT) return;
    SQL_RUN(store, "SELECT pg_advisory_xact_lock(?1)", STORE_APPLICATION_ID + 1);
    store->has_turn = true;
}

bool store_keeps_others_waiting(const Store *store) { return store->has_turn; }

static void keep(Store *store) {
    if (store->depth == 1) {
        sql_write_deferred(store);
        SQL_RUN(store, "COMMIT");
    } else if (is_writing(store)) {
        run_on_savepoint(store, "RELEASE");
    } else {
        return;
    }
    store->driver->settle(store);
}

/* Returns whether the enclosing operation can go on. */
static bool undo(Store *store) {
    store->deferred.count = store->operations[store->depth - 1].deferred;
    if (store->depth == 1) return store->driver->recover(store, "ROLLBACK");
    char text[64];
    snprintf(text, sizeof text, "ROLLBACK TO s%d; RELEASE s%d", store->depth, store->depth);
    return store->driver->recover(store, is_writing(store) ? text : NULL);
}

bool store_end(Store *store, bool ok, Error *error) {
    sql_release(store, store->depth);
    if (ok) keep(store);
    if (!sql_ok(store)) {
        ok = false;
        if (error) *error = store->failure;
    }
    bool began = sql_ok(store) || store->failed_depth == store->depth;
    if (!ok && began) store->failed_depth = undo(store) ? 0 : store->depth - 1;
    if (--store->depth == 0) {
        store->driver->ended(store);
        store->has_turn = store->empties_log = false;
    }
    return ok;
}

cJSON *store_end_json(Store *store, cJSON *json, Error *error) {
    return json_if(store_end(store, json != NULL, error), json);
}
