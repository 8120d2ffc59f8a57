/* Chooses how objects get into a body that has become a lambda, and how its result gets out, with
 * no copy or move that the advice does not need. */
#pragma once

#include "weaver/targets/c/host/definition.h"

/* How a parameter that is not a scalar gets to the body. A lambda would copy a parameter that it
 * has only captured and then returns. */
typedef enum {
    CPP_SHARED,   /* The lambda captures it. */
    CPP_RETURNED, /* The same, and each `return` of it is made to move it. */
    CPP_MOVED,    /* The lambda takes it, by a move. */
    CPP_LENT,     /* The lambda takes a copy, since advice needs it again as it came in. */
} CppPassing;

CppPassing cpp_passing_of(const CUnit *unit, const CDefinition *definition, size_t index,
                          bool is_needed_again);
/* The body's `return` statements, without those of lambdas and classes inside it. */
CCursors cpp_own_returns(Arena *arena, const CDefinition *definition);
/* The name of the parameter, in each `return` that gives it and nothing more. */
CCursors cpp_returns_of(Arena *arena, const CDefinition *definition, size_t index);
bool cpp_is_deduced(CXType type);
