/* A parameter as a manifest declares it, and the rules for which values it takes. The agent and
 * the server both judge values here, so they cannot disagree. */
#pragma once

#include "schemas/value.h"

enum {
    PARAM_MAX_NAME = 63,
    PARAM_MAX_AXES = 2,
    PARAM_MAX_CELLS = 10000,
    PARAM_MAX_ROW_NAMES = 2000
};

/* One direction of a table. Its rows are numbered, or else named, and then they count from 0. */
typedef struct {
    const char *name;
    int64_t from, to;   /* Inclusive. */
    const cJSON *names; /* A string for each row, or NULL. */
} Axis;

/* Whether a key could hold it: up to PARAM_MAX_NAME bytes, with no brackets, `=` or control
 * characters, and no space at either end. */
bool axis_is_row_name(const char *text);
/* Adds a row's name, or its number. `place` counts from 0. */
void axis_print_row(Text *out, const Axis *axis, size_t place);

/* A view of one entry of a manifest's "params", which must outlive it. A parameter that is not a
 * table has no axes and one cell. Cells run along the last axis first. */
typedef struct {
    const cJSON *json;
    const char *name;
    ValueType type;
    bool live;
    bool has_range;
    Value min, max;
    const cJSON *choices; /* An enum's names. */
    int axis_count;
    Axis axes[PARAM_MAX_AXES];
    size_t cell_count;
} Param;

/* Checks the whole entry, its default included. */
bool param_read(const cJSON *json, Param *out, Error *error);

/* One cell's value, from JSON or as someone typed it. Each checks the type and the range, and its
 * error names the parameter. A string is borrowed. */
bool param_from_json(const Param *param, const cJSON *json, Value *out, Error *error);
bool param_from_text(const Param *param, const char *text, Value *out, Error *error);
cJSON *param_to_json(const Param *param, Value value);
/* Whether the two have one type, and the same axes and choices. */
bool param_same_shape(const Param *a, const Param *b);
bool param_equal(const Param *param, Value a, Value b);

/* All `cell_count` cells. In JSON a table is an array for each axis, or one value for all. With
 * `cells` NULL it only checks; a failure may leave some of them written. */
bool param_cells_from_json(const Param *param, const cJSON *json, Value *cells, Error *error);
/* The same for the run of cells that a key with `depth` indexes names. */
bool param_slice_from_json(const Param *param, int depth, const cJSON *json, Value *cells,
                           Error *error);
cJSON *param_cells_to_json(const Param *param, const Value *cells);

/* What an override names: `rock_damage`, `boss_health[2][5]`, `hp[Imp]`, or with fewer indexes
 * than axes, a row or the whole table. */
typedef struct {
    char name[PARAM_MAX_NAME + 1];
    int index_count;
    char indexes[PARAM_MAX_AXES][PARAM_MAX_NAME + 1]; /* As they were written. */
} ParamKey;

/* How many bytes at the start of `text` could belong to a name. */
size_t param_name_length(const char *text);
bool param_key_parse(const char *text, ParamKey *out, Error *error);
/* Finds the run of cells that a key names. An index outside its axis is an error. */
bool param_key_cells(const Param *param, const ParamKey *key, size_t *first, size_t *count,
                     Error *error);
/* Adds the key of one cell. A named row goes by its name, so the key outlasts a change of order. */
void param_key_print(Text *out, const Param *param, size_t cell);
