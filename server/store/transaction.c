/* The outermost operation is a transaction, and each writing one inside it is a savepoint. */
#include <assert.h>

#include "server/store/connection.h"

void store_begin(Store *store, StoreAccess access) {
    assert(store->depth < STORE_MAX_DEPTH);
    store->access[store->depth++] = access;
    /* A transaction that took the lock only at its first write could not wait for it. */
    if (store->depth == 1)
        SQL_RUN(store, access == STORE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
    else if (access == STORE_WRITE)
        SQL_RUN(store, "SAVEPOINT operation");
}

static void keep(Store *store) {
    if (store->depth == 1)
        SQL_RUN(store, "COMMIT");
    else if (store->access[store->depth - 1] == STORE_WRITE)
        SQL_RUN(store, "RELEASE operation");
}

/* Returns whether the enclosing operation can go on. It cannot when SQLite has rolled the whole
 * transaction back by itself, as it may on a full disk. */
static bool undo(Store *store) {
    if (sqlite3_get_autocommit(store->db)) return false;
    if (store->depth > 1 && store->access[store->depth - 1] == STORE_READ) return true;
    const char *text = store->depth == 1 ? "ROLLBACK" : "ROLLBACK TO operation; RELEASE operation";
    return sqlite3_exec(store->db, text, NULL, NULL, NULL) == SQLITE_OK;
}

bool store_end(Store *store, bool ok, Error *error) {
    sql_release(store, store->depth);
    if (ok) keep(store);
    if (!sql_ok(store)) {
        ok = false;
        if (error) *error = store->failure;
    }
    bool began = sql_ok(store) || store->failed_depth == store->depth;
    if (!ok && began) {
        bool undone = undo(store);
        if (!undone) sql_fail_from_sqlite(store);
        store->failed_depth = undone ? 0 : store->depth - 1;
    }
    if (--store->depth == 0 && store->empties_log) sql_empty_log(store);
    return ok;
}

cJSON *store_end_json(Store *store, cJSON *json, Error *error) {
    if (store_end(store, json != NULL, error)) return json;
    cJSON_Delete(json);
    return NULL;
}
