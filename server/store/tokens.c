#include "server/store/tokens.h"

#include "server/store/sql.h"

bool store_add_token(Store *store, const char *hash, const char *name, bool can_edit, int keep,
                     Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "INSERT INTO tokens (hash, name, role, created) VALUES (?1, ?2, ?3, ?4)", hash,
            name, can_edit ? "edit" : "view", store_now());
    SQL_RUN(store,
            "DELETE FROM tokens WHERE name = ?1 AND id NOT IN"
            " (SELECT id FROM tokens WHERE name = ?1 ORDER BY id DESC LIMIT ?2)",
            name, keep);
    return store_end(store, true, error);
}

bool store_find_token(Store *store, const char *hash, bool *can_edit, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, "SELECT role = 'edit' FROM tokens WHERE hash = ?1", hash);
    if (sql_next(rows))
        *can_edit = sql_int(rows, 0);
    else
        sql_fail(store, ERROR_DENIED, "the token is not one that this server knows");
    return store_end(store, true, error);
}
