/* A table for a terminal, with its columns lined up. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *text;
    bool numeric; /* Numbers line up on the right, and so does the title above one. */
} GridCell;

/* Set the first two, then add the titles, and then each row's cells. */
typedef struct {
    Arena *arena;
    size_t width; /* In columns. */
    LIST(GridCell) cells;
} Grid;

/* Copies the text, less anything in it that a terminal would act on. */
void grid_add(Grid *grid, const char *text, bool numeric);
void grid_print(const Grid *grid, Text *out);
