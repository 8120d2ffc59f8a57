/* What the parts of the table reader share. A *label* is a field that gives an index of an axis, a
 * *heading* is one that names a column, and the *header* is the row of either above the values. */
#pragma once

#include "weaver/language/sheets/sheet.h"

typedef struct {
    Arena *arena;
    const Param *param;
    const char *difficulty;
    Strings difficulties;
    Sheet sheet;
    bool turned;               /* The sheet's rows are the file's columns. */
    const SheetField **cells;  /* The field of each of the parameter's cells, or NULL. */
    const SheetField *heading; /* That of a list's values, if it has one. */
    const SheetField *percent; /* A heading or a unit that calls the values percentages. */
    TableCells *table;
    Error *error;
} TableReading;

/* Sets the error, with the place in front, and returns false. */
bool table_refuse(TableReading *reading, TablePlace place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Whether a heading says `name`, whatever its letter case, spaces and punctuation. */
bool table_names(const char *heading, const char *name);

/* Whether a text has `name`, or its plural, among its words. */
bool table_mentions(const char *text, const char *name);

/* A label is a whole number, alone or after the axis's name or initial: 3, 3.0, Level 3, L3. Of a
 * named axis it is a row's name, spelt as a heading may be where that leaves no doubt. */
bool table_label(Arena *arena, Axis axis, const char *text, int64_t *out);

/* Reads `cells` into the table. */
bool table_read_values(TableReading *reading);
