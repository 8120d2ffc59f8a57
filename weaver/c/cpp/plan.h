/* Chooses how advice is joined to a C++ function, or says why it cannot be. */
#pragma once

#include "weaver/c/join.h"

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

/* How a parameter that is not a scalar gets to the body. */
typedef enum { CPP_SHARED, CPP_MOVED, CPP_LENT } CppPassing;

typedef struct {
    CppForm form;
    bool is_constexpr;
    CppPassing *passing; /* For each parameter. */

    /* A constructor's advice that assigns what its initializers read must run inside them, in
     * front of the name that lies from `early_start` to `early_end`. */
    bool *early; /* For each piece of advice. */
    size_t early_start, early_end;

    const char *obstacle;
} CppPlan;

/* With `wraps`, it also leaves room for DURING advice that is not there. */
CppPlan cpp_plan(const CUnit *unit, const CDefinition *definition, CLowerings advice, bool wraps);
