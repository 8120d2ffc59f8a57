/* Reads a table parameter from CSV as spreadsheets really save it, or as they paste it.
 *
 * The header row holds the second axis, and the first column the first axis, each in any order.
 * A table of one axis is a column of labels and a column of values, or the same on its side.
 * Commas, semicolons, tabs, decimal commas, quotes, a byte order mark, any line ends, a title and
 * empty rows or columns all give the clean file's values. */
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
    char separator;
    bool decimal_comma;
    TablePlace misfit; /* After a failure, what the error is about. */
} Table;

/* Checks each value's type and range. An error starts with the row and column, where it has one. */
bool table_read(Arena *arena, const Param *param, const char *bytes, size_t length, Table *out,
                Error *error);
