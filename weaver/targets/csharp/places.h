/* Calls and writes as join points. Each has a class of its own beside the member that holds it,
 * with its advice. The game's own operands and operators stay, and so do their order and types:
 *
 *     ship.hull -= harm    gs_place_80.gs_it[ship] -= harm
 *     ship.Hit(3)          gs_place_95.gs_make(ship, 3)
 *     Math.Abs(n)          gs_place_99.gs_make(gs_1 => Math.Abs(gs_1), n)
 *
 * The last is for a method from outside, the type of whose result only the compiler knows. */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/csharp/host.h"
#include "weaver/targets/csharp/unit.h"

typedef struct {
    CsFunction function; /* The holder's, but for `host`, `parameters` and `result`. */
    TSNode whole;        /* The call or the write. */
    TSNode mention;      /* What is called or written. */
    TSNode object;       /* Its object, or a null node for none and for an unwritten `this`. */
    const char *subject; /* What is called or written, as its class spells it. NULL if outside. */
    Strings defaults;    /* For each parameter, " = 3" or "". */
    TreeNodes constants; /* For each argument of an outside method: an int constant, or null. */
    const char *obstacle;
    bool any_owner, is_property;
} CsJoinPlace;

typedef LIST(CsJoinPlace *) CsJoinPlaces;

/* The places of the host's `function` that are of a kind that advice seeks. */
CsJoinPlaces cs_places_find(CsHost *host, const AspectSet *set);
/* place_join.c. Edits the function's body, and gives the classes that must follow its member. */
const char *cs_places_join(Weave *weave, CsUnit *unit, CsHost *host, const CsFunction *holder);
/* Whether nothing uses an expression's value. */
bool cs_is_dropped(const CsFunction *holder, TSNode expression);
