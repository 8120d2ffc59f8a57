/* The driver for SQLite. */
#include <errno.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/os/clock.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/store/sqlite_files.h"

enum { LOG_WAIT_MS = 1000 };

/* SQLite calls it an I/O error when there is no room for the index of its log. */
static const char *cause(Store *store) {
    return sqlite3_extended_errcode(store->db) == SQLITE_IOERR_SHMSIZE
               ? "its disk is too full to open it; free a few megabytes there"
               : sqlite3_errmsg(store->db);
}

static void fail(Store *store) {
    sql_fail(store, ERROR_SYSTEM, "%s: %s", store->name, cause(store));
}

/* SQLite's own handler backs off to 100 ms, and would miss the short gaps between the commits of a
 * busy server. */
static int wait_for_lock(void *unused, int attempts) {
    (void)unused;
    clock_sleep_ms(1);
    return attempts < STORE_LOCK_WAIT_MS;
}

static bool connect_to(Store *store, const char *path, StoreOpening opening, Error *error) {
    if (opening == STORE_EXISTING && !path_exists(path) && errno == ENOENT)
        return error_set(error, ERROR_NOT_FOUND, STORE_IS_MISSING, path);
    /* SQLite gives "", ":memory:" and "file:" meanings of its own, which "./" takes away. */
    const char *file = arena_printf(&store->arena, "%s%s", path[0] == '/' ? "" : "./", path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (opening == STORE_CREATE) flags |= SQLITE_OPEN_CREATE;
    /* SQLite would let everyone read a new database. */
    if (opening == STORE_CREATE) fs_make_file(file);
    sqlite3 *db;
    int code = sqlite3_open_v2(file, &db, flags, NULL);
    store->db = db;
    if (code != SQLITE_OK) {
        errno = sqlite3_system_errno(db);
        return error_from_errno(error, "cannot open the database %s", path);
    }
    sqlite3_busy_handler(db, wait_for_lock, NULL);
    files_opened(store);
    return true;
}

/* With these a commit is on the disk when it returns. The last one reads, which opens the log.
 * Changing the journal does not wait for its lock, hence the loop. */
static bool configure(Store *store, bool is_new, Error *error) {
    static const char settings[] =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
        "PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 67108864;"
        "PRAGMA secure_delete = ON; PRAGMA user_version";
    /* Only a file with no pages yet can be told to shrink when asked. */
    if (is_new) sqlite3_exec(store->db, "PRAGMA auto_vacuum = INCREMENTAL", NULL, NULL, NULL);
    int code, attempts = 0;
    do code = sqlite3_exec(store->db, settings, NULL, NULL, NULL);
    while (code == SQLITE_BUSY && wait_for_lock(NULL, attempts += 100));
    if (code != SQLITE_OK)
        return error_set(error, ERROR_SYSTEM, "%s: %s", store->name, cause(store));
    sqlite3_wal_autocheckpoint(store->db, STORE_LOG_PAGES);
    files_remember(store);
    return true;
}

/* Closing moves the log into the file, which must still be the one that the log is of. */
static void disconnect(Store *store) {
    files_check(store);
    sqlite3_close(store->db);
}

static void script(Store *store, const char *text) {
    if (sqlite3_exec(store->db, text, NULL, NULL, NULL) != SQLITE_OK) fail(store);
}

static int64_t read_version(Store *store) {
    int64_t application = SQL_INT(store, "PRAGMA application_id");
    int64_t version = SQL_INT(store, "PRAGMA user_version");
    if (application == STORE_APPLICATION_ID && version > 0) return version;
    return application || version || SQL_INT(store, "SELECT 1 FROM sqlite_schema") ? -1 : 0;
}

static void set_version(Store *store, int64_t version) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
             STORE_APPLICATION_ID, version);
    sql_script(store, stamp);
}

/* A transaction that took the lock only at its first write could not wait for it. */
static void begin(Store *store, StoreAccess access) {
    files_check(store);
    SQL_RUN(store, access == STORE_READ ? "BEGIN" : "BEGIN IMMEDIATE");
}

/* Writers wait while emptying the log waits for readers, so it soon gives up. The log is then
 * emptied when the last connection closes. */
bool sql_empty_log(Store *store) {
    sqlite3_busy_timeout(store->db, LOG_WAIT_MS);
    int code = sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_handler(store->db, wait_for_lock, NULL);
    return code == SQLITE_OK;
}

static void ended(Store *store) {
    if (store->empties_log && !store->files.loss) sql_empty_log(store);
}

