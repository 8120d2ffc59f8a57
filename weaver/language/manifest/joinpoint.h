/* Describes a function that is woven with --hot, for its fragment of the manifest. The server reads
 * it back as a host, to check pushed advice against: see weaver/targets/pushed/stored.h. */
#pragma once

#include "base/json.h"
#include "base/names.h"
#include "weaver/language/lower/dispatch.h"

typedef struct JoinPoint {
    Arena *arena;
    /* The number of the class of objects of this type, or -1. NULL where there are no classes. */
    int (*class_of)(const struct JoinPoint *join, const HostType *type);
    cJSON *json; /* The arena frees it. */
    NameSet types;
} JoinPoint;

/* `phases` has a bit for each Phase that advice can be added to. The target then adds its own
 * members, also to those under "parameters", "result" and "self". */
void joinpoint_start(JoinPoint *join, const HostFunction *function, Lowerings advice,
                     unsigned phases);
/* A type's place in the list, where it comes after those that it is made of. */
cJSON *joinpoint_type(JoinPoint *join, const HostType *type);
/* Adds a global or a member to a list, and returns its entry. */
cJSON *joinpoint_add_symbol(JoinPoint *join, cJSON *list, const char *name,
                            const HostSymbol *symbol);
/* Adds its key, which changes with anything in it. */
const cJSON *joinpoint_finish(JoinPoint *join);
/* Every name of the game's that the set's advice uses, once. */
Strings joinpoint_game_names(Arena *arena, const AspectSet *set);
/* Whether the node is a pointer, or an array of unknown length: nothing can check an index on it.
 */
bool joinpoint_is_unsized(const Node *node);
/* Of a call to a variadic function: its last listed argument, which says what the rest are, and the
 * types of the rest. Pushed advice may make only the calls whose *shapes* were built. NULL unless
 * that argument is written out. */
const char *joinpoint_call_shape(Arena *arena, const Step *call);
