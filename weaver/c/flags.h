/* Turns a compiler's arguments into ones that make libclang see the same program. */
#pragma once

#include "weaver/c/target.h"

Strings c_flags_for_libclang(Arena *arena, const CCompile *compile);
