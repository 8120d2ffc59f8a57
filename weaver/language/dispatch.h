/* Advice on script functions, which is woven into the *dispatcher* that the engine calls them by.
 *
 * Each script function that a pointcut names is described as a HostFunction of its own, whose
 * parameters are the arguments that the pointcut lists and then the script's name. So its advice is
 * matched and lowered like any other. The spec's hooks, which move those arguments in and out of
 * the engine, are lowered as advice too, and the target prints what ties them together. */
#pragma once

#include "weaver/language/lowered.h"

/* Where one parameter of a script's HostFunction comes from. */
typedef struct {
    size_t position; /* Among the script's arguments, from 1. */
    Type type;       /* TYPE_VOID when no hook could read it. */
} ScriptArgument;

typedef struct Script {
    const HostFunction *dispatcher;
    const SpecEntry *entry;
    const Argument *named; /* What the entry calls the dispatcher's parameters. */
    LIST(ScriptArgument) arguments;
} Script;

/* A hook's function has these parameters, and then the dispatcher's. */
enum { HOOK_VALUE, HOOK_FOUND, HOOK_POSITION, HOOK_ARGUMENT, HOOK_PARAMETERS };

typedef LIST(const Lowered *) Lowerings;

typedef struct Dispatch {
    /* Outermost first: each runs around all that follow it. */
    Lowerings advice;
    /* By kind and by the type of `value`. NULL where none is needed. */
    const Lowered *hooks[HOOK_KINDS][TYPE_GAME];
} Dispatch;

/* Adds a match for each script function that the pointcut names through this dispatcher. */
void dispatch_match(Arena *arena, const AspectSet *set, const Advice *advice, const Name *pointcut,
                    Script through, Matches *out);
/* Why the spec's hooks cannot serve this advice on a script, or NULL. */
const char *dispatch_obstacle(Arena *arena, const AspectSet *set, const Lowered *lowered);
/* Takes the advice on scripts out of a function's advice. In its place, last, it adds one piece of
 * DURING advice that has a `dispatch` and no steps. */
Lowerings dispatch_gather(Arena *arena, const AspectSet *set, Lowerings advice, Host *host,
                          Diagnostics *diagnostics);

/* The set as a hook sees it: with no names of the designer's. */
const AspectSet *dispatch_bare_set(Arena *arena, const AspectSet *set);
