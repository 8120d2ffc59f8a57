/* Gathers the holders and numbers of one file, as a language's walk of its tree finds them. */
#pragma once

#include "weaver/language/model/numbers.h"
#include "weaver/targets/script/tree.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Language language;
    FileNumbers *out;
    struct LineComment *comments; /* One for each line, from 0. */
} NumberListing;

/* The steps toward a cell, from the last back to the first. */
typedef struct CellTrail {
    const struct CellTrail *before;
    CellStep step;
} CellTrail;

/* Where in a holder an expression stands. With no holder, its numbers are not listed. */
typedef struct {
    const Holder *holder;
    const CellTrail *trail;
    bool is_whole;
} NumberPlace;

NumberListing listing_start(Arena *arena, const Source *source, Language language, TSNode root,
                            FileNumbers *out);
/* Fills in where the holder is, and its comment. `value` may be null. */
Holder *listing_hold(NumberListing *listing, Holder holder, TSNode name, TSNode value);
/* Adds the literal that a node spells, with any sign. False if it spells none. */
bool listing_add(NumberListing *listing, NumberPlace place, TSNode node);
void listing_finish(NumberListing *listing);
