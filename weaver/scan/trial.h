/* Tries offers and aspects with the weaver itself, which has the last word on both. */
#pragma once

#include "weaver/driver/job.h"
#include "weaver/scan/offers.h"

typedef struct {
    Source source;
    Weaver weaver; /* It has no aspects when the text was refused. */
    Job job;       /* Ready to run on the scan's files. */
} WeaverTrial;

/* Loads an aspect's text, with its `from` parameters resolved. It must outlive the trial. */
WeaverTrial *trial_load(const Scan *scan, const Text *text);
/* Whether an error stands on the line of this parameter, or names it. */
bool trial_blames(const WeaverTrial *trial, const char *param);
/* Drops each offer whose line `from` does not take. */
bool trial_resolve(Offering *offering, Error *error);
