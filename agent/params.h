/* The declared aspect sets and their parameters. All of it needs the agent's lock. */
#pragma once

#include "schemas/param.h"
#include "schemas/spool/mapped.h"

/* A parameter, which sets that declare it alike share. Cells are interned. */
typedef struct Slot {
    Param param;
    const Value *defaults, *cells;
    bool is_new;   /* Since the last refresh. */
    bool changed;  /* In the last refresh. */
    bool shadowed; /* An earlier one has its name and another type. */
    struct Slot *next;
} Slot;

typedef struct AspectSet {
    const cJSON *json;
    const gs_value *snapshot; /* Woven code reads this. */
    gs_value **vars;
    uint64_t hash; /* Of its text. */
    bool reported;
    struct AspectSet *next;
    size_t slot_count;
    Slot *slots[];
} AspectSet;

/* Keeps `json`, unless it fails. The set holds its defaults until params_publish. */
AspectSet *params_declare(const cJSON *json, Error *error);
AspectSet *params_sets(void);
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
