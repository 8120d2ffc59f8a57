/* The calls and writes inside a function's body, each described as a small function of its own. */
#pragma once

#include "weaver/targets/c/host/definition.h"

/* How the source leads from an object to its member. */
typedef enum { ACCESS_NONE, ACCESS_OWN, ACCESS_DOT, ACCESS_ARROW } CAccess;

typedef enum {
    WRITING_NONE,
    WRITING_ADDRESS, /* Not a write, but the way to some that cannot be seen. */
    WRITING_PLAIN,
    WRITING_COMPOUND,
    WRITING_PREFIX,
    WRITING_SUFFIX,
} CWriting;

typedef struct {
    const HostType *type;
    CXType declared;
    const char *given; /* In C++, the number that stands in when the call leaves it out. */
} CPassed;

/* The offsets, in `++ship->Body::hull`, are those of `++`, `ship`, `->` and the end of `hull`. */
typedef struct { /* NOLINT(*.Padding): grouped for the reader. */
    /* That of the function that holds it, but for `host`, `matches` and `never_returns`. */
    CDefinition definition;
    CXCursor expression; /* The whole call or write. */
    CXCursor mention;    /* The name in it, with any object. */
    CXCursor named;      /* The declaration of that name. */
    const char *obstacle;
    bool any_owner; /* Its object's type depends on a template's parameters. */

    size_t start, object, link, name_end, end;
    const char *spelled; /* The name as the small function must write it. */
    CAccess access;
    unsigned arrows;       /* How many overloaded `->` lie between the object and the member. */
    const char *self_type; /* The type of a pointer to the object, or NULL for that of `this`. */

    LIST(CPassed) passed; /* The host's parameters, and then a variadic call's further arguments. */

    /* Only for a write. */
    CWriting writing;
    size_t suffix;   /* Where a `++` or `--` after it stands, or 0. */
    bool is_packed;  /* So no reference can be made to it. */
    bool is_dropped; /* Nothing uses its value. */
} CJoinPlace;

typedef LIST(CJoinPlace *) CJoinPlaces;

/* Each of the body's places of a kind that advice seeks. One that no advice can be for has only its
 * names. */
CJoinPlaces c_places_find(const CUnit *unit, CDefinitions all, CDefinition *holder);

/* The rest is what c_places_find asks of the files beside it. */
/* Looks through parentheses and the conversions that are not written. */
CXCursor c_place_bare(Arena *arena, CXCursor expression);
/* place_types.c: the names that it goes by; and its object, parameters and result. */
void c_place_name(const CUnit *unit, const CDefinition *holder, CJoinPlace *place);
void c_place_describe(const CUnit *unit, const CDefinition *holder, CJoinPlace *place);
/* place_text.c: what an expression does to its first operand, a variable that it does not read. */
CWriting c_place_writing(const CUnit *unit, CXCursor expression, CXCursor operand);
/* Finds the offsets. Returns false when a macro leaves no room to edit there. */
bool c_place_locate(const CUnit *unit, CJoinPlace *place);
