/* A host that answers from one of a manifest's "joins", in place of the game's sources. The JSON
 * came from a game, so nothing in it is trusted. Each type's and symbol's handle is its entry. */
#pragma once

#include "base/json.h"
#include "weaver/language/model/host.h"

typedef LIST(const cJSON *) Entries;

typedef struct {
    Host host;
    Arena *arena;
    const cJSON *json;
    HostFunction function;
    HostTypes types;
    Entries classes, operations;
    bool missed; /* It was asked for something that the build does not describe. */
} Stored;

Stored *stored_read(Arena *arena, const cJSON *join, Language language);

/* NULL for a number that is not in the list. */
const cJSON *stored_entry(Entries entries, int64_t number);
/* The class of objects of a type, or -1. */
int stored_class(const HostType *type);
/* The entry for the same member in another class of its type, such as the const one. */
const cJSON *stored_member(const Stored *stored, int class, const HostSymbol *symbol);
