/* C's types, as the language sees them and as woven code spells them. */
#pragma once

#include <clang-c/Index.h>

#include "weaver/language/host.h"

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
