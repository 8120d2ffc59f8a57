/* C's types, as the language sees them and as woven code spells them. */
#pragma once

#include <clang-c/Index.h>

#include "weaver/language/model/host.h"

/* What a HostType's handle points at. */
typedef struct {
    HostType host;
    CXType canonical;
    const char *name; /* See c_type_name. */
    bool qualified;

    /* Only in C++. */
    CXCursor class;
    const HostType *holder;   /* See cpp_type_holder. */
    const HostType *returned; /* This pointer stands for a call's result, an object of that type. */
    bool deduces;             /* A function template, which takes its types from its arguments. */
} CType;

/* `other_name` spells a type that has no name of its own, such as "__typeof__(table)". It may be
 * NULL. */
HostType *c_type_describe(Arena *arena, CXType type, const char *other_name);
/* The type of a copy: not const, and a pointer in place of an array or a function. */
const HostType *c_type_describe_value(Arena *arena, CXType type);

/* The declaration of a HOST_RECORD. */
CXCursor c_type_record(const HostType *type);
/* The type, as a name can follow it, or NULL when C has no way to say it. */
const char *c_type_name(Arena *arena, const HostType *type);
/* Declares `name` as a variable that can hold and be assigned a value of the type. */
const char *c_type_declare(Arena *arena, const HostType *type, const char *name);

/* The rest is shared with cpp_types.c. */
/* Looks through typedefs and tag keywords, but not into what is pointed at. */
CXType c_type_bare(CXType type);
Strings c_type_names(Arena *arena, CXType type);
/* Fills in the kind and width of void, a bool or a number, and leaves any other type alone. */
void c_type_describe_number(HostType *host, CXType bare);
const char *c_type_unqualified(const char *spelling);
bool c_type_is_speakable(const char *spelling);
/* A variadic template's "Args...". */
bool c_type_is_pack(Arena *arena, CXType type);
