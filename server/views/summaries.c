/* Rounds gathered into groups: by what they have in common, and by where sessions end. */
#include "server/views/views.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/stats/estimate.h"

enum { MOST_LABELS = 200 };

typedef struct {
    const char *name;
    const double *values;
} Outcome;

typedef struct {
    Arena *arena;
    RoundSet set;
    LIST(Outcome) outcomes;
} Rounds;

typedef struct {
    const char *key;
    LIST(uint32_t) members; /* Places in the set. */
    double rank;            /* What it is being sorted by, or NaN. */
} Group;
typedef LIST(Group) Groups;

static EstimateKind kind_of(size_t outcome) { return outcome == 0 ? ESTIMATE_RATE : ESTIMATE_MEAN; }

static bool load_rounds(const Request *request, const RoundFilter *filter, Rounds *out,
                        Error *error) {
    Arena *arena = request->arena;
    Strings names = {0}, metrics;
    *out = (Rounds){.arena = arena};
    if (!store_round_set(request->store, arena, filter, &out->set, error) ||
        !store_metric_names(request->store, arena, filter->game_id, &metrics, error))
        return false;

    LIST_PUSH(arena, &names, "win_rate");
    LIST_PUSH(arena, &names, "seconds");
    for (size_t i = 0; i < metrics.count; i++)
        LIST_PUSH(arena, &names, arena_printf(arena, "metric.%s", metrics.items[i]));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const double *values = query_outcome(request, filter->game_id, &out->set, name, error);
        if (!values) return false;
        LIST_PUSH(arena, &out->outcomes, (Outcome){name, values});
    }
    return true;
}

static Tally tally_of(const Group *group, const Outcome *outcome) {
    Tally tally = {0};
    for (size_t i = 0; i < group->members.count; i++)
        tally_add(&tally, outcome->values[group->members.items[i]]);
    return tally;
}

static size_t players_in(const Rounds *rounds, const Group *group) {
    Arena arena = {0};
    bool *counted = arena_alloc(&arena, rounds->set.players.all.count, sizeof *counted);
    size_t players = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        uint32_t player = rounds->set.rows.items[group->members.items[i]].player;
        players += !counted[player];
        counted[player] = true;
    }
    arena_free(&arena);
    return players;
}

static cJSON *summarise(const Rounds *rounds, const Group *group) {
    int64_t unfinished = 0;
    for (size_t i = 0; i < group->members.count; i++)
        unfinished += rounds->set.rows.items[group->members.items[i]].status != ROUND_FINISHED;

    cJSON *summary = cJSON_CreateObject(), *outcomes = cJSON_CreateObject();
    for (size_t i = 0; i < rounds->outcomes.count; i++) {
        Tally tally = tally_of(group, &rounds->outcomes.items[i]);
        if (tally.n > 0 || i < 2)
            json_put(outcomes, rounds->outcomes.items[i].name, estimate_json(&tally, kind_of(i)));
    }
    json_put(summary, "rounds", json_uint(group->members.count));
    json_put(summary, "players", json_uint(players_in(rounds, group)));
    json_put(summary, "unfinished", json_int(unfinished));
    json_put(summary, "outcomes", outcomes);
    return summary;
}

static Group group_of_revision(const Rounds *rounds, int64_t revision) {
    Group group = {0};
    for (uint32_t i = 0; i < rounds->set.rows.count; i++)
        if (revision == REVISION_ANY || rounds->set.rows.items[i].revision == revision)
            LIST_PUSH(rounds->arena, &group.members, i);
    return group;
}

static const char *key_label(const Rounds *rounds, const RoundRow *row) {
    return rounds->set.labels.all.items[row->label];
}

static const char *key_difficulty(const Rounds *rounds, const RoundRow *row) {
    return rounds->set.difficulties.all.items[row->difficulty];
}

static const char *key_player(const Rounds *rounds, const RoundRow *row) {
    return rounds->set.players.all.items[row->player];
}

static const char *key_revision(const Rounds *rounds, const RoundRow *row) {
    return arena_printf(rounds->arena, "%" PRId64, row->revision);
}

static int by_key(const void *a, const void *b) {
    return strverscmp(((const Group *)a)->key, ((const Group *)b)->key);
}

static int by_key_falling(const void *a, const void *b) { return by_key(b, a); }

