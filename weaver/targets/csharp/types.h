/* C#'s types as the language sees them.
 *
 * An object of a class is a HOST_POINTER to a HOST_RECORD, and an array or a List is one to
 * something counted. An outside type is known by its name alone, so pointcuts can still tell
 * overloads apart, and its members are dynamic: the C# compiler checks those. */
#pragma once

#include "weaver/language/model/host.h"
#include "weaver/targets/csharp/program.h"

typedef struct {
    const char *name, *type; /* As they are written. */
    const char *passing;     /* "ref ", "out ", "in " or "". */
    bool is_optional, is_params;
} CsParameter;

/* The handle of every type that is made here. */
typedef struct {
    const char *code;
    bool is_local;                 /* The code may mean nothing away from where it was written. */
    CsScope *scope;                /* Where its members are, or NULL when they are outside. */
    bool is_statics;               /* Not a value, but the name of a type or namespace. */
    const CsParameter *parameters; /* A method's. */
} CsType;

typedef enum {
    SEEN_FROM_INSIDE, /* By the advised function, whose own type parameters are types like any. */
    SEEN_FROM_AFAR,   /* There a type parameter, or `object`, may be anything. */
} CsView;

/* The type that `node` spells at a place. A null node is void. */
const HostType *cs_type_at(const CsPlace *place, TSNode node, CsView view);
/* A built-in type by any of its names, or NULL. */
const HostType *cs_type_built_in(Arena *arena, const char *name);
const HostType *cs_type_of_scope(Arena *arena, CsScope *scope);
/* In a struct too, `this` is a reference. */
const HostType *cs_type_of_this(Arena *arena, CsScope *scope);
const HostType *cs_type_outside(Arena *arena, const char *name, const char *code);
/* The name of a type or namespace, as the owner of its static members. `scope` may be NULL. */
const HostType *cs_type_statics(Arena *arena, const char *name, CsScope *scope);
const HostType *cs_type_with(Arena *arena, const HostType *type, bool is_const, bool is_reference);

/* Never NULL: a type that the language made is local and has no code. */
const CsType *cs_type(const HostType *type);
