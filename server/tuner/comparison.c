/* Which of a split's cohorts play better. */

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/stats/estimate.h"
#include "server/tuner/cohorts.h"

enum { MAX_OUTCOMES = 100 };

/* One outcome, with a tally of players' means for each cohort. Rounds by one player are alike, so
 * counting each of them would claim more certainty than there is. */
typedef struct {
    const char *name;
    EstimateKind kind;
    Tally tallies[COHORTS_MAX];
} Comparison;

typedef struct {
    Arena *arena;
    const Split *split;
    LIST(Comparison) list;
    bool left_some_out;
} Comparisons;

static Comparison *comparison_of(Comparisons *all, const char *outcome) {
    if (!all->list.count || strcmp(all->list.items[all->list.count - 1].name, outcome) != 0) {
        if ((all->left_some_out = all->list.count == MAX_OUTCOMES)) return NULL;
        EstimateKind kind = strcmp(outcome, "win_rate") ? ESTIMATE_AMOUNT : ESTIMATE_SHARE;
        LIST_PUSH(all->arena, &all->list,
                  (Comparison){arena_strdup(all->arena, outcome), .kind = kind});
    }
    return &all->list.items[all->list.count - 1];
}

/* A round in any cohort but the player's own came from another split, before rounds named theirs.
 */
static void take_mean(void *context, const PlayerMean *mean) {
    Comparisons *all = context;
    const cJSON *own = cohorts_assign(all->split, mean->player);
    if (strcmp(json_get_string(own, "name", ""), mean->cohort) != 0) return;
    Comparison *comparison = comparison_of(all, mean->outcome);
    if (!comparison) return;
    Tally *tally = comparison->tallies;
    for (const cJSON *cohort = all->split->cohorts->child; cohort != own; cohort = cohort->next)
        tally++;
    tally_add(tally, mean->mean);
    if (mean->mean < 0) comparison->kind = ESTIMATE_MEAN;
}

/* People look at a split again and again, and at every outcome, so all its differences share one
 * risk over all time. */
static cJSON *describe(const Comparisons *all, const Comparison *comparison) {
    int cohort_count = cJSON_GetArraySize(all->split->cohorts);
    int differences = (int)all->list.count * (cohort_count - 1);
    cJSON *json = cJSON_CreateObject();
    json_put(json, "outcome", json_string(comparison->name));
    cJSON *cohorts = cJSON_AddArrayToObject(json, "cohorts");
    for (int i = 0; i < cohort_count; i++) {
        const Tally *first = &comparison->tallies[0], *tally = &comparison->tallies[i];
        Interval mean = estimate_interval(tally, comparison->kind);
        /* Amounts that all agree tell nothing of how far the next player's may be. */
        if (mean.low == mean.high) mean.low = mean.high = NAN;
        cJSON *estimate = interval_json("mean", mean);
        json_put(estimate, "n", json_int(tally->n));
        json_push(cohorts,
                  JSON_OBJECT({"estimate", estimate},
                              {"difference", i ? estimate_sequence_json(
                                                     first, tally, comparison->kind, differences)
                                               : cJSON_CreateNull()}));
    }
    return json;
}

/* The goal may be off by now, and the rounds that it moved still count. */
static void notice_tuning(const Split *split, const cJSON *groups, cJSON *notices) {
    int64_t rounds = 0;
    const char *example = NULL;
    const cJSON *group, *name;
    cJSON_ArrayForEach(group, groups) {
        cJSON_ArrayForEach(name, json_get(group, "tuned")) {
            if (!cohorts_set(split, name->valuestring)) continue;
            example = name->valuestring;
            rounds += json_get_int(group, "rounds", 0);
            break;
        }
    }
    if (rounds)
        notices_add(notices,
                    "in %" PRId64 " of these rounds the tuner chose %s in place of the "
                    "cohort's value, so they say little about that value",
                    rounds, example);
}

/* Players who quit a round that they are losing make their cohort look better. */
static void notice_unfinished(Arena *arena, const cJSON *groups, cJSON *notices) {
    Text *words = arena_text(arena);
    const cJSON *group;
    cJSON_ArrayForEach(group, groups) {
        text_printf(words, "%s%" PRId64 " in %s",
                    words->length ? ", " : "unfinished rounds count in no outcome: ",
                    json_get_int(group, "rounds", 0), json_get_string(group, "cohort", ""));
    }
    if (words->length) json_push(notices, json_string(text_string(words)));
}

cJSON *comparison_make(Store *store, Arena *arena, const SplitRounds *rounds, Error *error) {
    Comparisons all = {.arena = arena, .split = rounds->split};
    const cJSON *tuned = json_keep(arena, store_tuned_rounds(store, rounds, error));
    if (!tuned || !store_player_means(store, rounds, take_mean, &all, error)) return NULL;
    const cJSON *unfinished = json_keep(arena, store_unfinished_rounds(store, rounds, error));
    if (!unfinished) return NULL;
    cJSON *answer = cJSON_CreateObject(), *outcomes = cJSON_AddArrayToObject(answer, "outcomes");
    for (size_t i = 0; i < all.list.count; i++)
        json_push(outcomes, describe(&all, &all.list.items[i]));
    cJSON *notices = cJSON_AddArrayToObject(answer, "notices");
    notice_tuning(rounds->split, tuned, notices);
    notice_unfinished(arena, unfinished, notices);
    if (all.left_some_out)
        notices_add(notices, "only the first %d outcomes are compared", MAX_OUTCOMES);
    return answer;
}
