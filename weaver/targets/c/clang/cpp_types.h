/* C++'s types, as the language sees them and as woven code spells them.
 *
 * References are looked through. A std::string is a string, a smart pointer a pointer, and a
 * std::vector a counted record. What depends on a template's parameters is dynamic. */
#pragma once

#include "weaver/targets/c/clang/cpp_scope.h"
#include "weaver/targets/c/clang/types.h"

/* `witness` is an expression of the type, for one that cannot be named where advice stands. It may
 * be NULL. `instance` is the class that the type was found in, or NULL: its template arguments take
 * the place of the template's parameters. */
HostType *cpp_type_describe(Arena *arena, CXType type, const char *witness,
                            const CppClass *instance);
/* The same for a parameter, which is a pointer in place of an array or a function. */
HostType *cpp_type_describe_parameter(Arena *arena, CXType type, const char *witness);
HostType *cpp_type_describe_class(Arena *arena, CppClass class, const char *witness);
/* What a function that advice calls takes; and what it gives, which may be an lvalue reference. */
const HostType *cpp_type_describe_passed(Arena *arena, CXType type, const CppClass *instance);
const HostType *cpp_type_as_result(Arena *arena, const HostType *result, bool is_lvalue);
/* A function that advice may call. */
HostType *cpp_type_describe_callee(Arena *arena, CXCursor function, const CppClass *instance);

/* Its cursor is not a class's when the type is not one. */
CppClass cpp_type_class(const HostType *type);
/* A number or a plain pointer, of which a copy is as good as the original. */
bool cpp_type_is_scalar(const HostType *type);
/* The class that stands behind a HOST_POINTER, such as a std::unique_ptr, or NULL. */
const HostType *cpp_type_holder(const HostType *type);
/* An expression of the type, or NULL. */
const char *cpp_type_witness(Arena *arena, const HostType *type);
/* The type as its source spells it, without what C++ has no words for. */
const char *cpp_type_as_written(Arena *arena, CXType type);
