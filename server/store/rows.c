/* Running statements through a driver, and reading their rows. */
#include <math.h>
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

void sql_script(Store *store, const char *text) {
    if (sql_ok(store)) store->driver->script(store, text);
}

static Rows *prepare(Store *store, const char *text) {
    size_t length = strlen(text);
    for (Rows *rows = store->statements; rows; rows = rows->next)
        if (rows->length == length && !rows->depth && !strcmp(rows->text, text)) return rows;

    Rows *rows = malloc(sizeof *rows + length + 1);
    if (!rows) {
        sql_fail(store, ERROR_SYSTEM, "out of memory");
        return NULL;
    }
    *rows = (Rows){.next = store->statements, .store = store, .length = length};
    memcpy(rows->text, text, length + 1);
    if (!store->driver->prepare(rows)) {
        free(rows);
        return NULL;
    }
    rows->one_off = store->statement_count++ >= MAX_KEPT_STATEMENTS;
    return store->statements = rows;
}

Rows *sql_query(Store *store, SqlUse use, const char *text, const SqlValue *arguments, int count) {
    Rows *rows = sql_ok(store) ? prepare(store, text) : NULL;
    if (!rows) return NULL;
    rows->depth = store->depth;
    store->driver->start(rows, use, arguments, count);
    return rows;
}

static const Driver *driver_of(const Rows *rows) { return rows->store->driver; }

void sql_done(Rows *rows) {
    if (!rows || !rows->depth) return;
    driver_of(rows)->reset(rows);
    rows->depth = 0;
}

static bool step(Rows *rows) {
    return rows && rows->depth && sql_ok(rows->store) && driver_of(rows)->step(rows);
}

bool sql_next(Rows *rows) {
    if (step(rows)) return true;
    sql_done(rows);
    return false;
}

void sql_run(Rows *rows) {
    while (sql_next(rows)) continue;
}

int64_t sql_changed(Rows *rows) {
    while (step(rows)) continue;
    int64_t count = rows && sql_ok(rows->store) ? driver_of(rows)->changed(rows) : 0;
    sql_done(rows);
    return count;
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
    store->driver->finalize(rows);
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

bool sql_is_null(Rows *rows, int column) { return driver_of(rows)->type(rows, column) == SQL_NULL; }

int64_t sql_int(Rows *rows, int column) { return driver_of(rows)->integer(rows, column); }

double sql_real(Rows *rows, int column) { return driver_of(rows)->real(rows, column); }

const char *sql_text(Rows *rows, int column) { return driver_of(rows)->text(rows, column); }

double sql_real_or_nan(Rows *rows, int column) {
    return sql_is_null(rows, column) ? NAN : sql_real(rows, column);
}

const char *sql_copy(Rows *rows, int column, Arena *arena) {
    const char *text = sql_text(rows, column);
    return text ? arena_strdup(arena, text) : NULL;
}

const void *sql_blob(Rows *rows, int column, size_t *length) {
    return driver_of(rows)->blob(rows, column, length);
}

cJSON *sql_json(Rows *rows, int column) {
    const char *text = sql_text(rows, column);
    if (!text) return cJSON_CreateNull();
    Error error;
    cJSON *json = json_parse(text, strlen(text), &error);
    if (!json)
        sql_fail(rows->store, ERROR_SYSTEM, "%s: the column %s is damaged: %s", rows->store->name,
                 driver_of(rows)->column_name(rows, column), error.message);
    return json;
}

const cJSON *sql_copy_json(Rows *rows, int column, Arena *arena) {
    return json_keep(arena, sql_json(rows, column));
}

static cJSON *column_to_json(Rows *rows, int column, const char *suffix) {
    SqlType type = driver_of(rows)->type(rows, column);
    if (type == SQL_NULL) return cJSON_CreateNull();
    if (strcmp(suffix, ":json") == 0) return sql_json(rows, column);
    if (strcmp(suffix, ":bool") == 0) return cJSON_CreateBool(sql_int(rows, column) != 0);
    if (type == SQL_INTEGER) return json_int(sql_int(rows, column));
    if (type == SQL_REAL) return json_float(sql_real(rows, column));
    return json_string(sql_text(rows, column));
}

cJSON *sql_object(Rows *rows) {
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < driver_of(rows)->column_count(rows); i++) {
        const char *title = driver_of(rows)->column_name(rows, i);
        const char *suffix = strchrnul(title, ':');
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(suffix - title), title);
        if (!json_put(object, name, column_to_json(rows, i, suffix)))
            sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    }
    return object;
}

Ids sql_ids(Rows *rows, Arena *arena) {
    Ids ids = {0};
    while (sql_next(rows)) LIST_PUSH(arena, &ids, sql_int(rows, 0));
    return ids;
}

cJSON *sql_array(Rows *rows) {
    cJSON *array = cJSON_CreateArray();
    while (sql_next(rows)) {
        const char *suffix = strchrnul(driver_of(rows)->column_name(rows, 0), ':');
        bool is_bare = driver_of(rows)->column_count(rows) == 1;
        if (!json_push(array, is_bare ? column_to_json(rows, 0, suffix) : sql_object(rows)))
            sql_fail(rows->store, ERROR_SYSTEM, "out of memory");
    }
    return array;
}
