/* Reads a table parameter from a sheet as designers keep it: a file, an import or a paste.
 *
 * Headings decide where the cells are. Commas, semicolons, tabs, decimal commas, percentages,
 * quotes, a byte order mark, any line ends, a title, notes and empty rows or columns all give the
 * clean file's values, and what could be read in two ways is refused. */
#pragma once

#include "weaver/language/sheets/sheet.h"

/* Checks each value's type and range. An error starts with the row and column, where it has one. */
bool table_read(Arena *arena, const Param *param, TableText text, TableCells *out, Error *error);

/* Reads a whole table with its headings, or else bare cells, of which the first goes to `row` and
 * `column` of the table, counted from 0. An empty one is not given. */
bool table_paste(Arena *arena, const Param *param, TableText text, size_t row, size_t column,
                 TableCells *out, Error *error);

/* Gives each axis that has no rows yet the names that the sheet has for them. `out` is only for the
 * place of a failure. */
bool table_name_rows(Arena *arena, Param *param, TableText text, TableCells *out, Error *error);

/* A table of one axis is one column. */
size_t table_width(const Param *param);
