/* Pushed advice, from the `advice` of a `values` message to the chains that woven code follows.
 *
 * What a server sends is checked against what the game's own manifest says, and is never freed,
 * since a thread may be anywhere in it. All of this needs the agent's lock. */
#pragma once

#include "agent/values/params.h"
#include "schemas/reach.h"

typedef struct {
    bool is_call;
    int count, gives, takes[REACH_MAX_INPUTS];
} Operation;

enum { BEFORE, DURING, AFTER, PHASES };
enum {
#define NUMBER(name, value) GS_##name = (value),
#include "schemas/pattern_store.def"
};

/* A function that was woven with --hot. */
typedef struct HotJoin {
    const char *key;
    const DeclaredSet *set;
    const gs_link **chains; /* Its three in its unit's binding. */
    bool is_script;
    unsigned phases;
    size_t advice_count, operation_count, class_count;
    int *advice_phases;
    Operation *operations;
    bool (*class_patterns)[GS_PATTERN_MAX_COUNT]; /* The patterns that each class's objects can
                                                     have. */
    struct Prepared *prepared;
    struct HotJoin *next;
} HotJoin;

typedef struct Program {
    const cJSON *json;
    const DeclaredSet *set; /* NULL for one that was refused. */
    gs_binding *binding;
    size_t site_count, var_count, text_count, pattern_count;
    Layout *layouts;
    ValueType *var_types;
    const char **texts; /* Interned. */
    struct {
        size_t slots;
        bool has_object;
    } patterns[GS_PATTERN_MAX_COUNT];
    size_t message_slots;
    void *store; /* The patterns' instances, once it has been found. */
    struct Program *next;
} Program;

/* One piece of advice in a chain. A chain is an array of them, and one more that `is_end`. */
typedef struct ChainPiece {
    gs_link link;
    Program *program;
    const HotJoin *join;
    bool is_end;
    int built; /* The compiled advice that it is, or that takes over from it; or -1. */

    const char *lua; /* NULL for compiled advice. */
    bool is_off;     /* It has failed. Read and written atomically. */
    bool is_during, is_quiet, is_straight;
    unsigned site, advice, line, first_report, registers;
    const cJSON *lines;
    int read_count, write_count, reads[REACH_MAX_CACHED], writes[REACH_MAX_CACHED];
} ChainPiece;

/* Takes note of a fragment's "joins", and gives its binding their chains. */
void program_add_joins(const DeclaredSet *set, const cJSON *fragment, gs_binding *binding);
bool program_has_native_joins(void);

/* chain.c. Each fills a join's three chains from its entry in a program, or leaves them null. */
bool chain_prepare(Program *program, const HotJoin *join, const cJSON *json, const gs_link **out);
/* script.c */
bool script_prepare(const Program *program, const cJSON *json, const gs_link **out);
