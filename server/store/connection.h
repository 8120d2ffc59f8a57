/* What a Store is, for the files that open it and run its statements. */
#pragma once

#include <sqlite3.h>

#include "server/store/sql.h"

enum { STORE_MAX_DEPTH = 16 };

/* A prepared statement, which is kept for the next query with the same text. */
struct Rows {
    Rows *next;
    Store *store;
    sqlite3_stmt *statement;
    size_t length; /* Of its text. */
    int depth;     /* Of the operation that is reading it, or 0 when it is free. */
    bool one_off;
};

struct Store {
    sqlite3 *db;
    char *path;
    Rows *statements;
    size_t statement_count;
    int depth;
    StoreAccess access[STORE_MAX_DEPTH];
    int failed_depth; /* Of the operation that `failure` belongs to, or 0. */
    Error failure;
    bool empties_log; /* When its transaction has ended. */
};

/* Fails the current operation with what SQLite last said. */
void sql_fail_from_sqlite(Store *store);
/* Runs statements that take no arguments, without keeping them. */
void sql_script(Store *store, const char *text);
/* Frees the rows that the operation at `depth`, and those inside it, left unread. */
void sql_release(Store *store, int depth);
void sql_forget_statements(Store *store);
void sql_empty_log(Store *store);
