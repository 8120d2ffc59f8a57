/* A CSV file as rows of fields, with empty fields and empty rows left out. */
#pragma once

#include "weaver/language/table.h"

typedef struct {
    const char *text;
    TablePlace place; /* In the file. */
    uint32_t column;  /* In this sheet: its row in the file, once the sheet is turned. */
} Field;

typedef LIST(Field) Row;
typedef LIST(Row) Sheet;

/* Tries each of `separators`, and sets the table's. On failure its misfit is where reading
 * stopped. */
bool sheet_read(Arena *arena, TableText text, const char *separators, Sheet *out, Table *table,
                Error *error);

/* The same fields, with rows for columns. */
Sheet sheet_turn(Arena *arena, Sheet sheet);

/* NULL for an empty one. */
const Field *sheet_field(Row row, uint32_t column);
