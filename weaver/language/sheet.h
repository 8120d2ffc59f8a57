/* A CSV file as rows of fields, with empty fields and empty rows left out. */
#pragma once

#include "weaver/language/table.h"

typedef struct {
    const char *text;
    TablePlace place;
} Field;

typedef LIST(Field) Row;
typedef LIST(Row) Sheet;

/* On failure `misfit` is where reading stopped. */
bool sheet_read(Arena *arena, const char *bytes, size_t length, char separator, Sheet *out,
                TablePlace *misfit, Error *error);
