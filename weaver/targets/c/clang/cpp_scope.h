/* C++'s namespaces and classes: what things are called, what a class holds, and who may see it. */
#pragma once

#include "weaver/targets/c/clang/unit.h"

/* A class. For an instance of a template, `type` has the arguments. */
typedef struct {
    CXCursor cursor;
    CXType type;
} CppClass;

typedef struct {
    CXCursor cursor;
    CppClass owner; /* The class or base that declares it. */
    enum CX_CXXAccessSpecifier access;
} CppMember;

typedef LIST(CppMember) CppMembers;
typedef LIST(CppClass) CppClasses;

/* A declaration's own name, without template arguments. */
const char *cpp_own_name(Arena *arena, CXCursor cursor);
/* The name with its scopes, as a designer writes it: anonymous and inline ones are left out. */
const char *cpp_full_name(Arena *arena, CXCursor cursor);
/* The nearest named namespace, class or scoped enum around it, or else the translation unit. */
CXCursor cpp_scope_of(Arena *arena, CXCursor cursor);

/* The cursor is not a class's when the type is not one. */
CppClass cpp_class_of(CXType type);
/* Every class that it derives from, nearest first. */
CppClasses cpp_bases(Arena *arena, CppClass owner);
/* Its own members, with those of its anonymous unions and plain enums, and then its bases'. */
CppMembers cpp_members(Arena *arena, CppClass owner);
/* Whether the body of `function` may name the member. */
bool cpp_may_see(Arena *arena, CXCursor function, const CppMember *member);

/* What a class's constructors allow. Where it is hard to tell, the answer is yes. */
typedef enum { CPP_DEFAULT, CPP_COPY, CPP_MOVE } CppMaking;
bool cpp_can_make(Arena *arena, CXType type, CppMaking making);
