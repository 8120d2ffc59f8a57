/* Which advice belongs on which of the game's functions. */
#pragma once

#include "weaver/language/model/aspects.h"

/* What advice calls one of the function's parameters. */
typedef struct {
    const char *name;     /* The pointcut's name, or else the spec's, or else the source's. */
    const Formal *formal; /* The pointcut's parameter that stands for it, or NULL. */
} Argument;

typedef struct {
    const Advice *advice;
    const Name *pointcut; /* The one of the advice's names that matched. */
    const HostFunction *function;
    const SpecEntry *spec; /* The entry that it matched through, or NULL. */
    bool wildcard;         /* Then failing to weave it is only a warning. */
    Argument *arguments;   /* One for each of the function's parameters. */
    /* For a script function, which is reached through a dispatcher: see below. */
    const struct Script *script;
} Match;
typedef LIST(Match) Matches;

/* Whether a parameter that a pointcut writes as `wanted` matches one of this type. */
bool match_type(TypeName wanted, const HostType *type);

/* For a language in which a function may leave out its last parameters: adds those that a spec
 * gives it, and returns how many. A pointcut need not list them. */
size_t match_imply_parameters(Arena *arena, const AspectSet *set, HostFunction *function);

/* The advice for a function, each piece at most once, in the order of weaving: BEFORE runs in this
 * order, DURING nests with the first outermost, and AFTER runs in reverse. For a dispatcher it also
 * gives the advice for its scripts. */
Matches match_function(Arena *arena, const AspectSet *set, const HostFunction *function);

/* Whether any advice joins calls, or writes. */
bool match_seeks(const AspectSet *set, JoinKind kind);
/* False when a place's names and holder rule out all advice, so that it need not be described. */
bool match_wants_place(const AspectSet *set, const HostFunction *place);

/* Why one of an advice's names, which is the function's name, does not match it: "its parameter 2
 * is 'float', not 'int'". NULL when it matches, or when the name is not this function's. */
const char *match_why_not(Arena *arena, const AspectSet *set, const Advice *advice,
                          const Name *pointcut, const HostFunction *function);

/* Gathers the functions nearest to a pointcut that matches nothing. It keeps only text, so the
 * functions may come from many units in turn.
 *
 *     Nearest nearest = {.advice = advice, .pointcut = &advice->names.items[i]};
 *     for (...) nearest_consider(arena, set, &nearest, function);
 *     nearest_report(&nearest, diagnostics);
 */
enum { NEAREST_COUNT = 3 };
typedef struct {
    const Advice *advice;
    const Name *pointcut;
    size_t count;
    struct {
        size_t distance;
        const char *text;
    } best[NEAREST_COUNT];
} Nearest;

void nearest_consider(Arena *arena, const AspectSet *set, Nearest *nearest,
                      const HostFunction *function);
/* "function", "call" or "write". */
const char *match_noun(JoinKind kind);
void nearest_report(const Nearest *nearest, Diagnostics *diagnostics);

/* False when no function that is named in these bytes can match, so that the file needs no
 * parsing. `path` may be NULL when the bytes come from several files. A name that a macro pastes
 * together is not seen. */
bool match_could(const AspectSet *set, Language language, const char *path, const char *bytes,
                 size_t length);
/* The two halves of that test, for a name whose parts may lie in different files. */
bool match_covers(const Advice *advice, const char *path);
bool match_could_name(const char *bytes, size_t length, const char *pattern);
/* Whether a use of a `from` parameter in this file is among those that `in` asks for. */
bool match_covers_use(const Variable *param, const char *path);

/* script.c. Advice on script functions is woven into the *dispatcher* that the engine calls them
 * by.
 *
 * Each script function that a pointcut names is described as a HostFunction of its own, whose
 * parameters are the arguments that the pointcut lists and then the script's name. So its advice is
 * matched and lowered like any other. */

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
