/* Guesses, from their names, the functions with which a level starts and ends. */
#pragma once

#include "weaver/scan/offers.h"

typedef struct {
    ScanFunction *start; /* NULL unless an end was found too. */
    const char *label;   /* Its parameter that says which level, or NULL. */
    ScanFunction *end;
    bool end_tells;     /* Its result says whether the level was won. Otherwise its call does. */
    ScanFunction *loss; /* Or NULL. */
} StarterRounds;

StarterRounds rounds_find(const Offering *offering);
/* An aspect or, with no start, a comment that shows how to write one. */
void rounds_print(StarterRounds rounds, Text *out);
