/* A report put into words and tables, which a terminal and a page then show in their own ways. */
#pragma once

#include "base/grid.h"
#include "base/json.h"

/* What a row's chart shows. NaN is not drawn. */
typedef struct {
    double value, low, high;
    double mark, band; /* A line to aim at, and how far on each side is near enough. */
    double from, to;   /* The ends of the axis. */
    bool is_bar, is_bad;
} Plot;

typedef struct {
    const char *title, *note; /* The note may be NULL. */
    Grid grid;
    const char *plot_title; /* Or NULL, when it has no plots. */
    LIST(Plot) plots;       /* One for each row. */
} Section;

typedef struct {
    Arena *arena;
    const cJSON *report;
    const char *title, *totals;
    Strings notices;
    LIST(Section *) sections;
} Sheet;

/* Takes the answer of GET /api/report. */
Sheet sheet_make(Arena *arena, const cJSON *report);
/* A value of an outcome, which for win_rate is a percentage. */
const char *sheet_number(Arena *arena, const char *outcome, double value);

void sheet_print_text(const Sheet *sheet, Text *out);
/* One page, which loads nothing and runs nothing: page.c. */
void sheet_print_page(const Sheet *sheet, Text *out);
