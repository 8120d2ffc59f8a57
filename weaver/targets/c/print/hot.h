/* What --hot adds to a function, in C and C++: three helpers beside its advice.
 *
 *     reach   performs an operation for pushed advice, or runs the body or some compiled advice
 *     pushed  runs the pushed chain for a phase, and says whether there was one
 *     onward  is what compiled DURING advice proceeds to while it is part of such a chain */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/c/print/advice.h"
#include "weaver/targets/c/print/splice.h"

/* The frame's member that holds the rest of the chain, or null. */
#define C_HOT_MEMBER "const gs_link *gs_chain;"

typedef struct {
    CSplice *splice;
    CFrame *frame;
    Lowerings advice;
    Strings names;       /* Of the advice's functions. */
    const char *proceed; /* The function that runs the body, or NULL when there is none. */
    const char *linkage; /* What stands before a helper's type. */
    const char *suffix;  /* What ends a helper's name. */
    unsigned phases;     /* A bit for each Phase that can take a chain. */
} CHot;

/* Whether a function with this advice is woven so. A dispatcher is not. */
bool c_hot_applies(const CUnit *unit, Lowerings advice);
/* What compiled DURING advice calls in place of the function `inside`. */
const char *c_hot_inside(const CHot *hot, const char *inside);
/* The head of a block that runs unless a chain has. `scope` qualifies the helper's name. */
const char *c_hot_unless(const CHot *hot, const char *scope, Phase phase, const char *address);
/* A test of whether a phase has a chain. Call it after c_hot_print. */
const char *c_hot_is_pushed(const CHot *hot, Phase phase);
void c_hot_declare(const CHot *hot, CCode *code);
/* Call it after printing the advice, with the host still in the function. */
const char *c_hot_print(const CHot *hot);
