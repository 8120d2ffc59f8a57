#include "server/report/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/query/field.h"

enum { MOST_GROUPS = 200, NAME_SIZE = 3 * (VALUE_MAX_STRING + 16) };

typedef struct {
    const char *player, *label, *difficulty;
    bool finished;
    double won, seconds; /* NaN for none. */
    const cJSON *metrics;
} Round;

static EstimateKind kind_of(size_t outcome) {
    return outcome == OUTCOME_WIN_RATE ? ESTIMATE_RATE : ESTIMATE_MEAN;
}

static double metric_value(const cJSON *metric) {
    double value;
    if (cJSON_IsBool(metric)) return cJSON_IsTrue(metric);
    return json_is_number(metric) && json_as_float(metric, &value) ? value : NAN;
}

static void read_outcomes(Summary *summary, const Round *round, double out[MAX_OUTCOMES]) {
    for (size_t i = 0; i < MAX_OUTCOMES; i++) out[i] = NAN;
    out[OUTCOME_WIN_RATE] = round->won;
    out[OUTCOME_SECONDS] = round->seconds;
    for (const cJSON *metric = round->metrics->child; metric; metric = metric->next) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "metric.%s", metric->string);
        double value = metric_value(metric);
        bool fits =
            summary->outcomes.all.count < MAX_OUTCOMES || names_have(&summary->outcomes, name);
        if (fits && !isnan(value))
            out[names_number(summary->arena, &summary->outcomes, name)] = value;
    }
}

static Group *find_group(Arena *arena, Groups *groups, const char *key) {
    size_t number = names_number(arena, &groups->keys, key);
    if (number == groups->list.count)
        LIST_PUSH(arena, &groups->list, (Group){.key = groups->keys.all.items[number]});
    return &groups->list.items[number];
}

static Group *find_numbered(Arena *arena, Groups *groups, int64_t number) {
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, number);
    return find_group(arena, groups, key);
}

static void add_to_sample(Summary *summary, size_t goal, const Round *round, const char *member,
                          double value) {
    Arena *arena = summary->arena;
    char key[NAME_SIZE];
    snprintf(key, sizeof key, "%zu %zu %s%s%s", goal, strlen(round->difficulty), round->difficulty,
             member ? " " : "", member ? member : "");
    size_t number = names_number(arena, &summary->sample_keys, key);
    if (number == summary->samples.count)
        LIST_PUSH(arena, &summary->samples,
                  (Sample){&summary->goals->list.items[goal].goal,
                           arena_strdup(arena, round->difficulty),
                           .member = member ? arena_strdup(arena, member) : NULL});
    tally_add(&summary->samples.items[number].tally, value);
}

static void add_to_goals(Summary *summary, const Round *round) {
    for (size_t i = 0; i < summary->goals->list.count; i++) {
        const Goal *goal = &summary->goals->list.items[i].goal;
        double value = goal->kind == GOAL_WIN_RATE ? round->won
                       : goal->kind == GOAL_SECONDS
                           ? round->seconds
                           : metric_value(json_get(round->metrics, goal->subject));
        if (!isfinite(value)) continue;
        add_to_sample(summary, i, round, NULL, value);
        if (goal->scope != GOAL_EVERYONE)
            add_to_sample(summary, i, round,
                          goal->scope == GOAL_PER_PLAYER ? round->player : round->label, value);
    }
}

static void add_round(Summary *summary, const Round *round, int64_t revision) {
    Arena *arena = summary->arena;
    double values[MAX_OUTCOMES];
    read_outcomes(summary, round, values);
    int64_t trend_start = summary->all.rounds / summary->trend_step * summary->trend_step + 1;
    Group *groups[] = {&summary->all, find_group(arena, &summary->labels, round->label),
                       find_group(arena, &summary->difficulties, round->difficulty),
                       find_numbered(arena, &summary->revisions, revision),
                       find_numbered(arena, &summary->trend, trend_start)};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        groups[i]->rounds++;
        groups[i]->unfinished += !round->finished;
        for (size_t j = 0; j < summary->outcomes.all.count; j++)
            tally_add(&groups[i]->outcomes[j], values[j]);
    }
    names_number(arena, &summary->players, round->player);
    if (summary->goals && round->finished) add_to_goals(summary, round);
}

