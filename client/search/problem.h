/* What a search is asked, and what it learns from. It knows nothing of games or processes.
 * A subject is something that rounds measure, such as win_rate; a target is the value that a
 * subject should have; and a lever is a parameter that the search may move. */
#pragma once

#include "base/arena.h"
#include "server/tuner/levers.h"

enum { SEARCH_MAX_PARAMS = 24, SEARCH_MAX_TARGETS = 16 };

/* A share of each parameter's range, as path.h measures it: 0 is the lowest value. */
typedef struct {
    double at[SEARCH_MAX_PARAMS];
} Position;

typedef struct {
    const char *subject;
    double value, tolerance;
    bool is_rate;
    /* 1 or -1 where the designer says that a parameter raises or lowers it. Only a first guess. */
    int hints[SEARCH_MAX_PARAMS];
} Objective;

typedef struct {
    size_t param_count, target_count;
    Lever levers[SEARCH_MAX_PARAMS];
    Position home; /* The designer's values. */
    Objective targets[SEARCH_MAX_TARGETS];
} Problem;

/* A subject's mean over a run's finished rounds. With no rounds, the run says nothing of it. */
typedef struct {
    double rounds, mean;
} Measure;

/* One run of the game. */
typedef struct {
    Position point;
    Measure measures[SEARCH_MAX_TARGETS];
} Trial;

typedef LIST(Trial) Trials;
