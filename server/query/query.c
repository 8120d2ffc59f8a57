#include "server/query/query.h"

#include <string.h>

#include "base/suggest.h"
#include "server/query/fold.h"

enum {
    MAX_VALUE_SIZE = 1 << 20,
    MAX_PATTERN_SIZE = 256,
    MAX_MEMORY = 1 << 30,
    STEPS_BETWEEN_LOOKS = 1000,
};

static const char ONLY_READS[] = "a query can only read, with SELECT";

static int authorize(void *context, int action, const char *first, const char *second,
                     const char *schema, const char *trigger) {
    (void)second, (void)schema, (void)trigger;
    Database *database = context;
    switch (action) {
    case SQLITE_READ:
    case SQLITE_SELECT:
    case SQLITE_FUNCTION:
    case SQLITE_RECURSIVE: return SQLITE_OK;
    case SQLITE_PRAGMA:
        if (sqlite3_stricmp(first, "table_info") == 0) return SQLITE_OK;
        break;
    /* The first use of json_each asks for this, and writes nothing. */
    case SQLITE_UPDATE:
        if (strcmp(first, "sqlite_master") == 0) return SQLITE_OK;
        break;
    default: break;
    }
    error_set(&database->failure, ERROR_INVALID, ONLY_READS);
    return SQLITE_DENY;
}

static int is_past_limits(void *context) {
    Query *query = context;
    Error *failure = &query->database->failure;
    if (sqlite3_memory_used() - query->memory_before > MAX_MEMORY)
        return !error_set(failure, ERROR_LIMIT, "the query needs more than 1 GiB of memory");
    return !database_has_time(query->database, failure);
}

static const char *suggest_name(const Database *database, const char *message) {
    static const char table[] = "no such table: ", column[] = "no such column: ";
    bool of_table = strncmp(message, table, strlen(table)) == 0;
    if (!of_table && strncmp(message, column, strlen(column)) != 0) return NULL;
    Suggestion suggestion = {.typed = message + strlen(of_table ? table : column)};
    for (size_t i = 0; i < database->tables.count; i++) {
        const Table *each = database->tables.items[i];
        if (of_table) suggest_consider(&suggestion, each->name);
        for (size_t j = 0; !of_table && j < each->columns.count; j++)
            suggest_consider(&suggestion, each->columns.items[j].name);
    }
    return suggestion.best && suggestion.distance ? suggestion.best : NULL;
}

/* Adds what was probably meant, or else the place, to what SQLite has to say. */
static bool explain_mistake(Database *database, const char *text, Error *error) {
    Error said;
    database_explain(database, &said);
    const char *meant = suggest_name(database, said.message);
    if (meant)
        return error_set(error, said.kind, "%s; did you mean %s?", said.message,
                         table_quote(database->source->arena, meant));
    int offset = sqlite3_error_offset(database->db), line = 1, column = 1;
    for (int i = 0; i < offset && text[i]; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + ((text[i] & 0xc0) != 0x80);
    }
    return offset < 0 ? error_set(error, said.kind, "%s", said.message)
                      : error_set(error, said.kind, "%s, at line %d, column %d", said.message, line,
                                  column);
}

static void release_statement(void *statement) { sqlite3_finalize(statement); }

static bool compile(Database *database, const char *text, sqlite3_stmt **out, const char **rest) {
    int code = sqlite3_prepare_v2(database->db, text, -1, out, rest);
    arena_defer(database->source->arena, release_statement, *out);
    return code == SQLITE_OK;
}

static bool check(Query *query, const char *text, Error *error) {
    Database *database = query->database;
    sqlite3_stmt *another = NULL;
    const char *rest;
    if (!compile(database, text, &query->statement, &rest))
        return explain_mistake(database, text, error);
    if (!query->statement) return error_set(error, ERROR_INVALID, "the query is empty");
    if (!compile(database, rest, &another, NULL) || another)
        return error_set(error, ERROR_INVALID, "a query is one statement");
    return (sqlite3_stmt_readonly(query->statement) && sqlite3_column_count(query->statement)) ||
           error_set(error, ERROR_INVALID, ONLY_READS);
}

/* A table in `temp` hides the one of the same name. */
static bool fold(Query *query, const char *text, Error *error) {
    Database *database = query->database;
    text = fold_query(database->source->arena, &database->tables, text, &database->folded);
    if (!text) return true;
    return database_run(database, error, "CREATE VIRTUAL TABLE temp.\"%w\" USING blocks",
                        database->folded->name) &&
           (compile(database, text, &query->statement, NULL) || database_explain(database, error));
}

/* The authorizer would say which tables are read, but passes over one that only USING names. */
static bool fill(Database *database, const char *text, Error *error) {
    for (size_t i = 0; i < database->tables.count; i++) {
        Table *table = database->tables.items[i];
        if (strcasestr(text, table->name) && !database_fill(database, table, error)) return false;
    }
    return true;
}

Query *query_prepare(Database *database, const char *text, Error *error) {
    Arena *arena = database->source->arena;
    Query *query = ARENA_NEW(arena, Query);
    *query = (Query){.database = database, .memory_before = sqlite3_memory_used()};
    sqlite3 *db = database->db;
    sqlite3_limit(db, SQLITE_LIMIT_COLUMN, TABLE_MAX_COLUMNS);
    sqlite3_limit(db, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, MAX_PATTERN_SIZE);
    sqlite3_progress_handler(db, STEPS_BETWEEN_LOOKS, is_past_limits, query);
    sqlite3_set_authorizer(db, authorize, database);
    if (!check(query, text, error)) return NULL;
    for (int i = 0; i < sqlite3_column_count(query->statement); i++)
        LIST_PUSH(arena, &query->titles,
                  arena_strdup(arena, sqlite3_column_name(query->statement, i)));
    query->row = arena_alloc(arena, query->titles.count, sizeof *query->row);

    sqlite3_set_authorizer(db, NULL, NULL);
    if (!fill(database, text, error) || !fold(query, text, error)) return NULL;
    sqlite3_limit(db, SQLITE_LIMIT_LENGTH, MAX_VALUE_SIZE);
    sqlite3_set_authorizer(db, authorize, database);
    return query;
}

static Field read_field(sqlite3_stmt *statement, int i) {
    switch (sqlite3_column_type(statement, i)) {
    case SQLITE_NULL: return (Field){0};
    case SQLITE_INTEGER: return (Field){FIELD_INT, {.i = sqlite3_column_int64(statement, i)}};
    case SQLITE_FLOAT: return (Field){FIELD_REAL, {.f = sqlite3_column_double(statement, i)}};
    default: {
        const char *text = (const char *)sqlite3_column_text(statement, i);
        return (Field){FIELD_TEXT, {.s = text ? text : ""}};
    }
    }
}

WalkStep query_step(Query *query, Error *error) {
    int code = sqlite3_step(query->statement);
    if (code == SQLITE_DONE) return WALK_DONE;
    if (code != SQLITE_ROW) return database_explain(query->database, error), WALK_FAILED;
    for (size_t i = 0; i < query->titles.count; i++)
        query->row[i] = read_field(query->statement, (int)i);
    return WALK_MORE;
}
