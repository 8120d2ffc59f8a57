/* Prints lowered advice as Lua for the agent's own sandbox, in which C and C++ games run it.
 *
 * That Lua has no libraries, only the functions of agent/sandbox/calls.c. It never sees an address:
 * an object is the number of one of the run's *registers*, or 0 for null, and the game is touched
 * only through its function's operations (schemas/reach.h). */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/targets/pushed/stored.h"

/* Adds the members that hold the code to a piece of a chain, and the strings that the game may keep
 * to `texts`. Returns false, with a diagnostic, when the advice needs a rebuild. */
bool sandbox_print(const Lowered *lowered, const Stored *stored, cJSON *piece, cJSON *texts,
                   Diagnostics *diagnostics);

/* The rest is shared by the files that print. */
typedef struct {
    Arena *arena;
    const Lowered *lowered;
    const Stored *stored;
    Text *code;
    cJSON *lines, *reads, *writes, *texts;
    Strings written; /* The cached values that `writes` take. */
    unsigned line;   /* In the aspect file. */
    int next_register, register_count, *local_registers;
    size_t named_locals; /* The rest are in a table. */
    bool caches_frame, caches_params;
    const char *obstacle;
    unsigned obstacle_line;
} Sandbox;

/* An object: Lua that gives its register, and its class, which is -1 for null. */
typedef struct {
    const char *text;
    int class;
} Held;

/* sandbox_values.c */
const char *sandbox_value(Sandbox *box, const Node *node);
/* One of the game's numbers, as our type that is nearest to it. */
const char *sandbox_number(Sandbox *box, const Node *node);
/* The number of an OP_VAR's cell, among those of all the vars. */
const char *sandbox_var(Sandbox *box, const Node *var);
const char *sandbox_local(Sandbox *box, const Local *local);
/* The name under which the run is handed an operation's result, or for -1 - N parameter N, as it
 * starts. NULL when it can be handed no more. */
const char *sandbox_cached(Sandbox *box, int64_t read);
/* Notes why the advice cannot be pushed, and returns something to print. */
const char *sandbox_refuse(Sandbox *box, const char *format, ...) PRINTF_LIKE(2, 3);

/* sandbox_game.c */
Held sandbox_pointer(Sandbox *box, const Node *node);
const char *sandbox_read(Sandbox *box, const Node *place);
const char *sandbox_text(Sandbox *box, const Node *node);
const char *sandbox_length(Sandbox *box, const Node *array);
/* These two give whole statements. */
const char *sandbox_store(Sandbox *box, const Node *place, const Node *value);
const char *sandbox_call(Sandbox *box, const Step *step);
