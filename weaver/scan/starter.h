/* The aspect that `init` writes: it makes a game's likeliest numbers into parameters, reports its
 * likeliest join points and its rounds, and changes nothing until a parameter is moved. */
#pragma once

#include "base/text.h"
#include "weaver/scan/rounds.h"

typedef struct {
    Offers numbers;
    ScanFunctions functions;
    ScanFunctions scaled; /* Those of them that also get a parameter, to scale their amount. */
    StarterRounds rounds;
    /* Why the weaver could not try them on the sources, or NULL. */
    const char *untried;
} Starter;

typedef struct {
    size_t numbers, functions;
    Strings flags; /* The compiler's. */
} StarterWish;

/* Takes the best that the weaver accepts. */
bool starter_choose(const Scan *scan, StarterWish wish, Starter *out, Error *error);
void starter_print(Arena *arena, const Starter *starter, Text *out);
/* Whether a pointcut, or advice, can spell it. */
bool starter_is_plain_name(const char *name);
bool starter_scales(const Starter *starter, const ScanFunction *function);
