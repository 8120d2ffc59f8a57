/* A build's parameters with a revision's overrides laid over them. */
#pragma once

#include "base/suggest.h"
#include "schemas/param.h"
#include "server/store/tuning/games.h"
#include "server/store/tuning/revisions.h"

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

typedef struct {
    Layer *layer;
    const Knob *knob;
    size_t cell;
} CellPlace;

/* What an override comes to in one build. The last two are set aside: this build is not sent them,
 * and they are kept for the builds that are. */
typedef enum {
    OVERRIDE_HOLDS,
    OVERRIDE_HIDES,  /* It holds, over a default that is not the one that it was set over. */
    OVERRIDE_LAPSED, /* The aspect files took it in, so their value stands. */
    OVERRIDE_UNFIT,  /* The build has no such cell, or one that cannot take the value. */
} OverrideStanding;

/* One cell's entry in a revision. */
typedef struct {
    const char *difficulty, *key;
    const cJSON *value;
    const cJSON *over; /* The files' value when it was set, or NULL if that is unknown. */
    int64_t since;     /* The revision that set it. */
    OverrideStanding standing;
    CellPlace place;    /* Unless it is unfit; */
    const char *reason; /* and if it is, why. */
} Override;

typedef LIST(Override *) Overrides;

/* The same text for all spellings of one cell in one layer. */
const char *override_id(Arena *arena, const char *difficulty, const char *key);

/* What a revision pushes to one build: a program, or a notice of why not, or neither. */
typedef struct {
    int64_t revision;
    const cJSON *program;
    const char *notice;
} CompiledAdvice;

typedef LIST(CompiledAdvice) CompiledList;

typedef struct {
    Arena *arena; /* Owns all of it. */
    int64_t game_id, revision;
    int64_t published; /* When the revision was made, or 0 for revision 0. */
    Build build;
    const cJSON *parts; /* The build's aspect sets, with any that is pushed in place of `built`. */
    const cJSON *built; /* The one that was woven, or NULL. */
    StoredPush push;    /* The revision's, even if it is for another build. */
    CompiledList *compiled; /* Grows as server/push/advice.h is asked. */
    LIST(Knob) knobs;
    size_t cell_count;
    LIST(Layer) layers;    /* The base, then the difficulties. Normal is always among them. */
    Overrides held, aside; /* The revision's. Edits do not change `held`. */
} Balance;

/* A `build_id` of 0 is the current build, and `revision` may be REVISION_LATEST. */
bool balance_load(Store *store, Arena *arena, int64_t game_id, int64_t build_id, int64_t revision,
                  Balance *out, Error *error);
/* The same, with these aspects pushed in place of the revision's own unless `push` is NULL.
 * `as_published` leaves out the lapses that came after the revision was made. */
bool balance_load_pushed(Store *store, Arena *arena, int64_t game_id, int64_t build_id,
                         int64_t revision, const StoredPush *push, bool as_published, Balance *out,
                         Error *error);
/* Whether an aspect set, which may be NULL, was pushed over this build's. */
bool balance_takes(const Balance *balance, const cJSON *pushed);
/* The aspect set that the build runs: the pushed one if it takes that, or else the woven one. */
const cJSON *balance_aspects(const Balance *balance);
/* The two halves of balance_load. Reading aspect sets checks them; `out` starts zeroed. */
bool balance_read_parts(Arena *arena, const cJSON *parts, Balance *out, Error *error);
void balance_read_overrides(Balance *balance, const cJSON *overrides, Lapses lapses);

/* Their errors suggest the name that was meant. A difficulty of NULL is the base. */
const Knob *balance_knob(const Balance *balance, const char *name, Error *error);
Layer *balance_layer(const Balance *balance, const char *difficulty, Error *error);
/* Sets the error that those two give. `what` is a noun, such as "parameter". */
bool balance_not_found(const char *what, const Suggestion *suggestion, Error *error);
/* Finds the run of cells that a key names. `first` counts from the knob's own first. */
const Knob *balance_cells(const Balance *balance, const char *key, size_t *first, size_t *count,
                          Error *error);
/* Finds the one cell that a key names. */
bool balance_place(const Balance *balance, const char *difficulty, const char *key, CellPlace *out,
                   Error *error);
/* Sets a key's cells, in a layer's `file` or `overrides`, from one value or an array for each open
 * axis. Strings are borrowed. */
bool balance_assign(const Balance *balance, Cell *cells, const char *key, const cJSON *json,
                    Error *error);
/* The same for an object of keys, widest first: whole tables, then rows, then cells. It goes on
 * past one that does not fit, and gives the first such error. */
bool balance_assign_all(const Balance *balance, Cell *cells, const cJSON *values, Error *error);
/* How many indexes a key has. */
int balance_key_depth(const char *key);
/* The key of one of a knob's own cells. */
const char *balance_key(Arena *arena, const Knob *knob, size_t cell);

/* What a game runs with in this layer, before cohorts and the tuner. */
Value balance_value(const Balance *balance, const Layer *layer, size_t cell);
/* What it would run with if nothing were overridden. The caller owns the JSON. */
Value balance_file_value(const Balance *balance, const Layer *layer, size_t cell);
cJSON *balance_file_json(const Balance *balance, CellPlace place);
/* Whether the aspect files give this layer's cell the value that its override does. */
bool balance_is_default(const Knob *knob, const Layer *layer, size_t cell);

/* The caller owns these: every parameter's value by name; the cells that are set, by key;
 * and up to `most` notices of overrides that hide a default or are unfit. */
cJSON *balance_values(const Balance *balance, const Layer *layer);
cJSON *balance_by_key(const Balance *balance, const Cell *cells);
cJSON *balance_notices(const Balance *balance, size_t most);

/* Adds a sentence to an array of notices or warnings. */
void notices_add(cJSON *notices, const char *format, ...) PRINTF_LIKE(2, 3);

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
