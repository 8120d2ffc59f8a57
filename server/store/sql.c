#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/connection.h"

/* Queries that are put together from filters have no end of texts, so only this many are kept. */
enum { MAX_KEPT_STATEMENTS = 256 };

bool sql_ok(const Store *store) { return !store->failed_depth; }

void sql_fail(Store *store, ErrorKind kind, const char *format, ...) {
    if (!sql_ok(store)) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(store->failure.message, sizeof store->failure.message, format, arguments);
    va_end(arguments);
    store->failure.kind = kind;
    store->failed_depth = store->depth;
}

void sql_fail_from_sqlite(Store *store) {
    sql_fail(store, ERROR_SYSTEM, "%s: %s", store->path, sqlite3_errmsg(store->db));
}

void sql_script(Store *store, const char *text) {
    if (sql_ok(store) && sqlite3_exec(store->db, text, NULL, NULL, NULL) != SQLITE_OK)
        sql_fail_from_sqlite(store);
}

static Rows *prepare(Store *store, const char *text) {
    size_t length = strlen(text);
    for (Rows *rows = store->statements; rows; rows = rows->next)
        if (rows->length == length && !rows->depth && !strcmp(sqlite3_sql(rows->statement), text))
            return rows;

    Rows *rows = calloc(1, sizeof *rows);
    if (!rows) {
        sql_fail(store, ERROR_SYSTEM, "out of memory");
        return NULL;
    }
    if (sqlite3_prepare_v2(store->db, text, -1, &rows->statement, NULL) != SQLITE_OK) {
        sql_fail_from_sqlite(store);
        free(rows);
        return NULL;
    }
    rows->store = store;
    rows->length = length;
    rows->one_off = store->statement_count++ >= MAX_KEPT_STATEMENTS;
    rows->next = store->statements;
    return store->statements = rows;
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

Rows *sql_query(Store *store, const char *text, const SqlValue *arguments) {
    Rows *rows = sql_ok(store) ? prepare(store, text) : NULL;
    if (!rows) return NULL;
    rows->depth = store->depth;
    int count = sqlite3_bind_parameter_count(rows->statement);
    for (int i = 0; i < count; i++) {
        int code = i < SQL_MAX_ARGUMENTS ? bind_value(rows->statement, i + 1, &arguments[i])
                                         : SQLITE_RANGE;
        if (code != SQLITE_OK) sql_fail(store, ERROR_SYSTEM, "%s", sqlite3_errstr(code));
    }
    return rows;
}

void sql_done(Rows *rows) {
    if (!rows || !rows->depth) return;
    sqlite3_reset(rows->statement);
    rows->depth = 0;
}

bool sql_next(Rows *rows) {
    if (!rows || !rows->depth) return false;
    int code = sql_ok(rows->store) ? sqlite3_step(rows->statement) : SQLITE_DONE;
    if (code == SQLITE_ROW) return true;
    if (code != SQLITE_DONE) sql_fail_from_sqlite(rows->store);
    sql_done(rows);
    return false;
}

int64_t sql_run(Rows *rows) {
    while (sql_next(rows)) continue;
    return rows && sql_ok(rows->store) ? sqlite3_changes64(rows->store->db) : 0;
}

int64_t sql_first_int(Rows *rows) {
    int64_t first = sql_next(rows) ? sql_int(rows, 0) : 0;
    sql_run(rows);
    return first;
}

static void forget_first(Store *store) {
    Rows *rows = store->statements;
    store->statements = rows->next;
    store->statement_count--;
    sqlite3_finalize(rows->statement);
    free(rows);
}

void sql_release(Store *store, int depth) {
    for (Rows *rows = store->statements; rows; rows = rows->next)
        if (rows->depth >= depth) sql_done(rows);
    while (depth == 1 && store->statements && store->statements->one_off) forget_first(store);
}

void sql_forget_statements(Store *store) {
    while (store->statements) forget_first(store);
}

bool sql_is_null(Rows *rows, int column) {
    return sqlite3_column_type(rows->statement, column) == SQLITE_NULL;
}

int64_t sql_int(Rows *rows, int column) { return sqlite3_column_int64(rows->statement, column); }

double sql_real(Rows *rows, int column) { return sqlite3_column_double(rows->statement, column); }

const char *sql_text(Rows *rows, int column) {
    return (const char *)sqlite3_column_text(rows->statement, column);
}

const char *sql_copy(Rows *rows, int column, Arena *arena) {
    const char *text = sql_text(rows, column);
    return text ? arena_strdup(arena, text) : NULL;
}

const void *sql_blob(Rows *rows, int column, size_t *length) {
    const void *bytes = sqlite3_column_blob(rows->statement, column);
    *length = (size_t)sqlite3_column_bytes(rows->statement, column);
    return bytes;
}

cJSON *sql_json(Rows *rows, int column) {
    const char *text = sql_text(rows, column);
    if (!text) return cJSON_CreateNull();
    Error error;
    cJSON *json = json_parse(text, strlen(text), &error);
    if (!json)
        sql_fail(rows->store, ERROR_SYSTEM, "%s: the column %s is damaged: %s", rows->store->path,
                 sqlite3_column_name(rows->statement, column), error.message);
    return json;
}

static cJSON *column_to_json(Rows *rows, int column, const char *suffix) {
    int type = sqlite3_column_type(rows->statement, column);
    if (type == SQLITE_NULL) return cJSON_CreateNull();
    if (strcmp(suffix, ":json") == 0) return sql_json(rows, column);
    if (strcmp(suffix, ":bool") == 0) return cJSON_CreateBool(sql_int(rows, column) != 0);
    if (type == SQLITE_INTEGER) return json_int(sql_int(rows, column));
    if (type == SQLITE_FLOAT) return json_float(sql_real(rows, column));
    return json_string(sql_text(rows, column));
}

cJSON *sql_object(Rows *rows) {
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < sqlite3_column_count(rows->statement); i++) {
        const char *title = sqlite3_column_name(rows->statement, i);
        const char *suffix = strchrnul(title, ':');
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(suffix - title), title);
        if (!json_put(object, name, column_to_json(rows, i, suffix)))
            sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    }
    return object;
}

cJSON *sql_array(Rows *rows) {
    cJSON *array = cJSON_CreateArray();
    while (sql_next(rows))
        if (!json_push(array, sql_object(rows)))
            sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    return array;
}
