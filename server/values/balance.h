/* A build's parameters with a revision's overrides laid over them. */
#pragma once

#include "base/suggest.h"
#include "schemas/param.h"
#include "server/store/games.h"
#include "server/store/revisions.h"

/* The cells of all the parameters lie in one row, and a knob says where a parameter's begin. */
typedef struct {
    Param param;
    size_t first;
} Knob;

typedef struct {
    Value value;
    bool set;
} Cell;

/* The base or a difficulty. */
typedef struct {
    const char *difficulty; /* NULL for the base. */
    Cell *file;             /* What the aspect files say. The base sets every cell. */
    Cell *overrides;
} Layer;

/* An override that does not fit this build. It is kept for the builds that it does fit. */
typedef struct {
    const cJSON *override; /* {difficulty, key, value} */
    const char *notice;
} SetAside;

/* What a revision pushes to one build: a program, or a notice of why not, or neither. */
typedef struct {
    int64_t revision;
    const cJSON *program;
    const char *notice;
} Compiled;

typedef LIST(Compiled) CompiledList;

typedef struct {
    Arena *arena; /* Owns all of it. */
    int64_t game_id, revision;
    Build build;
    const cJSON *parts; /* The build's aspect sets, with any that is pushed in place of `built`. */
    const cJSON *built; /* The one that was woven, or NULL. */
    StoredPush push;    /* The revision's, even if it is for another build. */
    CompiledList *compiled; /* Grows as server/push/advice.h is asked. */
    LIST(Knob) knobs;
    size_t cell_count;
    LIST(Layer) layers; /* The base, then the difficulties. Normal is always among them. */
    LIST(SetAside) aside;
} Balance;

/* A `build_id` of 0 is the current build, and `revision` may be REVISION_LATEST. */
bool balance_load(Store *store, Arena *arena, int64_t game_id, int64_t build_id, int64_t revision,
                  Balance *out, Error *error);
/* The same, with these aspects pushed in place of the revision's own. */
bool balance_load_pushed(Store *store, Arena *arena, int64_t game_id, int64_t revision,
                         const StoredPush *push, bool with_lapsed, Balance *out, Error *error);
/* Whether an aspect set, which may be NULL, was pushed over this build's. */
bool balance_takes(const Balance *balance, const cJSON *pushed);
/* The two halves of balance_load. Reading aspect sets checks them; `out` starts zeroed. */
bool balance_read_parts(Arena *arena, const cJSON *parts, Balance *out, Error *error);
void balance_read_overrides(Balance *balance, const cJSON *overrides);

/* Their errors suggest the name that was meant. A difficulty of NULL is the base. */
const Knob *balance_knob(const Balance *balance, const char *name, Error *error);
Layer *balance_layer(const Balance *balance, const char *difficulty, Error *error);
/* Sets the error that those two give. `what` is "parameter" or "difficulty". */
bool balance_not_found(const char *what, const Suggestion *suggestion, Error *error);
/* Finds the run of cells that a key names. `first` counts from the knob's own first. */
const Knob *balance_cells(const Balance *balance, const char *key, size_t *first, size_t *count,
                          Error *error);
/* Sets those cells, in a layer's `file` or `overrides`, from one value or an array for each open
 * axis. Strings are borrowed. */
bool balance_assign(const Balance *balance, Cell *cells, const char *key, const cJSON *json,
                    Error *error);
/* The key of one of a knob's own cells. */
const char *balance_key(Arena *arena, const Knob *knob, size_t cell);

/* What a game runs with in this layer, before cohorts and the tuner. */
Value balance_value(const Balance *balance, const Layer *layer, size_t cell);
/* Whether the aspect files give this layer's cell the value that its override does. */
bool balance_is_default(const Knob *knob, const Layer *layer, size_t cell);

/* The caller owns these: every parameter's value by name; a layer's overrides, or any cells that
 * are set, by key; and the notices about what is set aside. */
cJSON *balance_values(const Balance *balance, const Layer *layer);
cJSON *balance_overrides(const Balance *balance, const Layer *layer);
cJSON *balance_by_key(const Balance *balance, const Cell *cells);
cJSON *balance_notices(const Balance *balance);

typedef struct {
    Arena arena;
    int64_t build_id, version;
    Balance balance;
} CachedBalance;

/* The latest balances of the builds in play, since every round of every session asks for one.
 * A zeroed cache is empty. */
typedef struct {
    CachedBalance slots[8];
    size_t next;
} BalanceCache;

/* The result is good until the next call. */
const Balance *balance_cached(BalanceCache *cache, Store *store, int64_t game_id, int64_t build_id,
                              Error *error);
void balance_cache_clear(BalanceCache *cache);
