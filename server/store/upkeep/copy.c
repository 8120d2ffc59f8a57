/* Copies one store into another, of either kind, table by table and with the same ids; and writes
 * backups. */
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/store/grants.h"
#include "server/store/upkeep/shared.h"

/* These say only what is going on at the moment. */
static bool is_passing(const char *table) {
    return strcmp(table, "servers") == 0 || strcmp(table, "changes") == 0;
}

static SqlValue value_at(Store *store, Rows *rows, int column) {
    size_t length;
    switch (store->driver->type(rows, column)) {
    case SQL_INTEGER: return sql_of_int(sql_int(rows, column));
    case SQL_REAL: return sql_of_real(sql_real(rows, column));
    case SQL_TEXT: return sql_of_text(sql_text(rows, column));
    case SQL_BLOB: {
        const void *bytes = sql_blob(rows, column, &length);
        return sql_of_blob(bytes, length);
    }
    default: return SQL_NOTHING;
    }
}

static const char *insertion(Arena *arena, const char *table, int width) {
    const char *text = arena_printf(arena, "INSERT INTO %s VALUES (?1", table);
    for (int i = 2; i <= width; i++) text = arena_printf(arena, "%s, ?%d", text, i);
    return arena_printf(arena, "%s)", text);
}

/* Unlike SQLite, PostgreSQL does not notice the ids that it is given, nor that a table has grown.
 */
static void catch_up(Store *to, Arena *arena, const char *table, bool has_ids) {
    if (has_ids)
        SQL_RUN(to,
                arena_printf(arena,
                             "SELECT setval(pg_get_serial_sequence(?1, 'id'), max(id)) FROM %s",
                             table),
                table);
    if (strcmp(table, "block_data") != 0) sql_script(to, arena_printf(arena, "ANALYZE %s", table));
}

void sql_copy_table(Store *from, Store *to, const char *table) {
    Arena scratch = {0}, *arena = &scratch;
    const char *insert = NULL;
    bool has_ids = false;
    Rows *rows = SQL_SCAN(from, arena_printf(arena, "SELECT * FROM %s", table));
    while (sql_ok(to) && sql_next(rows)) {
        int width = from->driver->column_count(rows);
        if (!insert) {
            insert = insertion(arena, table, width);
            has_ids = strcmp(from->driver->column_name(rows, 0), "id") == 0;
        }
        SqlValue values[STORE_MAX_COLUMNS];
        for (int i = 0; i < width; i++) values[i] = value_at(from, rows, i);
        sql_run(sql_query(to, SQL_UNREAD, insert, values, width));
    }
    if (insert && to->driver->is_postgres) catch_up(to, arena, table, has_ids);
    arena_free(arena);
}

/* A server that was only tried out has left only an identity, and the token that it printed. */
static void require_empty(Store *to, Arena *arena, Strings tables) {
    SQL_RUN(to, "DELETE FROM store_identity");
    SQL_RUN(to, "DELETE FROM grants WHERE name = ?1 AND game IS NULL", GRANT_PRINTED);
    for (size_t i = 0; i < tables.count; i++)
        if (!is_passing(tables.items[i]) &&
            SQL_INT(to, arena_printf(arena, "SELECT 1 FROM %s LIMIT 1", tables.items[i])))
            sql_fail(to, ERROR_CONFLICT, "%s holds %s already; a copy needs an empty database",
                     to->name, tables.items[i]);
}

void sql_settle_copy(Store *store, Copied *out) {
    SQL_RUN(store, "UPDATE sessions SET server = NULL,"
                   " status = CASE status WHEN 'live' THEN 'lost' ELSE status END"
                   " WHERE server IS NOT NULL");
    *out = (Copied){SQL_INT(store, "SELECT count(*) FROM sessions"),
                    SQL_INT(store, "SELECT count(*) FROM rounds"),
                    SQL_INT(store, "SELECT sum(hits) FROM blocks")};
}

bool store_copy(Store *from, Store *to, Copied *out, Error *error) {
    Arena arena = {0};
    Strings tables = sql_tables(&arena);
    store_begin(to, STORE_WRITE);
    store_begin(from, STORE_READ);
    require_empty(to, &arena, tables);
    for (size_t i = 0; i < tables.count; i++)
        if (!is_passing(tables.items[i])) sql_copy_table(from, to, tables.items[i]);
    sql_settle_copy(to, out);
    arena_free(&arena);
    return store_end(to, store_end(from, true, error), error);
}

bool sql_write_copy(Store *store, const char *draft, Error *error) {
    if (store->driver->is_postgres) {
        Store *copy = store_open(draft, STORE_CREATE, error);
        bool ok = copy && store_copy(store, copy, &(Copied){0}, error);
        store_close(copy);
        return ok;
    }
    char *statement = sqlite3_mprintf("VACUUM INTO '%s%q'", draft[0] == '/' ? "" : "./", draft);
    if (!statement) return error_no_memory(error);
    int code = sqlite3_exec(store->db, statement, NULL, NULL, NULL);
    sqlite3_free(statement);
    return code == SQLITE_OK || error_set(error, ERROR_SYSTEM, "%s", sqlite3_errmsg(store->db));
}

bool sql_sync_folder(const char *path) {
    Arena arena = {0};
    bool ok = fs_sync(path_join(&arena, path_folder(&arena, path), "."));
    arena_free(&arena);
    return ok;
}

/* The copy gets its name only when it is whole and on the disk. */
bool store_back_up(Store *store, const char *path, Error *error) {
    if (path_exists(path))
        return error_set(error, ERROR_CONFLICT, "%s exists already; a backup needs a new name",
                         path);
    Arena arena = {0};
    char *draft = arena_printf(&arena, "%s.part-XXXXXX", path);
    bool is_made = fs_make_unique_file(draft);
    bool ok = is_made && sql_write_copy(store, draft, error);
    if (is_made && !ok)
        error_prefix(error, "cannot write %s", path);
    else if (!ok || !fs_sync(draft) || !fs_rename(draft, path) || !sql_sync_folder(path))
        ok = error_from_errno(error, "cannot write %s", path);
    if (is_made && !ok) fs_remove(draft);
    arena_free(&arena);
    return ok;
}
