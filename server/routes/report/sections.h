/* What the files that fill a sheet share. */
#pragma once

#include <math.h>

#include "server/routes/report/sheet.h"

static inline double number(const cJSON *json, const char *name) {
    return json_get_float(json, name, NAN);
}

static inline const char *text(const cJSON *json, const char *name) {
    return json_get_string(json, name, "");
}

/* An outcome's name, and an object's `verdict`, as a person would write them. */
const char *sheet_outcome(const char *outcome);
const char *sheet_verdict(Arena *arena, const cJSON *json);
/* As in "build nightly, revision 3", or "". */
const char *sheet_side(Arena *arena, const cJSON *side);

/* `titles` ends with NULL. More may be added before the first row. */
Section *sheet_add_section(Sheet *sheet, const char *title, const char *const *titles);
/* Each of these adds one cell. */
void section_add_text(Section *section, const char *words);
void section_add_count(Section *section, const cJSON *json, const char *name);
void section_add_number(Section *section, const char *outcome, double value);
void section_add_interval(Section *section, const char *outcome, const cJSON *json);
/* Its axis has room for the interval, the mark and the band. */
Plot plot_interval(const cJSON *json, const char *middle, double mark, double band);

/* comparison.c. `against` may be null. */
void sheet_add_comparison(Sheet *sheet, const cJSON *against);
