/* A CSV file as rows of fields, with empty fields and empty rows left out. */
#pragma once

#include "base/arena.h"
#include "schemas/param.h"

enum { TABLE_MAX_SIZE = 1 << 20, TABLE_MAX_FIELDS = 1 << 17 };

/* Where a cell is written, with its quotes and without the spaces around it. */
typedef struct {
    uint32_t offset, length;
    uint32_t row, column; /* From 1, as a spreadsheet counts them. */
} TablePlace;

typedef struct {
    Value *values;      /* The parameter's `cell_count` cells, along the last axis first. */
    TablePlace *places; /* One for each value. */
    bool *given;        /* One for each value. Only a paste leaves any out. */
    char separator;
    bool decimal_comma;
    TablePlace misfit; /* After a failure, what the error is about. */
} TableCells;

typedef struct {
    const char *bytes;
    size_t length;
    const char *difficulty; /* Whose values are wanted, or NULL for the base's. */
    Strings difficulties;   /* All of the game's, whose columns are not each other's. */
} TableText;

typedef struct {
    const char *text;
    TablePlace place; /* In the file. */
    uint32_t column;  /* In this sheet: its row in the file, once the sheet is turned. */
} SheetField;

typedef LIST(SheetField) Row;
typedef LIST(Row) Sheet;

/* Tries each of `separators`, and sets the table's. On failure its misfit is where reading
 * stopped. */
bool sheet_read(Arena *arena, TableText text, const char *separators, Sheet *out, TableCells *table,
                Error *error);

/* The same fields, with rows for columns. */
Sheet sheet_turn(Arena *arena, Sheet sheet);

/* NULL for an empty one. */
const SheetField *sheet_field(Row row, uint32_t column);

/* Whether 5% is 5 to this parameter, as its name says, and not 0.05. */
bool table_counts_percent(const Param *param);
