/* `--bake`: advice for the shipping game, which has no agent to give it values or take reports. */
#pragma once

#include "weaver/language/lower/lowered.h"

typedef struct Baked {
    /* Those that the game can reach: Normal, and the others only if advice assigns one. */
    Strings difficulties;
    /* values[difficulty][parameter] is that parameter's cells. */
    const Value ***values;
} Baked;

/* The same aspects with `baked` set, for which lower_match folds all that it lowers. */
const AspectSet *bake_aspects(Arena *arena, const AspectSet *set);
/* Says what the shipping game loses. It is for once in a build, and not for every file. */
void bake_warn(const AspectSet *set, Diagnostics *diagnostics);
/* Whether a parameter's cells in a difficulty differ from Normal's. */
bool bake_differs(const Baked *baked, const Variable *param, size_t difficulty);

/* The same advice with no hit, fault, alert or record, and with a constant for each parameter that
 * is not a table and is the same in every difficulty. */
const Lowered *bake_advice(Arena *arena, const Baked *baked, const Lowered *lowered);
