/* Rounds summed up in one pass: all together, in groups, and against the goals. */
#pragma once

#include "base/names.h"
#include "base/stats/estimate.h"
#include "server/store/scan.h"
#include "server/tuner/goals.h"

enum { OUTCOME_WIN_RATE, OUTCOME_SECONDS, OUTCOME_FIRST_METRIC, MAX_OUTCOMES = 34 };

typedef struct {
    const char *key;
    int64_t rounds, unfinished;
    Tally outcomes[MAX_OUTCOMES];
} Group;

typedef struct {
    NameSet keys;
    LIST(Group) list; /* Numbered as `keys` is. */
} Groups;

/* The rounds by which a goal is judged at one difficulty: everyone's, or one member's. */
typedef struct {
    const Goal *goal;
    const char *difficulty, *member; /* The member is a player, a label, or NULL. */
    Tally tally;
} Sample;

typedef struct {
    Arena *arena;
    const Goals *goals; /* Or NULL. */
    int64_t trend_step; /* Rounds to each group of the trend. */

    NameSet outcomes; /* win_rate, seconds, and metric.NAME for the first metrics. */
    Group all;
    Groups labels, difficulties, revisions, trend;
    NameSet players, sample_keys;
    LIST(Sample) samples;
} Summary;

/* Takes a Summary that has only its first three members. */
bool summary_read(Summary *summary, Store *store, const Scope *scope, Error *error);

/* The caller owns these. A group is {key, rounds, unfinished, outcomes}. */
cJSON *summary_group_json(const Summary *summary, const Group *group);
/* The first 200 groups, by their keys. */
cJSON *summary_groups_json(const Summary *summary, const Groups *groups);
/* How `b` differs from `a`: [{label, outcome, from, to, change, low, high, verdict, needed}]. */
cJSON *summary_differences_json(Summary *a, const Summary *b);

/* verdicts.c: [{goal, subject, difficulty, member, target, tolerance, n, mean, low, high,
 * verdict}]. `tolerances` is an object of numbers by subject. */
cJSON *verdicts_json(const Summary *summary, const cJSON *tolerances);
