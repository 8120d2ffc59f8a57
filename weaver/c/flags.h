/* Turns a compiler's arguments into ones that make libclang see the same program. */
#pragma once

#include "weaver/c/target.h"

/* For C++ it also finds the year of the standard in force. */
Strings c_flags_for_libclang(Arena *arena, const CCompile *compile, int *cpp_year);
/* In C23, gcc still takes old-style definitions and libclang does not. This changes flags for C23
 * into flags for C17 with the new keywords. False means that they are not for C23. */
bool c_flags_allow_old_c(Arena *arena, Strings *flags);
