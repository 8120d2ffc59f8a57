/* The methods that reach into a container or through a handle, and how to call them safely.
 *
 * Given a key that is not there, `at` throws, a map's `operator[]` inserts, and an array's reads
 * past its end. So each gets a *check*: another method of its class, which advice asks first. */
#pragma once

#include "weaver/language/model/host.h"
#include "weaver/targets/c/clang/cpp_scope.h"

/* The method that advice calls in place of `name`: a map's `at` for its `operator[]`. */
const char *cpp_container_method(Arena *arena, CppClass class, const char *name);
/* Gives a method's symbol its check, and the types that libclang cannot work out. */
void cpp_container_refine(Arena *arena, CppClass class, const CppMember *method,
                          HostSymbol *symbol);
