/* What every target asks of lowered advice as it prints it. */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/print/code.h"

Phase advice_phase(const Lowered *lowered);
/* Of a function's advice, that of one phase in the order in which it runs: AFTER runs in reverse,
 * and DURING from the outermost in. */
Lowerings advice_in_phase(Arena *arena, Lowerings advice, Phase phase);
/* The first DURING advice from `first` on. NULL means that the function's own body is next. */
const Lowered *advice_next_during(Lowerings advice, size_t first);
/* A bit for each of a hit's values that only a `report` sets, and so may stay absent. */
uint64_t advice_report_mask(const Lowered *lowered);
const char *advice_local_name(Arena *arena, const Local *local);
/* The number of an OP_VAR's cell among those of all the vars, given its `a` as code, or NULL. */
const char *advice_var_number(Arena *arena, const Node *var, const char *cell);
/* Adds every step of a block, and every node of a step, at any depth. */
typedef LIST(const Step *) Steps;
void advice_add_steps(Arena *arena, Block block, Steps *out);
void advice_add_nodes(Arena *arena, const Step *step, Nodes *out);
/* Adds what each STEP_CALL in a block calls, at any depth. */
void advice_add_callees(Arena *arena, Block block, Nodes *out);

/* C, C++ and C# branch, loop and jump alike. A printer for one of them starts with this. */
typedef struct CFlow {
    CCode code;
    const char *int_max;
    const char *(*expression)(struct CFlow *flow, const Node *node);
    void (*step)(struct CFlow *flow, const Step *step); /* Prints any other kind of step. */
} CFlow;

void c_flow_print(CFlow *flow, Block block);
