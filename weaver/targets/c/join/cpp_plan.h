/* Chooses how advice is joined to a C++ function, or says why it cannot be. */
#pragma once

#include "weaver/targets/c/host/cpp_passing.h"
#include "weaver/targets/c/join/join.h"

typedef enum {
    /* The body stays where it is, with calls at its top, and at its end if it has no `return`. */
    CPP_IN_PLACE,
    CPP_COROUTINE, /* The same, with only BEFORE advice. */
    /* The body becomes a lambda, for advice to call. */
    CPP_LAMBDA,
    /* Where the standard allows no lambda, advice calls the function again, and a flag of the
     * thread's leads that call straight to the body. */
    CPP_REENTRY,
} CppForm;

typedef struct {
    CppForm form;
    bool is_constexpr;
    CppPassing *passing; /* For each parameter. */
    /* Where no advice replaces a result that is not a scalar, it goes straight to the caller, in
     * this one of the ways of objects.h. Otherwise NULL: it is kept, and then moved. */
    const char *way;
    bool can_keep; /* The result can be moved, as DURING advice that is pushed would need. */

    /* A constructor's advice that assigns what its initializers read must run inside them, in
     * front of the name that lies from `early_start` to `early_end`. */
    bool *early; /* For each piece of advice. */
    size_t early_start, early_end;

    const char *obstacle;
} CppPlan;

/* With `wraps`, it also leaves room for DURING advice that is not there. */
CppPlan cpp_plan(const CUnit *unit, const CDefinition *definition, Lowerings advice, bool wraps);