static int by_size(const void *a, const void *b) {
    size_t of_a = ((const Group *)a)->members.count, of_b = ((const Group *)b)->members.count;
    return of_a == of_b ? by_key(a, b) : of_a < of_b ? 1 : -1;
}

typedef struct {
    const char *name;
    const char *(*key)(const Rounds *rounds, const RoundRow *row);
    int (*order)(const void *a, const void *b);
} Grouping;

static const Grouping groupings[] = {
    {"label", key_label, by_key},
    {"difficulty", key_difficulty, by_size},
    {"player", key_player, by_size},
    {"revision", key_revision, by_key_falling},
};

static Groups gather(const Rounds *rounds, const Grouping *grouping) {
    Groups groups = {0};
    NameSet keys = {0};
    for (uint32_t i = 0; i < rounds->set.rows.count; i++) {
        const char *key = grouping->key(rounds, &rounds->set.rows.items[i]);
        size_t number = names_number(rounds->arena, &keys, key);
        if (number >= groups.count) LIST_PUSH(rounds->arena, &groups, (Group){.key = key});
        LIST_PUSH(rounds->arena, &groups.items[number].members, i);
    }
    if (groups.count) qsort(groups.items, groups.count, sizeof *groups.items, grouping->order);
    return groups;
}

/* Of two that tie, the one with more rounds says more. */
static int by_rank(const void *a, const void *b) {
    double first = ((const Group *)a)->rank, second = ((const Group *)b)->rank;
    if (isnan(first) != isnan(second)) return isnan(first) ? 1 : -1;
    return first < second ? -1 : first > second ? 1 : by_size(a, b);
}

/* `column` is rounds, players or an outcome. */
static double rank_of(const Rounds *rounds, const Group *group, const char *column) {
    if (strcmp(column, "rounds") == 0) return (double)group->members.count;
    if (strcmp(column, "players") == 0) return (double)players_in(rounds, group);
    for (size_t i = 0; i < rounds->outcomes.count; i++) {
        if (strcmp(column, rounds->outcomes.items[i].name) != 0) continue;
        Tally tally = tally_of(group, &rounds->outcomes.items[i]);
        if (tally.n > 0) return tally.mean;
    }
    return NAN;
}

static void sort_groups(const Rounds *rounds, Groups groups, Paging paging) {
    if (strcmp(paging.sort, "key") == 0) {
        LIST_SORT(groups, paging.falling ? by_key_falling : by_key);
        return;
    }
    for (size_t i = 0; i < groups.count; i++)
        groups.items[i].rank =
            rank_of(rounds, &groups.items[i], paging.sort) * (paging.falling ? -1 : 1);
    LIST_SORT(groups, by_rank);
}

cJSON *view_facets(Request *request, Error *error) {
    Game game;
    return request_game(request, &game, error) ? store_facets(request->store, game.id, error)
                                               : NULL;
}

cJSON *view_groups(Request *request, Error *error) {
    const Grouping *grouping = groupings, *end = groupings + COUNT_OF(groupings);
    while (grouping < end && strcmp(grouping->name, request_text(request, "by", "")) != 0)
        grouping++;
    if (grouping == end) {
        error_set(error, ERROR_INVALID, "'by' is label, difficulty, player or revision");
        return NULL;
    }
    RoundFilter filter;
    Paging paging;
    Rounds rounds;
    if (!query_round_filter(request, &filter, error) || !query_paging(request, &paging, error) ||
        !load_rounds(request, &filter, &rounds, error))
        return NULL;

    Groups groups = gather(&rounds, grouping);
    if (paging.sort) sort_groups(&rounds, groups, paging);
    cJSON *answer = cJSON_CreateObject(), *rows = cJSON_CreateArray();
    for (int64_t i = paging.offset; i < paging.offset + paging.limit; i++) {
        if ((size_t)i >= groups.count) break;
        cJSON *row = summarise(&rounds, &groups.items[i]);
        json_put(row, "key", json_string(groups.items[i].key));
        json_push(rows, row);
    }
    Group all = group_of_revision(&rounds, REVISION_ANY);
    json_put(answer, "total", json_uint(groups.count));
    json_put(answer, "rows", rows);
    json_put(answer, "all", summarise(&rounds, &all));
    return answer;
}

