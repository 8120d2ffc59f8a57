/* What a pushed aspect set keeps of the one that was built. */
#pragma once

#include "weaver/language/model/aspects.h"

/* For each piece of pushed advice. */
typedef struct {
    const Advice *built; /* What it was, and so what takes over if it fails; or NULL. */
    bool is_same;
} AdviceOrigin;

/* Says what cannot change without a rebuild. Call it before hot_aspects. */
bool changes_allowed(const AspectSet *built, const AspectSet *pushed, Diagnostics *diagnostics);
AdviceOrigin *changes_trace(Arena *arena, const AspectSet *built, const AspectSet *pushed);
