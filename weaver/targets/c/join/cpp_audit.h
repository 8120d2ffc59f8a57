/* Looks through lowered advice for what the joining of C++ depends on. */
#pragma once

#include "weaver/language/lower/lowered.h"

typedef struct {
    bool *names;                    /* For each argument. */
    bool names_object;              /* `this`, or a member that stands for one of its own. */
    bool names_result, sets_result; /* The second is of the whole result, and not of a part. */
    /* DURING advice that always proceeds, once, and after that calls nothing of the game's. */
    bool is_transparent;
    int proceeds; /* The most times that one run may, up to 2. */
    /* What the language allows and a C++ compiler would not, or NULL. */
    const char *obstacle;
} CppAudit;

CppAudit cpp_audit(Arena *arena, const Lowered *lowered);
