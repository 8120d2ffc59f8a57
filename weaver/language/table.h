/* Reads a table parameter from a sheet as designers keep it: a file, an import or a paste.
 *
 * Headings decide where the cells are. Commas, semicolons, tabs, decimal commas, percentages,
 * quotes, a byte order mark, any line ends, a title, notes and empty rows or columns all give the
 * clean file's values, and what could be read in two ways is refused. */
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
} Table;

typedef struct {
    const char *bytes;
    size_t length;
    const char *difficulty; /* Whose values are wanted, or NULL for the base's. */
    Strings difficulties;   /* All of the game's, whose columns are not each other's. */
} TableText;

/* Checks each value's type and range. An error starts with the row and column, where it has one. */
bool table_read(Arena *arena, const Param *param, TableText text, Table *out, Error *error);

/* Reads a whole table with its headings, or else bare cells, of which the first goes to `row` and
 * `column` of the table, counted from 0. An empty one is not given. */
bool table_paste(Arena *arena, const Param *param, TableText text, size_t row, size_t column,
                 Table *out, Error *error);

/* A table of one axis is one column. */
size_t table_width(const Param *param);

/* Whether 5% is 5 to this parameter, as its name says, and not 0.05. */
bool table_counts_percent(const Param *param);
