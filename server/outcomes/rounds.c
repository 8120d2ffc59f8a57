#include "server/outcomes/rounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool rounds_load(Store *store, Arena *arena, const RoundFilter *filter, Rounds *out, Error *error) {
    *out = (Rounds){store, arena, .game_id = filter->game_id};
    if (!store_round_set(store, arena, filter, &out->set, error)) return false;
    size_t count = out->set.rows.count;
    double *won = arena_alloc(arena, count, sizeof *won);
    double *seconds = arena_alloc(arena, count, sizeof *seconds);
    for (size_t i = 0; i < count; i++) {
        won[i] = out->set.rows.items[i].won;
        seconds[i] = out->set.rows.items[i].seconds;
    }
    LIST_PUSH(arena, &out->outcomes, (Outcome){"win_rate", ESTIMATE_RATE, won});
    LIST_PUSH(arena, &out->outcomes, (Outcome){"seconds", ESTIMATE_AMOUNT, seconds});
    out->by_player = arena_alloc(arena, out->set.players.all.count, sizeof *out->by_player);
    return true;
}

bool rounds_outcome(const Rounds *rounds, const char *name, Outcome *out, Error *error) {
    static const char metric[] = "metric.";
    for (size_t i = 0; i < rounds->outcomes.count; i++)
        if (strcmp(name, rounds->outcomes.items[i].name) == 0)
            return *out = rounds->outcomes.items[i], true;
    if (strncmp(name, metric, strlen(metric)) != 0) {
        error_set(error, ERROR_INVALID, "'%.80s' is not win_rate, seconds or metric.NAME", name);
        return false;
    }
    const double *values = store_metric(rounds->store, rounds->arena, rounds->game_id, &rounds->set,
                                        name + strlen(metric), error);
    if (values) *out = (Outcome){name, estimate_kind_of(values, rounds->set.rows.count), values};
    return values;
}

bool rounds_add_metrics(Rounds *rounds, Error *error) {
    Strings names;
    if (!store_metric_names(rounds->store, rounds->arena, rounds->game_id, &names, error))
        return false;
    for (size_t i = 0; i < names.count && i < MOST_METRICS; i++) {
        Outcome outcome;
        const char *name = arena_printf(rounds->arena, "metric.%s", names.items[i]);
        if (!rounds_outcome(rounds, name, &outcome, error)) return false;
        LIST_PUSH(rounds->arena, &rounds->outcomes, outcome);
    }
    rounds->metrics_left_out = names.count > MOST_METRICS ? names.count - MOST_METRICS : 0;
    return true;
}

Group rounds_of(const Rounds *rounds, int64_t build_id, int64_t revision) {
    Group group = {0};
    for (uint32_t i = 0; i < rounds->set.rows.count; i++) {
        const RoundRow *row = &rounds->set.rows.items[i];
        if ((!build_id || row->build_id == build_id) &&
            (revision == REVISION_ANY || row->revision == revision))
            LIST_PUSH(rounds->arena, &group.members, i);
    }
    return group;
}

enum { KEY_SIZE = 48 };

static const char *key_of(const RoundSet *set, const RoundRow *row, Grouping by, char *room) {
    if (by == BY_LABEL) return set->labels.all.items[row->label];
    if (by == BY_DIFFICULTY) return set->difficulties.all.items[row->difficulty];
    if (by == BY_PLAYER) return set->players.all.items[row->player];
    if (by == BY_REVISION)
        snprintf(room, KEY_SIZE, "%" PRId64, row->revision);
    else
        snprintf(room, KEY_SIZE, "%" PRIu32 " %" PRIu32, row->difficulty, row->label);
    return room;
}

int group_order(const void *a, const void *b) {
    return strverscmp(((const Group *)a)->key, ((const Group *)b)->key);
}

Groups rounds_gather(const Rounds *rounds, const Group *whole, Grouping by) {
    Groups groups = {0};
    NameSet keys = {0};
    for (size_t i = 0; i < whole->members.count; i++) {
        char room[KEY_SIZE];
        const char *key = key_of(&rounds->set, rounds_member(rounds, whole, i), by, room);
        size_t number = names_number(rounds->arena, &keys, key);
        if (number >= groups.count)
            LIST_PUSH(rounds->arena, &groups, (Group){.key = keys.all.items[number]});
        LIST_PUSH(rounds->arena, &groups.items[number].members, whole->members.items[i]);
    }
    LIST_SORT(groups, group_order);
    return groups;
}

static int by_start(const void *a, const void *b, void *rows) {
    const RoundRow *first = (const RoundRow *)rows + *(const uint32_t *)a;
    const RoundRow *second = (const RoundRow *)rows + *(const uint32_t *)b;
    if (first->started != second->started) return first->started < second->started ? -1 : 1;
    return (first > second) - (first < second);
}

void rounds_order(const Rounds *rounds, Group *group) {
    if (group->members.count)
        qsort_r(group->members.items, group->members.count, sizeof *group->members.items, by_start,
                rounds->set.rows.items);
}

/* With no `values`, every round counts. */
static Pool pool_of(const Rounds *rounds, const Group *group, const double *values) {
    for (size_t i = 0; i < group->members.count; i++)
        tally_add(&rounds->by_player[rounds_member(rounds, group, i)->player],
                  values ? values[group->members.items[i]] : 0);
    Pool pool = {0};
    for (size_t i = 0; i < group->members.count; i++) {
        Tally *player = &rounds->by_player[rounds_member(rounds, group, i)->player];
        pool_add(&pool, player);
        *player = (Tally){0};
    }
    return pool;
}

Pool rounds_pool(const Rounds *rounds, const Group *group, const Outcome *outcome) {
    return pool_of(rounds, group, outcome->values);
}

size_t rounds_players(const Rounds *rounds, const Group *group) {
    return (size_t)pool_of(rounds, group, NULL).players;
}

cJSON *rounds_summary_json(const Rounds *rounds, const Group *group) {
    int64_t unfinished = 0, tuned = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        unfinished += rounds_member(rounds, group, i)->status != ROUND_FINISHED;
        tuned += rounds_member(rounds, group, i)->tuned != NOT_TUNED;
    }
    cJSON *summary = cJSON_CreateObject(), *outcomes = cJSON_CreateObject();
    for (size_t i = 0; i < rounds->outcomes.count; i++) {
        const Outcome *outcome = &rounds->outcomes.items[i];
        Pool pool = rounds_pool(rounds, group, outcome);
        if (pool.players > 0 || i <= OUTCOME_SECONDS)
            json_put(outcomes, outcome->name, pool_json(&pool, outcome->kind));
    }
    if (group->key) json_put(summary, "key", json_string(group->key));
    json_put(summary, "rounds", json_uint(group->members.count));
    json_put(summary, "players", json_uint(rounds_players(rounds, group)));
    json_put(summary, "unfinished", json_int(unfinished));
    json_put(summary, "tuned", json_int(tuned));
    json_put(summary, "outcomes", outcomes);
    return summary;
}

int group_most_played(const void *a, const void *b) {
    size_t of_a = ((const Group *)a)->members.count, of_b = ((const Group *)b)->members.count;
    return of_a == of_b ? group_order(a, b) : of_a < of_b ? 1 : -1;
}
