/* The functions that a project defines, and where in their text advice can go. */
#pragma once

#include "weaver/language/match/match.h"
#include "weaver/targets/c/clang/unit.h"

typedef struct {
    HostFunction host;
    CXCursor cursor;
    size_t order; /* Its place among the unit's declarations. */
    CFile *file;
    CCursors parameters; /* One for each of the host's. */
    bool has_pack;       /* A variadic template's pack, which is not among them. */
    Matches matches;

    /* The rest is known only of a function that advice matches. */
    const char *obstacle; /* Why it cannot be woven, or NULL. */
    size_t start;         /* Of the whole definition. */
    size_t open, close;   /* Its body's braces. */
    CXCursor body;        /* In C++ it may be a try block around those, or a coroutine's. */
    const char *pin;      /* What works only in the function's own frame, or NULL. */
    bool is_static, is_inline, never_returns;
    bool defines_type;      /* Its result's type is defined in its own head. */
    const char *attributes; /* Those that its body's code depends on, each with a space after. */
} CDefinition;

typedef LIST(CDefinition *) CDefinitions;

/* `describe` fills in the host's side of each, and its parameters, as the next does for C. */
CDefinitions c_definitions_find(const CUnit *unit, void (*describe)(Arena *, CDefinition *));
void c_definition_describe(Arena *arena, CDefinition *definition);
/* Fills in what is known only of a function that advice matches, unless that has been done. */
void c_definition_inspect(const CUnit *unit, CDefinitions all, CDefinition *definition);
bool c_never_returns(Arena *arena, CXCursor cursor);
/* Where the name of a parameter that has none would stand. */
CPlace c_definition_name_place(const CUnit *unit, const CDefinition *definition, size_t index);
/* Why a name cannot be put there, or NULL. */
const char *c_definition_name_obstacle(const CUnit *unit, const CDefinition *definition,
                                       size_t index);
/* What woven code calls a parameter: its own name, or one that it is given. */
const char *c_parameter_name(Arena *arena, const HostFunction *function, size_t index);
