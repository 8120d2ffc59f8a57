/* Decides which elements behind a pointer pushed advice may touch: those that built advice would.
 *
 * A pointer has no length to check an index against. So for each *use*, where built advice indexes
 * one, the build keeps a *replay*: only those of the advice's steps that work out the pointer and
 * the index, or that test what they are made from. It changes nothing, and at the use it asks
 * whether this is the wanted element. Other conditions are left out, so that an edit may change
 * them.
 *
 * The game's places that a replay reads are its *inputs*. Pushed advice could steer it by writing
 * one, so it is given no way to, and a use whose inputs built advice writes has no replay. Nor has
 * one that depends on a var or a call. */
#pragma once

#include "weaver/print/advice.h"

typedef struct {
    const Node *base, *index; /* The pointer or the array, and the index on it. */
    Lowered steps;            /* Only the body, the locals and `params` count. */
    size_t found;             /* The scope that it exits at the element. It is not in `steps`. */
    Nodes inputs;
} Replay;

typedef struct {
    Arena *arena;
    /* Ints: the address in the wanted pointer, and the wanted index. */
    const Node *base, *index;
    LIST(Replay) all;
    size_t scopes; /* No two of the replays' scopes have one number. */
} Replays;

/* Start with the first three members, and the rest zeroed. */
void replays_find(Replays *replays, Lowerings woven);
/* Whether writing the place, or lending its address, might change a replay's input. */
bool replays_read(const Replays *replays, const Node *place);
