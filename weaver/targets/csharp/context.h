/* What surrounds a number in C#: when it is worked out, where it goes, and in what type. */
#pragma once

#include "weaver/targets/csharp/uses.h"

typedef struct {
    enum {
        CONTEXT_RUNS,        /* It is worked out each time that it is reached. */
        CONTEXT_FIXED,       /* It cannot vary, and `why` says so. */
        CONTEXT_LOCAL_CONST, /* In the value of the local constant that `name` declares. */
        CONTEXT_STATIC,      /* In the value of the constant or static member of that `name`. */
    } kind;
    const char *why;
    TSNode name;
} CsContext;

CsContext cs_context_of(const CsPlace *place);

/* Whether this names a member of Math or its like. */
bool cs_is_math(const CsPlace *place, TSNode node);
/* Whether a node only works on the values inside it, as an operator, a cast or Math.Max does. */
bool cs_is_arithmetic(const CsPlace *place, TSNode node);
/* The widest such expression around a node. */
TSNode cs_whole_value(const CsPlace *place, TSNode node);
/* The code that assigns again to where a static member's initialiser put a value: the member, or a
 * cell of it. NULL if there is none. */
const char *cs_store_path(const CsMember *member, TSNode value);

/* C# converts an int to byte, short, uint and their like only when it is a constant. Gives such a
 * type, where the sources show that the place's value goes to one, or NULL. */
const char *cs_narrow_type(const CsPlace *place);
