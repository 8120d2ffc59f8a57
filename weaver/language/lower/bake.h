/* `--bake`: advice for the shipping game, which has no agent to give it values or take reports. */
#pragma once

#include "weaver/language/lower/lowered.h"

typedef struct Baked {
    /* Those that the game can reach: Normal, and the others only if advice assigns one. */
    Strings difficulties;
    /* values[difficulty][parameter] is that parameter's cells. */
    const Value ***values;

    const AspectSet *rules; /* load/baked.gs, which stands in for the agent's services. */
    Variables vars;         /* The aspects' own, and then the rules'. A target keeps them all. */
    size_t row_var;         /* The one that holds the current difficulty's index. */
} Baked;

/* Whether a parameter's cells in a difficulty differ from Normal's. */
bool bake_differs(const Baked *baked, const Variable *param, size_t difficulty);
/* Whether no difficulty changes it, so that a number of the game's can stay as it is. `baked` may
 * be NULL, for false. */
bool bake_keeps_default(const Baked *baked, const Variable *param);