/* A commit into a file that has meanwhile lost its name has kept nothing. */
static void settle(Store *store) {
    if (store->depth == 1 && store->operations[0].access != STORE_READ) files_check(store);
}

/* SQLite may have rolled the whole transaction back by itself, as on a full disk. */
static bool recover(Store *store, const char *rollback) {
    if (!sqlite3_get_autocommit(store->db) &&
        (!rollback || sqlite3_exec(store->db, rollback, NULL, NULL, NULL) == SQLITE_OK))
        return true;
    fail(store);
    return false;
}

static bool prepare(Rows *rows) {
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(rows->store->db, rows->text, -1, &statement, NULL) != SQLITE_OK)
        fail(rows->store);
    return (rows->statement = statement);
}

static int bind_json(sqlite3_stmt *statement, int at, const cJSON *json) {
    if (!json) return sqlite3_bind_null(statement, at);
    Text text = {0};
    json_print(&text, json);
    if (!text.failed)
        return sqlite3_bind_text64(statement, at, text.data, text.length, free, SQLITE_UTF8);
    text_free(&text);
    return SQLITE_NOMEM;
}

static int bind_value(sqlite3_stmt *statement, int at, const SqlValue *value) {
    switch (value->type) {
    case SQL_INTEGER: return sqlite3_bind_int64(statement, at, value->integer);
    case SQL_REAL: return sqlite3_bind_double(statement, at, value->real);
    case SQL_TEXT: return sqlite3_bind_text(statement, at, value->pointer, -1, SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob64(statement, at, value->pointer, (uint64_t)value->integer,
                                   SQLITE_STATIC);
    case SQL_JSON: return bind_json(statement, at, value->pointer);
    default: return sqlite3_bind_null(statement, at);
    }
}

static void start(Rows *rows, SqlUse use, const SqlValue *arguments, int count) {
    (void)use;
    int wanted = sqlite3_bind_parameter_count(rows->statement);
    for (int i = 0; i < wanted; i++) {
        int code = i < count ? bind_value(rows->statement, i + 1, &arguments[i]) : SQLITE_RANGE;
        if (code != SQLITE_OK) sql_fail(rows->store, ERROR_SYSTEM, "%s", sqlite3_errstr(code));
    }
}

static bool step(Rows *rows) {
    int code = sqlite3_step(rows->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) fail(rows->store);
    return code == SQLITE_ROW;
}

static int64_t changed(Rows *rows) { return sqlite3_changes64(rows->store->db); }

static void reset(Rows *rows) { sqlite3_reset(rows->statement); }

static void finalize(Rows *rows) { sqlite3_finalize(rows->statement); }

static int column_count(Rows *rows) { return sqlite3_column_count(rows->statement); }

static const char *column_name(Rows *rows, int column) {
    return sqlite3_column_name(rows->statement, column);
}

static SqlType type_of(Rows *rows, int column) {
    static const SqlType types[] = {[SQLITE_INTEGER] = SQL_INTEGER,
                                    [SQLITE_FLOAT] = SQL_REAL,
                                    [SQLITE_TEXT] = SQL_TEXT,
                                    [SQLITE_BLOB] = SQL_BLOB,
                                    [SQLITE_NULL] = SQL_NULL};
    return types[sqlite3_column_type(rows->statement, column)];
}

static int64_t integer_of(Rows *rows, int column) {
    return sqlite3_column_int64(rows->statement, column);
}

static double real_of(Rows *rows, int column) {
    return sqlite3_column_double(rows->statement, column);
}

static const char *text_of(Rows *rows, int column) {
    return (const char *)sqlite3_column_text(rows->statement, column);
}

static const void *blob_of(Rows *rows, int column, size_t *length) {
    const void *bytes = sqlite3_column_blob(rows->statement, column);
    *length = (size_t)sqlite3_column_bytes(rows->statement, column);
    return bytes;
}

const Driver sqlite_driver = {
    .connect = connect_to,
    .configure = configure,
    .close = disconnect,
    .version = read_version,
    .set_version = set_version,
    .begin = begin,
    .ended = ended,
    .settle = settle,
    .recover = recover,
    .script = script,
    .prepare = prepare,
    .start = start,
    .step = step,
    .changed = changed,
    .reset = reset,
    .finalize = finalize,
    .column_count = column_count,
    .column_name = column_name,
    .type = type_of,
    .integer = integer_of,
    .real = real_of,
    .text = text_of,
    .blob = blob_of,
};
