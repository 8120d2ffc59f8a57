/* Plays a search's runs with the real game, and keeps each result so that none is played twice. */
#pragma once

#include "base/names.h"
#include "client/api/client.h"
#include "client/play/runner.h"
#include "client/search/search.h"
#include "client/search/task.h"

typedef struct Bots {
    Arena *arena;
    Runner *runner;
    Client *client;
    const char *const *argv;
    size_t jobs;
    double timeout; /* In seconds. With 0 it follows the longest run so far. */
    bool fresh;     /* Ignores the results of earlier searches. */
    /* Called after each run. `trouble` is NULL for one that went well. */
    void (*report)(const struct Bots *bots, int64_t number, const char *trouble);

    /* The first run finds these, except for a difficulty that was given. */
    const char *game, *build, *difficulty;
    const char *origin;              /* The build, less any code that it loads later. */
    size_t skipped;                  /* Runs before it, which reported nothing. */
    size_t done, recalled, troubled; /* Runs in all; taken from earlier; that went wrong. */

    NameSet code; /* The hashes of all the code that this search has seen run. */
    uint64_t nonce;
    double longest;
    const cJSON *first_result;
} Bots;

/* Plays the designer's values until the game reports, which tells what game and build it is. */
bool bots_start(Bots *bots, Error *error);
/* Plays or recalls a run for each of `settings`, which are for GAMESPECT_SET, over the values of
 * `layer`. `first` counts the runs before these, and run 0 must have the designer's values. Fails
 * with no more to say when the runner is interrupted. */
bool bots_play_runs(Bots *bots, const cJSON *layer, size_t first, Strings settings,
                    const cJSON **results, Error *error);
Measure bots_measure(const Bots *bots, const cJSON *result, const char *subject);
/* Says why none of these results measures a subject, if none does. */
bool bots_check_measured(const Bots *bots, const cJSON **results, size_t count, const char *subject,
                         Error *error);
/* Plays a search's batch, and fills in its measures. */
bool bots_play(Bots *bots, const TuneTask *task, const TrialBatch *batch, Error *error);