static bool visit_round(void *context, const Field *row, Error *error) {
    const char *status = scan_field(SCAN_ROUNDS, row, "status").value.s;
    if (strcmp(status, "open") == 0) return true;
    Field won = scan_field(SCAN_ROUNDS, row, "won"), label = scan_field(SCAN_ROUNDS, row, "label");
    Field seconds = scan_field(SCAN_ROUNDS, row, "seconds");
    cJSON *metrics = field_parse(scan_field(SCAN_ROUNDS, row, "metrics"), error);
    if (!metrics) return false;
    bool finished = strcmp(status, "finished") == 0;
    Round round = {.player = scan_field(SCAN_ROUNDS, row, "player").value.s,
                   .label = label.type ? label.value.s : "",
                   .difficulty = scan_field(SCAN_ROUNDS, row, "difficulty").value.s,
                   .finished = finished,
                   .won = won.type ? (double)won.value.i : NAN,
                   .seconds = finished && seconds.type ? seconds.value.f : NAN,
                   .metrics = metrics};
    add_round(context, &round, scan_field(SCAN_ROUNDS, row, "revision").value.i);
    cJSON_Delete(metrics);
    return true;
}

bool summary_read(Summary *summary, Store *store, const Scope *scope, Error *error) {
    names_number(summary->arena, &summary->outcomes, "win_rate");
    names_number(summary->arena, &summary->outcomes, "seconds");
    return store_scan(store, SCAN_ROUNDS, scope, visit_round, summary, error);
}

cJSON *summary_group_json(const Summary *summary, const Group *group) {
    cJSON *json = cJSON_CreateObject(), *outcomes = cJSON_CreateObject();
    for (size_t i = 0; i < summary->outcomes.all.count; i++)
        if (group->outcomes[i].n)
            json_put(outcomes, summary->outcomes.all.items[i],
                     estimate_json(&group->outcomes[i], kind_of(i)));
    if (group->key) json_put(json, "key", json_string(group->key));
    json_put(json, "rounds", json_int(group->rounds));
    json_put(json, "unfinished", json_int(group->unfinished));
    json_put(json, "outcomes", outcomes);
    return json;
}

static int by_key(const void *a, const void *b) {
    return strverscmp((*(const Group *const *)a)->key, (*(const Group *const *)b)->key);
}

typedef LIST(const Group *) Listing;

static Listing list_groups(Arena *arena, const Groups *groups) {
    Listing listing = {0};
    for (size_t i = 0; i < groups->list.count; i++)
        LIST_PUSH(arena, &listing, &groups->list.items[i]);
    LIST_SORT(listing, by_key);
    if (listing.count > MOST_GROUPS) listing.count = MOST_GROUPS;
    return listing;
}

cJSON *summary_groups_json(const Summary *summary, const Groups *groups) {
    Listing listing = list_groups(summary->arena, groups);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < listing.count; i++)
        json_push(list, summary_group_json(summary, listing.items[i]));
    return list;
}

static void add_differences(cJSON *list, Summary *a, const Group *of_a, const Summary *b,
                            const Group *of_b) {
    for (size_t i = 0; i < b->outcomes.all.count; i++) {
        const char *name = b->outcomes.all.items[i];
        if (!names_have(&a->outcomes, name)) continue;
        const Tally *from = &of_a->outcomes[names_number(a->arena, &a->outcomes, name)];
        const Tally *to = &of_b->outcomes[i];
        if (!from->n || !to->n) continue;
        cJSON *json = estimate_change_json(from, to, kind_of(i));
        json_put(json, "label", json_string(of_b->key));
        json_put(json, "outcome", json_string(name));
        json_put(json, "from", estimate_json(from, kind_of(i)));
        json_put(json, "to", estimate_json(to, kind_of(i)));
        json_push(list, json);
    }
}

cJSON *summary_differences_json(Summary *a, const Summary *b) {
    cJSON *list = cJSON_CreateArray();
    add_differences(list, a, &a->all, b, &b->all);
    Listing labels = list_groups(b->arena, &b->labels);
    for (size_t i = 0; labels.count > 1 && i < labels.count; i++)
        add_differences(list, a, find_group(a->arena, &a->labels, labels.items[i]->key), b,
                        labels.items[i]);
    return list;
}
