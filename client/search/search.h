/* Searches for values that meet a problem's targets, in batches of runs.
 *
 *     survey the ranges -> play around the best candidate, and improve it -> confirm it
 *
 * The same seed and the same results give the same batches, so a search resumes by starting again
 * with the results that it had. */
#pragma once

#include "base/stats/estimate.h"
#include "client/search/nearest.h"

enum { SEARCH_MIN_BUDGET = 10, SEARCH_MAX_BUDGET = 100000 };

/* What erand48 draws from. */
typedef struct {
    unsigned short state[3];
} SearchDice;

SearchDice dice_seeded(uint64_t seed);

typedef enum { STAGE_SURVEY, STAGE_SEARCH, STAGE_CONFIRM } Stage;

typedef struct {
    Stage stage;
    Trial *trials; /* Each comes with its point, and needs its measures. */
    size_t first, count;
    const Candidate *candidate; /* The best so far. NULL in the survey. */
} TrialBatch;

typedef struct {
    const Problem *problem;
    size_t budget;
    uint64_t seed;
    /* Must fail unless the survey, whose first trial is at home, measures every target. */
    bool (*play)(void *context, const TrialBatch *batch, Error *error);
    void *context;
} SearchOptions;

typedef enum {
    VERDICT_MET,    /* The confirming runs' mean is within the tolerance. */
    VERDICT_UNSURE, /* It is not, but chance could explain that. */
    VERDICT_MISSED, /* The confirming runs rule it out, or the search did not expect it. */
} Verdict;

typedef struct {
    Candidate candidate;
    size_t runs, confirming_runs;
    Interval confirmed[SEARCH_MAX_TARGETS]; /* From the confirming runs alone. */
    double before[SEARCH_MAX_TARGETS];      /* What the designer's values are estimated to give. */
    Verdict verdicts[SEARCH_MAX_TARGETS];
    bool met, missed; /* Whether every target is met, and whether any is missed. */
} Proposal;

bool search_run(const SearchOptions *options, Proposal *out, Error *error);
