/* What a C++ function is, to the language and to the code that joins advice to it. */
#pragma once

#include "weaver/targets/c/host/definition.h"

/* Fills in the host's side of a definition, and its parameters. */
void cpp_function_describe(Arena *arena, CDefinition *definition);

bool cpp_parameter_is_const(const CDefinition *definition, size_t index);
/* The type of its result, as its own body can write it. */
const char *cpp_result_type(Arena *arena, const CDefinition *definition);
/* A constructor or a destructor. */
bool cpp_is_special(CXCursor function);
bool cpp_is_static_method(CXCursor function);
/* A type by names that nothing can hide, or NULL when it has none. */
const char *cpp_type_from_root(Arena *arena, CXType type);
