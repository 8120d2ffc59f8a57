/* Rounds gathered into groups, and two revisions side by side. */
#include "server/routes/views/views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/outcomes/compare.h"
#include "server/store/views/census.h"

static int by_key_falling(const void *a, const void *b) { return group_order(b, a); }

static const struct {
    const char *name;
    int (*order)(const void *a, const void *b);
} groupings[] = {
    [BY_LABEL] = {"label", group_order},
    [BY_DIFFICULTY] = {"difficulty", group_most_played},
    [BY_PLAYER] = {"player", group_most_played},
    [BY_REVISION] = {"revision", by_key_falling},
};

/* Of two that tie, the one with more rounds says more. */
static int by_rank(const void *a, const void *b) {
    double first = ((const Group *)a)->rank, second = ((const Group *)b)->rank;
    if (isnan(first) != isnan(second)) return isnan(first) ? 1 : -1;
    return first < second ? -1 : first > second ? 1 : group_most_played(a, b);
}

/* `column` is rounds, players or an outcome. */
static double rank_of(const Rounds *rounds, const Group *group, const char *column) {
    if (strcmp(column, "rounds") == 0) return (double)group->members.count;
    if (strcmp(column, "players") == 0) return (double)rounds_players(rounds, group);
    for (size_t i = 0; i < rounds->outcomes.count; i++) {
        if (strcmp(column, rounds->outcomes.items[i].name) != 0) continue;
        Pool pool = rounds_pool(rounds, group, &rounds->outcomes.items[i]);
        if (pool.players > 0) return pool.rounds.mean;
    }
    return NAN;
}

static void sort_groups(const Rounds *rounds, Groups groups, Paging paging) {
    if (strcmp(paging.sort, "key") == 0) {
        LIST_SORT(groups, paging.falling ? by_key_falling : group_order);
        return;
    }
    for (size_t i = 0; i < groups.count; i++)
        groups.items[i].rank =
            rank_of(rounds, &groups.items[i], paging.sort) * (paging.falling ? -1 : 1);
    LIST_SORT(groups, by_rank);
}

cJSON *view_facets(Request *request, Error *error) {
    Game game;
    Audience audience;
    bool played[AUDIENCE_COUNT];
    if (!request_game(request, &game, error) ||
        !request_audience(request, game.id, &audience, error) ||
        !store_audiences(request->store, game.id, played, error))
        return NULL;
    cJSON *facets = store_facets(request->store, game.id, audience_name(audience), error);
    cJSON *audiences = cJSON_CreateArray();
    for (Audience each = 0; each < AUDIENCE_COUNT; each++)
        if (played[each]) json_push(audiences, json_string(audience_name(each)));
    json_put(facets, "audiences", audiences);
    json_put(facets, "audience", json_string(audience_name(audience)));
    return facets;
}

cJSON *view_groups(Request *request, Error *error) {
    Grouping by = 0;
    while (by < COUNT_OF(groupings) &&
           strcmp(groupings[by].name, request_text(request, "by", "")) != 0)
        by++;
    if (by == COUNT_OF(groupings))
        return api_refuse(error, "'by' is label, difficulty, player or revision");
    RoundFilter filter;
    Paging paging;
    Rounds rounds;
    if (!query_paging(request, &paging, error) || !query_rounds(request, &filter, &rounds, error) ||
        !rounds_add_metrics(&rounds, error))
        return NULL;

    Group all = rounds_of(&rounds, 0, REVISION_ANY);
    Groups groups = rounds_gather(&rounds, &all, by);
    if (paging.sort)
        sort_groups(&rounds, groups, paging);
    else
        LIST_SORT(groups, groupings[by].order);
    cJSON *rows = cJSON_CreateArray();
    for (int64_t i = paging.offset; i < paging.offset + paging.limit; i++) {
        if ((size_t)i >= groups.count) break;
        json_push(rows, rounds_summary_json(&rounds, &groups.items[i]));
    }
    return JSON_OBJECT({"audience", json_string(filter.audience)},
                       {"total", json_uint(groups.count)}, {"rows", rows},
                       {"all", rounds_summary_json(&rounds, &all)});
}

/* The lead outcome is judged by itself. The others share one risk, or with many metrics one of them
 * would always seem to have changed. */
static cJSON *differences_json(const RoundCells *cells, const Outcome *lead,
                               const Difference *of_lead, const cJSON *answer) {
    const Rounds *rounds = cells->rounds;
    const cJSON *in_a = json_get(json_get(answer, "a"), "outcomes");
    const cJSON *in_b = json_get(json_get(answer, "b"), "outcomes");
    LIST(const Outcome *) shown = {0};
    for (const Outcome *at = rounds->outcomes.items; at < LIST_END(&rounds->outcomes); at++)
        if (json_get(in_a, at->name) || json_get(in_b, at->name))
            LIST_PUSH(rounds->arena, &shown, at);

    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < shown.count; i++) {
        Difference difference =
            shown.items[i] == lead
                ? *of_lead
                : compare_outcome(cells, shown.items[i], ESTIMATE_RISK / (double)(shown.count - 1));
        json_put(json, shown.items[i]->name, difference_json(&difference));
    }
    return json;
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
    if (!rounds_load(request->store, request->arena, &filter, &rounds, error) ||
        !rounds_add_metrics(&rounds, error))
        return NULL;

    Group a = rounds_of(&rounds, 0, from), b = rounds_of(&rounds, 0, to);
    RoundCells cells = cells_of_sides(&rounds, &a, &b);
    const Outcome *lead = compare_lead(&cells);
    Difference difference = compare_outcome(&cells, lead, ESTIMATE_RISK);
    cJSON *answer = api_wrap("ran_with", ran_with_json(&cells, &difference, error));
    if (!answer) return NULL;
    json_put(answer, "audience", json_string(filter.audience));
    json_put(answer, "a", rounds_summary_json(&rounds, &a));
    json_put(answer, "b", rounds_summary_json(&rounds, &b));
    json_put(answer, "lead", json_string(lead->name));
    json_put(answer, "differences", differences_json(&cells, lead, &difference, answer));
    json_put(answer, "players", compare_players_json(&cells, lead, &difference));
    return answer;
}
