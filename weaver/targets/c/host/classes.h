/* Finds all that pushed advice may touch from one function: its arguments and result, the globals
 * that the aspects name, and the objects that those lead to. Objects of one type are a *class*. */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/c/host/host.h"

typedef struct {
    const char *name; /* As advice writes it. */
    const HostSymbol *symbol;
} CNamed;
typedef LIST(CNamed) CNames;

typedef struct {
    const HostType *type;
    bool is_const;
    const char *key;
    bool is_open; /* Otherwise its objects can only be passed on and compared. */
    CNames members;
} CClass;

typedef struct {
    Arena *arena;
    CHost *host;
    const AspectSet *set;
    CNames globals;
    LIST(CClass *) classes;
} CClasses;

/* Start with the first three, and the rest zeroed. Without `fields`, only what the aspects name is
 * found of each object. */
void c_classes_find(CClasses *found, const HostFunction *function, Lowerings woven, bool fields);
/* The number of a class, or -1. */
int c_classes_number(const CClasses *found, const HostType *type, bool is_const);
