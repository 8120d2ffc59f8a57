#include "server/query/database.h"
#include "base/os/clock.h"

#include <math.h>

enum { ROWS_BETWEEN_LOOKS = 1024 };

static const double SECONDS_BETWEEN_LOOKS = 0.05;

bool database_has_time(Database *database, Error *error) {
    double now = clock_steady_seconds();
    if (now >= database->deadline)
        return error_set(error, ERROR_LIMIT, "the query ran past its time limit");
    Sink *reader = database->reader;
    if (now < database->next_look || !reader || !reader->is_gone) return true;
    database->next_look = now + SECONDS_BETWEEN_LOOKS;
    return !reader->is_gone(reader) || error_set(error, ERROR_CONFLICT, "the reader has gone");
}

bool database_explain(Database *database, Error *error) {
    const Error *failure = &database->failure;
    if (failure->kind) return error_set(error, failure->kind, "%s", failure->message);
    int code = sqlite3_errcode(database->db);
    if (code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_CANTOPEN)
        return error_set(error, ERROR_SYSTEM, "cannot work in the temporary folder: %s",
                         sqlite3_errmsg(database->db));
    return error_set(error, code == SQLITE_NOMEM ? ERROR_SYSTEM : ERROR_INVALID, "%s",
                     sqlite3_errmsg(database->db));
}

bool database_run(Database *database, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    if (!text) return error_no_memory(error);
    int code = sqlite3_exec(database->db, text, NULL, NULL, NULL);
    sqlite3_free(text);
    return code == SQLITE_OK || database_explain(database, error);
}

bool database_create_plain(Database *database, const char *schema, const Table *table,
                           Error *error) {
    return database_run(database, error, "CREATE TABLE %s.\"%w\" %s", schema, table->name,
                        table_definition(database->source->arena, table));
}

bool database_index(Database *database, const char *schema, const Table *table, Error *error) {
    bool by_round = table_column(table, "round");
    bool unique = !table->of_hits && (table->kind == SCAN_SESSIONS || table->kind == SCAN_ROUNDS);
    return database_run(
        database, error, "CREATE %s INDEX %s.\"%w by session\" ON \"%w\" (session%s)",
        unique ? "UNIQUE" : "", schema, table->name, table->name, by_round ? ", round" : "");
}

static bool create_tables(Database *database, Error *error) {
    for (size_t i = 0; i < database->tables.count; i++) {
        const Table *table = database->tables.items[i];
        bool ok = table->of_hits
                      ? database_run(database, error, "CREATE VIRTUAL TABLE \"%w\" USING blocks",
                                     table->name)
                      : database_create_plain(database, "main", table, error) &&
                            database_index(database, "main", table, error);
        if (!ok) return false;
    }
    return true;
}

static void release_db(void *db) { sqlite3_close_v2(db); }

Database *database_open(HitSource *source, Error *error) {
    static const char *kept_modules[] = {"json_each", "json_tree", NULL};
    Database *database = ARENA_NEW(source->arena, Database);
    *database = (Database){.source = source, .tables = tables_list(source), .deadline = INFINITY};
    int code = sqlite3_open_v2(
        "", &database->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3 *db = arena_defer(source->arena, release_db, database->db);
    /* With "double-quoted strings", a misspelt column would pass for text. */
    if (code || sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, NULL) ||
        sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL) ||
        sqlite3_enable_load_extension(db, 0) || sqlite3_drop_modules(db, kept_modules) ||
        sqlite3_create_module(db, "blocks", &hit_table_module, database))
        return database_explain(database, error), NULL;
    bool ok =
        database_run(database, error, "PRAGMA journal_mode = OFF; PRAGMA cache_size = -32000") &&
        create_tables(database, error);
    return ok ? database : NULL;
}

typedef struct {
    Database *database;
    sqlite3_stmt *insert;
    size_t count;
} Filling;

static void bind_field(sqlite3_stmt *statement, int at, Field field) {
    switch (field.type) {
    case FIELD_NULL: sqlite3_bind_null(statement, at); break;
    case FIELD_BOOL:
    case FIELD_INT: sqlite3_bind_int64(statement, at, field.value.i); break;
    case FIELD_REAL: sqlite3_bind_double(statement, at, field.value.f); break;
    default: sqlite3_bind_text(statement, at, field.value.s, -1, SQLITE_STATIC);
    }
}

static bool insert_row(void *context, const Field *row, Error *error) {
    Filling *filling = context;
    for (int i = 0; i < sqlite3_bind_parameter_count(filling->insert); i++)
        bind_field(filling->insert, i + 1, row[i]);
    sqlite3_step(filling->insert);
    if (sqlite3_reset(filling->insert)) return database_explain(filling->database, error);
    return ++filling->count % ROWS_BETWEEN_LOOKS || database_has_time(filling->database, error);
}

bool database_fill(Database *database, Table *table, Error *error) {
    if (table->of_hits || table->filled) return true;
    const HitSource *source = database->source;
    Text *text = arena_text(source->arena);
    text_printf(text, "INSERT INTO main.%s VALUES (?", table->name);
    for (size_t i = 1; i < table->columns.count; i++) text_add(text, ", ?");
    text_add_char(text, ')');
    Filling filling = {.database = database};
    if (sqlite3_prepare_v2(database->db, text_string(text), -1, &filling.insert, NULL))
        return database_explain(database, error);
    table->filled =
        database_run(database, error, "SAVEPOINT fill") &&
        store_scan(source->store, table->kind, &source->scope, insert_row, &filling, error) &&
        database_run(database, error, "RELEASE fill");
    sqlite3_finalize(filling.insert);
    return table->filled;
}