cJSON *view_compare(Request *request, Error *error) {
    RoundFilter filter;
    Rounds rounds;
    int64_t from = 0, to = 0;
    if (!query_round_filter(request, &filter, error) || !query_needs(request, "a", error) ||
        !query_needs(request, "b", error) ||
        !request_int(request, "a", 0, INT64_MAX, &from, error) ||
        !request_int(request, "b", 0, INT64_MAX, &to, error))
        return NULL;
    filter.revision = REVISION_ANY;
    if (!load_rounds(request, &filter, &rounds, error)) return NULL;

    Group a = group_of_revision(&rounds, from), b = group_of_revision(&rounds, to);
    cJSON *answer = cJSON_CreateObject(), *differences = cJSON_CreateObject();
    for (size_t i = 0; i < rounds.outcomes.count; i++) {
        const Outcome *outcome = &rounds.outcomes.items[i];
        Tally of_a = tally_of(&a, outcome), of_b = tally_of(&b, outcome);
        if (of_a.n + of_b.n > 0 || i < 2)
            json_put(differences, outcome->name, estimate_change_json(&of_a, &of_b, kind_of(i)));
    }
    json_put(answer, "a", summarise(&rounds, &a));
    json_put(answer, "b", summarise(&rounds, &b));
    json_put(answer, "differences", differences);
    return answer;
}

static int by_session(const void *a, const void *b) {
    const RoundRow *first = a, *second = b;
    if (first->session_id != second->session_id)
        return first->session_id < second->session_id ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

/* The set is in order of session, so a session's rounds are neighbours in it and in a group. */
static bool ends_session(const RoundSet *set, size_t at) {
    return at + 1 == set->rows.count ||
           set->rows.items[at + 1].session_id != set->rows.items[at].session_id;
}

static cJSON *departures_from(const RoundSet *set, const Group *label) {
    enum { WIN, LOSS, NO_RESULT, ABANDONED, CRASHED };
    static const char *const endings[] = {"after_win", "after_loss", "no_result", "abandoned",
                                          "crashed"};
    int64_t counts[COUNT_OF(endings)] = {0}, reached = 0, session = 0;
    for (size_t i = 0; i < label->members.count; i++) {
        const RoundRow *row = &set->rows.items[label->members.items[i]];
        reached += row->session_id != session;
        session = row->session_id;
        if (!ends_session(set, label->members.items[i])) continue;
        counts[row->status == ROUND_CRASHED     ? CRASHED
               : row->status == ROUND_ABANDONED ? ABANDONED
               : row->won == 1                  ? WIN
               : row->won == 0                  ? LOSS
                                                : NO_RESULT]++;
    }
    cJSON *json = cJSON_CreateObject();
    Tally gave_up = {reached, .mean = (double)(counts[LOSS] + counts[ABANDONED]) / (double)reached};
    json_put(json, "label", json_string(label->key));
    json_put(json, "reached", json_int(reached));
    for (size_t i = 0; i < COUNT_OF(endings); i++) json_put(json, endings[i], json_int(counts[i]));
    json_put(json, "gave_up", estimate_json(&gave_up, ESTIMATE_RATE));
    return json;
}

cJSON *view_departures(Request *request, Error *error) {
    RoundFilter filter;
    Rounds rounds = {.arena = request->arena};
    RoundSet *set = &rounds.set;
    if (!query_round_filter(request, &filter, error)) return NULL;
    filter.label = NULL;
    if (!store_round_set(request->store, request->arena, &filter, set, error)) return NULL;

    size_t kept = 0, sessions = 0;
    for (size_t i = 0; i < set->rows.count; i++)
        if (!set->rows.items[i].session_live) set->rows.items[kept++] = set->rows.items[i];
    set->rows.count = kept;
    if (kept) qsort(set->rows.items, kept, sizeof *set->rows.items, by_session);
    for (size_t i = 0; i < kept; i++) sessions += ends_session(set, i);

    Groups labels = gather(&rounds, &groupings[0]);
    cJSON *answer = cJSON_CreateObject(), *rows = cJSON_CreateArray();
    for (size_t i = 0; i < labels.count && i < MOST_LABELS; i++)
        json_push(rows, departures_from(set, &labels.items[i]));
    json_put(answer, "sessions", json_uint(sessions));
    json_put(answer, "rows", rows);
    return answer;
}
