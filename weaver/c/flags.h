/* Turns a compiler's arguments into ones that make libclang see the same program. */
#pragma once

#include "weaver/c/target.h"

/* For C++ it also finds the year of the standard in force. */
Strings c_flags_for_libclang(Arena *arena, const CCompile *compile, int *cpp_year);
