/* Advice on script functions, which is woven into the *dispatcher* that the engine calls them by.
 *
 * Each script function that a pointcut names is described as a HostFunction of its own, whose
 * parameters are the arguments that the pointcut lists and then the script's name. So its advice is
 * matched and lowered like any other. */
#pragma once

#include "weaver/language/match/match.h"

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

/* How a script's name, and by Type its arguments, are held between the engine and the advice. */
extern const HostType script_text, script_carriers[TYPE_GAME];

/* Adds a match for each script function that the pointcut names through this dispatcher. */
void script_match(Arena *arena, const AspectSet *set, const Advice *advice, const Name *pointcut,
                  Script through, Matches *out);
/* A name as if it had been written at `span`, for advice that is made up. */
const struct Expression *script_name_expression(Arena *arena, const char *name, Span span);
