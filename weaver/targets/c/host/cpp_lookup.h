/* Finds what a name means in the body of the advised function, much as the compiler will. */
#pragma once

#include "weaver/targets/c/clang/cpp_scope.h"
#include "weaver/targets/c/host/host.h"

/* The declarations of a name that may hold "::". Several are overloads, or the same again. */
CppMembers cpp_look_up(CHost *host, const char *name);
CppMembers cpp_look_in_class(Arena *arena, CppClass class, const char *name);
