/* Finds, in the project's share of a syntax tree, all that may have to do with a knob. */
#pragma once

#include "weaver/targets/c/numbers/knobs.h"

/* What is around an expression. A cursor that does not apply is null. */
typedef struct {
    const CFile *home; /* Where the outermost declaration starts, and so where a prelude can be. */
    CXCursor function, lambda;
    CXCursor holder;   /* The variable, field or enumerator that it helps to initialise. */
    const char *fixed; /* What it is part of, if the language wants a constant there. */
    /* Its type once the brackets, signs and implicit conversions around it are applied. */
    CXType converted;
    /* The type of the longest `a[i].b` that starts with it, or of that one's address. */
    CXType reached;
    bool is_unevaluated; /* As in sizeof. */
    bool is_kept;        /* A reference to it may outlive the statement. */
} Surroundings;

typedef struct {
    CXCursor cursor;
    Surroundings around;
    CKnob *knob; /* For a literal. */
} Sighting;

typedef LIST(Sighting) Sightings;

typedef struct {
    /* Each in the order of the text. */
    Sightings uses;      /* CKnobs' literals, and names of variables and enumerators. */
    Sightings variables; /* Declarations. */
    CCursors texts;      /* Strings, and numbers that ## made. */
    CCursors macros;     /* Definitions and expansions. */
} SightingLists;

SightingLists sightings_find(CKnobs *knobs);
bool sightings_is_designated(CXCursor cursor);
