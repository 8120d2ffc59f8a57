/* Where a table stands in a sheet. A *list* has one axis and a *grid* two. Either may stand on its
 * side, so each is looked for both ways, and the headings say which is meant. */
#pragma once

#include "weaver/language/table_reading.h"

/* Which column of the sheet holds which part of the table. */
typedef struct {
    uint32_t column;
    size_t offset; /* From the first of its row's cells. */
} Column;

typedef struct {
    Axis axis;     /* The one that runs down. */
    size_t stride; /* Cells from one of its indexes to the next. */
    Row header;    /* Empty when there is none. */
    size_t first;  /* The first row of values. */
    uint32_t labels;
    LIST(Column) values;
} Layout;

/* Each of these two fills in the reading's `cells`. */
bool layout_find_list(Reading *reading);
bool layout_find_grid(Reading *reading);

size_t layout_length(Axis axis);
bool layout_on_axis(Axis axis, int64_t label);

/* These take NULL for an empty field. `names` ends with NULL. */
bool layout_is_label(const Reading *reading, Axis axis, const Field *field);
bool layout_names_any(const Field *field, const char *const *names);

/* Whether a text has only what numbers are written with. */
bool layout_is_number(const char *text);

/* Whether a heading is one such as "Notes". */
bool layout_heads_notes(const Field *heading);

/* The place of a cell that may be empty, shown by a field that is in its row. */
TablePlace layout_place(const Reading *reading, const Field *field, uint32_t column);

/* Reads a label that must be on the axis and not yet `seen`, and gives its place there. */
bool layout_take_label(Reading *reading, Axis axis, const Field *field, bool *seen, size_t *out);
bool layout_all_seen(Reading *reading, Axis axis, const bool *seen, TablePlace place);

/* Fills in `cells` from the rows under the header, passing over notes and sums. */
bool layout_take_rows(Reading *reading, const Layout *layout);

/* The header of an axis that runs across is the first row with all of its labels. Failing that, the
 * first with two numbers is taken for it, so that the error can say what is wrong there. */
size_t layout_find_header(const Reading *reading, Axis axis);

/* A second way to look at the same sheet, which leaves the first one's cells and error alone. */
Reading layout_another_way(const Reading *reading);
/* Takes the other way's cells, or its error, and returns `found`. */
bool layout_adopt(Reading *reading, const Reading *other, bool found);
