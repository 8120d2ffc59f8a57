/* How far a batch of runs has come, on standard error. */
#pragma once

#include "client/play/runner.h"

typedef struct {
    int64_t runs; /* How many there will be. */
    bool quiet;   /* Only runs that fail are told of. */

    double began, last_shown;
    int64_t finished, failed, timed_out;
} Progress;

/* Takes a Progress that has only its first two members. */
void progress_begin(Progress *progress);
void progress_add(Progress *progress, const RunResult *result);
/* As in "12 runs in 3.4 s, 1 failed". */
void progress_sum_up(const Progress *progress, Text *out);
