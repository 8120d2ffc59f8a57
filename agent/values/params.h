/* The declared aspect sets and their parameters. All of it needs the agent's lock. */
#pragma once

#include "schemas/param.h"
#include "spool/mapped.h"

/* A parameter, which sets that declare it alike share. Cells are interned. */
typedef struct Slot {
    Param param;
    const Value *defaults, *cells;
    bool is_new;   /* Since the last refresh. */
    bool changed;  /* In the last refresh. */
    bool shadowed; /* An earlier one has its name and another type. */
    bool is_built; /* Otherwise only pushed sets declare it. */
    bool is_idle;  /* It is not built, and the set in force lacks it. */
    bool is_tuned; /* The tuner has chosen its value at some time in this round. */
    bool is_read;  /* By the game's own code. Any thread may set it, without the lock. */
    bool is_told;  /* The server has heard that it is read. */
    struct Slot *next;
} Slot;

/* A set's own word on a parameter, whose default and range a pushed set may change. */
typedef struct {
    Param param;
    const Value *defaults;
} PushedParam;

typedef struct DeclaredSet {
    const cJSON *json;
    const struct DeclaredSet *base; /* For a pushed set: the built one that it stands in for. */
    PushedParam *declared;          /* For a pushed set: one for each slot. */
    const gs_value *snapshot;       /* Woven code reads this. */
    gs_value **vars;
    uint64_t hash; /* Of its text. */
    bool reported;
    struct DeclaredSet *next;
    size_t slot_count;
    Slot *slots[];
} DeclaredSet;

/* The set that was declared with this text, or NULL. */
DeclaredSet *params_find(const char *aspects);
/* Declares a new one. `json` is the text parsed, and is taken over. The set holds its defaults
 * until params_publish. */
DeclaredSet *params_declare(const char *aspects, cJSON *json, const DeclaredSet *base,
                            Error *error);
/* Binds a unit's sites, and the set's parameters and vars, or finds the binding that it had before.
 * Only for a new one is `parsed` set, to the fragment's JSON, which the caller deletes. */
gs_binding *params_bind(const DeclaredSet *set, const char *fragment, cJSON **parsed, Error *error);
/* What a pushed set, which may be NULL, says of a slot; or NULL. */
const PushedParam *params_declared(const DeclaredSet *pushed, const Slot *slot);
DeclaredSet *params_sets(void);
Slot *params_slots(void);
bool params_have_rounds(void);
/* The entry of a difficulty in one aspect set, or NULL. */
const cJSON *params_difficulty(const cJSON *aspects, const char *name);

/* Interns cells, and their strings. */
const Value *params_intern(const Param *param, Value *cells);
/* Gives each set a snapshot of its slots' cells. */
void params_publish(void);
/* Adds an object of every parameter, or of those that changed. */
void params_print(Text *out, bool only_changed);
