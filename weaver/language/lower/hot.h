/* --hot: an aspect set whose advice can be replaced while the game runs. */
#pragma once

#include "base/names.h"
#include "weaver/language/model/pattern.h"

typedef struct Hot {
    NameSet words;   /* Every word in its aspects and specs. */
    NameSet members; /* Those that follow a dot. */
} Hot;

/* Gives the set room for its patterns to be edited. A set that is pushed over `built` takes the
 * room that was left there, and must have the same patterns; otherwise `built` is NULL. */
const AspectSet *hot_aspects(Arena *arena, const AspectSet *set, const AspectSet *built);
bool hot_names(const AspectSet *set, const char *word);

/* The last slots of an instance say how the others are laid out, so that compiled and pushed advice
 * can each take over what the other left. They count back from the pattern's `room`. */
enum { HOT_SLOT_LAYOUT = 1, HOT_SLOT_STATE_NAME, HOT_SLOT_FIRST_VAR_NAME };
/* How much of its room a pattern takes. */
size_t hot_slots(const AspectSet *set, const Pattern *pattern);
/* A positive number that stands for these words, and that LuaJIT holds exactly. */
int64_t hot_code(const char *first, const char *second);
