/* Where a table stands in a sheet. A *list* has one axis and a *grid* two. Either may stand on its
 * side, so each is looked for both ways, and the headings say which is meant. */
#pragma once

#include "weaver/language/sheets/reading.h"

/* Which column of the sheet holds which part of the table. */
typedef struct {
    uint32_t column;
    size_t offset; /* From the first of its row's cells. */
} SheetColumn;

typedef struct {
    Axis axis;     /* The one that runs down. */
    size_t stride; /* Cells from one of its indexes to the next. */
    Row header;    /* Empty when there is none. */
    size_t first;  /* The first row of values. */
    uint32_t labels;
    LIST(SheetColumn) values;
} TableLayout;

/* Each of these two fills in the reading's `cells`. */
bool layout_find_list(TableReading *reading);
bool layout_find_grid(TableReading *reading);

/* Fills in those of the parameter's `axes` that have no rows yet. */
bool layout_find_names(TableReading *reading, Axis *axes);

size_t layout_length(Axis axis);
bool layout_on_axis(Axis axis, int64_t label);

/* It takes NULL for an empty field. */
bool layout_is_label(const TableReading *reading, Axis axis, const SheetField *field);

/* Whether a text has only what numbers are written with. */
bool layout_is_number(const char *text);

/* Whether a heading is one such as "Notes". */
bool layout_heads_notes(const SheetField *heading);

/* Whether a row starts as a comment does, or with a word such as "Total". */
bool layout_is_remark(Row row);

/* The place of a cell that may be empty, shown by a field that is in its row. */
TablePlace layout_place(const TableReading *reading, const SheetField *field, uint32_t column);

/* Reads a label that must be on the axis and not yet `seen`, and gives its place there. */
bool layout_take_label(TableReading *reading, Axis axis, const SheetField *field, bool *seen,
                       size_t *out);
bool layout_all_seen(TableReading *reading, Axis axis, const bool *seen, TablePlace place);

/* Fills in `cells` from the rows under the header, passing over notes and sums. */
bool layout_take_rows(TableReading *reading, const TableLayout *layout);

/* The header of an axis that runs across is the first row with all of its labels. Failing that, the
 * first with two numbers is taken for it, so that the error can say what is wrong there. */
size_t layout_find_header(const TableReading *reading, Axis axis);

/* A second way to look at the same sheet, which leaves the first one's cells and error alone. */
TableReading layout_another_way(const TableReading *reading);
/* Takes the other way's cells, or its error, and returns `found`. */
bool layout_adopt(TableReading *reading, const TableReading *other, bool found);
