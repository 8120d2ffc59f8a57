/* Rounds with their outcomes, gathered into groups. The views and the report both start here. */
#pragma once

#include "base/stats/estimate.h"
#include "server/store/views/views.h"

/* `win_rate`, `seconds` or `metric.NAME`. */
typedef struct {
    const char *name;
    EstimateKind kind;
    const double *values; /* One for each round of the set, or NaN. */
} Outcome;

enum { OUTCOME_WIN_RATE, OUTCOME_SECONDS };

typedef struct {
    Store *store;
    Arena *arena; /* Owns all of it. */
    int64_t game_id;
    RoundSet set;
    LIST(Outcome) outcomes; /* The two above, and then any metrics. */
    size_t metrics_left_out;
    Tally *by_player; /* Room to work in. Empty between calls. */
} Rounds;

typedef struct {
    const char *key;
    LIST(uint32_t) members; /* Places in the set. */
    double rank;            /* What it is being sorted by, or NaN. */
} Group;
typedef LIST(Group) Groups;

typedef enum { BY_LABEL, BY_DIFFICULTY, BY_PLAYER, BY_REVISION, BY_LEVEL } Grouping;

/* Loads the rounds that have ended, with their win rate and seconds. */
bool rounds_load(Store *store, Arena *arena, const RoundFilter *filter, Rounds *out, Error *error);
/* Adds the first MOST_METRICS metrics to the outcomes. */
bool rounds_add_metrics(Rounds *rounds, Error *error);
/* Any outcome, by its name. */
bool rounds_outcome(const Rounds *rounds, const char *name, Outcome *out, Error *error);

static inline const RoundRow *rounds_member(const Rounds *rounds, const Group *group, size_t at) {
    return &rounds->set.rows.items[group->members.items[at]];
}

/* The rounds of one build and revision. 0 and REVISION_ANY pass them all. */
Group rounds_of(const Rounds *rounds, int64_t build_id, int64_t revision);
/* Divides a group, and gives the parts in the natural order of their keys: 2 before 10. BY_LEVEL
 * divides by label and difficulty at once. */
Groups rounds_gather(const Rounds *rounds, const Group *whole, Grouping by);
/* Puts a group's members in the order in which they began. */
void rounds_order(const Rounds *rounds, Group *group);
/* For qsort: by key. */
int group_order(const void *a, const void *b);
/* The same, but with the largest first. */
int group_most_played(const void *a, const void *b);

Pool rounds_pool(const Rounds *rounds, const Group *group, const Outcome *outcome);
size_t rounds_players(const Rounds *rounds, const Group *group);
/* {rounds, players, unfinished, tuned, outcomes}, with `key` if the group has one. Of the metrics,
 * it has those that these rounds recorded. The caller owns it. */
cJSON *rounds_summary_json(const Rounds *rounds, const Group *group);
