/* Lowers the advice on a dispatcher's scripts: see match/match.h. A spec's *hooks* name or skip a
 * script, and move its arguments in and out of the engine. They are lowered as advice too, and the
 * target prints what ties them together. */
#pragma once

#include "weaver/language/lower/lowered.h"

/* A hook's function has these parameters, and then the dispatcher's. */
enum { HOOK_VALUE, HOOK_FOUND, HOOK_POSITION, HOOK_ARGUMENT, HOOK_PARAMETERS };

typedef LIST(const Lowered *) Lowerings;

typedef struct Dispatch {
    /* Outermost first: each runs around all that follow it. */
    Lowerings advice;
    /* By kind and by the type of `value`. NULL where none is needed. */
    const Lowered *hooks[HOOK_KINDS][TYPE_GAME];
} Dispatch;

/* Why the spec's hooks cannot serve this advice on a script, or NULL. */
const char *dispatch_obstacle(Arena *arena, const AspectSet *set, const Lowered *lowered);
/* Takes the advice on scripts out of a function's advice. In its place, last, it adds one piece of
 * DURING advice that has a `dispatch` and no steps. */
Lowerings dispatch_gather(Arena *arena, const AspectSet *set, Lowerings advice, Host *host,
                          Diagnostics *diagnostics);

/* The set as a hook sees it: with no names of the designer's. */
const AspectSet *dispatch_bare_set(Arena *arena, const AspectSet *set);
