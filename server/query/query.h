/* A person's query: one statement that only reads, within limits. */
#pragma once

#include "server/query/database.h"

typedef struct {
    Database *database;
    sqlite3_stmt *statement;
    Strings titles;
    Field *row;
    sqlite3_int64 memory_before;
} Query;

/* It lives as long as the database, which can have no other. */
Query *query_prepare(Database *database, const char *text, Error *error);
/* Moves to the next row. A blob reads as text. */
WalkStep query_step(Query *query, Error *error);
