/* Where sessions end. A session gives up when its last round was lost or left unfinished. That is
 * its last round of all, which a filter may well not pass. */
#include "server/routes/views/views.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LABELS = 200 };
enum { WIN, LOSS, NO_RESULT, ABANDONED, CRASHED, ENDINGS };

typedef struct {
    const char *label;
    int64_t endings[ENDINGS];
    Pool gave_up; /* Of the sessions that reached it. */
} Level;

static int ending_of(const RoundRow *row) {
    return row->status == ROUND_CRASHED     ? CRASHED
           : row->status == ROUND_ABANDONED ? ABANDONED
           : row->won == 1                  ? WIN
           : row->won == 0                  ? LOSS
                                            : NO_RESULT;
}

static int by_session(const void *a, const void *b, void *rows) {
    const RoundRow *first = (const RoundRow *)rows + *(const uint32_t *)a;
    const RoundRow *second = (const RoundRow *)rows + *(const uint32_t *)b;
    if (first->session_id != second->session_id)
        return first->session_id < second->session_id ? -1 : 1;
    return first->is_last - second->is_last;
}

/* Keeps one round of each session: its last of all, if that is among them. */
static void keep_one_a_session(const Rounds *rounds, Group *group) {
    uint32_t *members = group->members.items;
    size_t count = group->members.count, kept = 0;
    if (count) qsort_r(members, count, sizeof *members, by_session, rounds->set.rows.items);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || rounds_member(rounds, group, i)->session_id !=
                                  rounds_member(rounds, group, i + 1)->session_id)
            members[kept++] = members[i];
    group->members.count = kept;
}

/* One of many levels is always the worst, so each is set against the rest with its share of the
 * risk. Gives {label, reached, gave_up, share, elsewhere}, or null. */
static cJSON *worst_json(const Level *levels, size_t count, double risk) {
    double reached = 0, left = 0, clearest = 0;
    for (size_t i = 0; i < count; i++) {
        reached += (double)levels[i].gave_up.rounds.n;
        left += (double)(levels[i].endings[LOSS] + levels[i].endings[ABANDONED]);
    }
    cJSON *worst = cJSON_CreateNull();
    for (const Level *level = levels; level < levels + count; level++) {
        const Tally *here = &level->gave_up.rounds;
        int64_t gave_up = level->endings[LOSS] + level->endings[ABANDONED];
        double others = reached - (double)here->n;
        if (here->n < FEWEST_TO_COMPARE || others < FEWEST_TO_COMPARE) continue;
        Tally rest = {(int64_t)others, .mean = (left - (double)gave_up) / others};
        double least = estimate_change(&rest, here, ESTIMATE_RATE, risk / (double)count).low;
        /* One player who quits again and again says little of the level. */
        least = fmin(least, pool_interval(&level->gave_up, ESTIMATE_RATE, risk).low - rest.mean);
        if (!(least > clearest)) continue;
        clearest = least;
        cJSON_Delete(worst);
        worst = api_wrap("label", json_string(level->label));
        json_put(worst, "reached", json_int(here->n));
        json_put(worst, "gave_up", json_int(gave_up));
        json_put(worst, "share", json_float(here->mean));
        json_put(worst, "elsewhere", json_float(rest.mean));
    }
    return worst;
}

static cJSON *level_json(const Level *level) {
    static const char *const names[] = {"after_win", "after_loss", "no_result", "abandoned",
                                        "crashed"};
    cJSON *json = api_wrap("label", json_string(level->label));
    json_put(json, "reached", json_int(level->gave_up.rounds.n));
    for (int i = 0; i < ENDINGS; i++) json_put(json, names[i], json_int(level->endings[i]));
    json_put(json, "gave_up", pool_json(&level->gave_up, ESTIMATE_RATE));
    return json;
}

cJSON *departures_json(const Rounds *rounds, double risk) {
    Arena *arena = rounds->arena;
    Group ended = {0};
    double *gave_up = arena_alloc(arena, rounds->set.rows.count, sizeof *gave_up);
    for (uint32_t i = 0; i < rounds->set.rows.count; i++) {
        const RoundRow *row = &rounds->set.rows.items[i];
        gave_up[i] = row->is_last && (ending_of(row) == LOSS || ending_of(row) == ABANDONED);
        if (!row->session_live) LIST_PUSH(arena, &ended.members, i);
    }

    Groups labels = rounds_gather(rounds, &ended, BY_LABEL);
    Level *levels = arena_alloc(arena, labels.count, sizeof *levels);
    cJSON *rows = cJSON_CreateArray();
    for (size_t i = 0; i < labels.count; i++) {
        Group *label = &labels.items[i];
        keep_one_a_session(rounds, label);
        levels[i].label = label->key;
        levels[i].gave_up = rounds_pool(rounds, label, &(Outcome){.values = gave_up});
        for (size_t j = 0; j < label->members.count; j++) {
            const RoundRow *row = rounds_member(rounds, label, j);
            levels[i].endings[ending_of(row)] += row->is_last;
        }
        if (i < MOST_LABELS) json_push(rows, level_json(&levels[i]));
    }
    keep_one_a_session(rounds, &ended);
    return JSON_OBJECT({"sessions", json_uint(ended.members.count)},
                       {"total", json_uint(labels.count)}, {"rows", rows},
                       {"worst", worst_json(levels, labels.count, risk)});
}

cJSON *view_departures(Request *request, Error *error) {
    RoundFilter filter;
    Rounds rounds;
    if (!query_round_filter(request, &filter, error)) return NULL;
    filter.finds_last = true;
    return rounds_load(request->store, request->arena, &filter, &rounds, error)
               ? departures_json(&rounds, ESTIMATE_RISK)
               : NULL;
}
