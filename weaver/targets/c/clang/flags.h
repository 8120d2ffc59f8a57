/* Turns what is known of a compile into flags that make libclang see the same program. */
#pragma once

#include "weaver/targets/c/clang/request.h"

/* `cpp_year` is set to the year of the C++ standard that they ask for, or to 0 for C. */
Strings c_flags_for_libclang(Arena *arena, const CCompile *compile, int *cpp_year);
/* In C23, gcc still takes old-style definitions and libclang does not. This changes flags for C23
 * into flags for C17 with the new keywords. False means that they are not for C23. */
bool c_flags_allow_old_c(Arena *arena, const CCompile *compile, Strings *flags);
/* The compile's stand-ins, and those that its flags call for. */
CStandIns c_flags_stand_ins(Arena *arena, const CCompile *compile);
