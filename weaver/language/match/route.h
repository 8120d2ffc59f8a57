/* The ways from a pointcut's name to the game's functions: each spec entry that stands for the
 * name, each dispatcher that it may pass through, and the name itself unless an entry says that it
 * lives elsewhere.
 *
 *     for (PointcutRoute route = route_start(...); route_next(&route);) ...
 */
#pragma once

#include "weaver/language/model/aspects.h"

typedef struct {
    const AspectSet *set;
    const Advice *advice;
    const Name *pointcut;
    Language language;
    size_t next;
    bool moved;

    const SpecEntry *spec; /* NULL for the name itself. */
    const char *pattern;   /* What the function must be called. */
} PointcutRoute;

PointcutRoute route_start(const AspectSet *set, const Advice *advice, const Name *pointcut,
                          Language language);
bool route_next(PointcutRoute *route);
/* What the function's parameters must be. */
const Signature *route_signature(const PointcutRoute *route);
bool route_is_dispatcher(const PointcutRoute *route);
bool route_is_wild(const PointcutRoute *route);

/* Whether a pattern matches a qualified name, in any scope unless it starts with "::". */
bool route_names(const char *pattern, const char *name);
/* Where a C++ operator's name starts, or else the pattern's end. A star in it is no wildcard. */
const char *route_operator(const char *pattern);
