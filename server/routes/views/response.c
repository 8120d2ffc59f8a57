/* An outcome against the value that a parameter had when each round began.
 *
 * Good players may be given harder values, by the tuner or by when they joined, so the plain means
 * can point the wrong way. What the parameter does is told from inside each cell: one player's
 * rounds on one level at one difficulty. */
#include "server/routes/views/views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/stats/within.h"
#include "schemas/named_rows.h"
#include "server/outcomes/compare.h"
#include "server/outcomes/feedback.h"

enum { MOST_BINS = 24, MOST_POINTS = 200 };

typedef struct {
    double at;        /* NaN unless the value is a number. */
    const char *text; /* The value as JSON. */
    int64_t param_set;
    uint32_t place; /* Its round's, in the set. */
} RoundPoint;

typedef struct {
    Rounds rounds;
    Outcome outcome;
    const Param *param;
    ParamKey key;
    bool by_level; /* Some goal tunes each level apart. */
    RoundPoint *points;
    size_t count, numbers; /* The numbers come first. */
    Interval slope;
    /* The mean value, and the mean outcome, of the rounds that the slope rests on. */
    double centre;
    Interval level;
} Response;

/* Numbers come first, then the other values by their text. */
static int compare_values(const RoundPoint *a, const RoundPoint *b) {
    if (isnan(a->at) != isnan(b->at)) return isnan(a->at) ? 1 : -1;
    return isnan(a->at) ? strcmp(a->text, b->text) : (a->at > b->at) - (a->at < b->at);
}

static int by_value(const void *a, const void *b) {
    const RoundPoint *first = a, *second = b;
    int order = compare_values(first, second);
    return order ? order : (first->place > second->place) - (first->place < second->place);
}

static int by_param_set(const void *a, const void *b) {
    int64_t first = ((const RoundPoint *)a)->param_set, second = ((const RoundPoint *)b)->param_set;
    return (first > second) - (first < second);
}

static bool find_cell(const Request *request, const Balance *balance, Response *response,
                      Error *error) {
    const char *text = query_needs(request, "param", error);
    size_t first, count;
    if (!text || !param_key_parse(text, &response->key, error)) return false;
    const Knob *knob = balance_cells(balance, text, &first, &count, error);
    if (!knob) return false;
    response->param = &knob->param;
    return response->key.index_count == knob->param.axis_count ||
           error_set(error, ERROR_INVALID, "%s is a table: name one cell, such as %s",
                     knob->param.name, balance_key(request->arena, knob, first));
}

/* The cell's value in a set as JSON, or "" if the set has none. */
static const char *read_cell(const Response *response, int64_t param_set, Error *error) {
    cJSON *values = store_param_set(response->rounds.store, param_set, error);
    if (!values) return NULL;
    const cJSON *cell =
        named_rows_find(response->param, json_get(values, response->key.name), &response->key);
    Text text = {0};
    if (cell) json_print(&text, cell);
    const char *kept = arena_strdup(response->rounds.arena, text_string(&text));
    text_free(&text);
    cJSON_Delete(values);
    return kept;
}

/* Makes a point of each round that has both a value and an outcome. */
static bool place_rounds(Response *response, Error *error) {
    const Rounds *rounds = &response->rounds;
    size_t count = rounds->set.rows.count;
    RoundPoint *points = response->points = arena_alloc(rounds->arena, count, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = (RoundPoint){.param_set = rounds->set.rows.items[i].param_set, .place = i};
    qsort(points, count, sizeof *points, by_param_set);

    RoundPoint read = {.text = ""};
    for (size_t i = 0; i < count; i++) {
        if (points[i].param_set != read.param_set) {
            read.param_set = points[i].param_set;
            read.text = read_cell(response, read.param_set, error);
            if (!read.text) return false;
            if (!number_parse_float(read.text, &read.at)) read.at = NAN;
        }
        read.place = points[i].place;
        if (!read.text[0] || !isfinite(response->outcome.values[read.place])) continue;
        points[response->count++] = read;
        response->numbers += !isnan(read.at);
    }
    qsort(points, response->count, sizeof *points, by_value);
    return true;
}

/* Gives {change, low, high, verdict, rounds, players}: the change is for each unit of the value. */
static cJSON *fit_slope(Response *response) {
    const Rounds *rounds = &response->rounds;
    RoundCells cells = {.rounds = rounds};
    for (const RoundPoint *at = response->points; at < response->points + response->numbers; at++)
        LIST_PUSH(rounds->arena, &cells.entries,
                  (CellEntry){at->place, at->at, .row = &rounds->set.rows.items[at->place]});
    cells_arrange(&cells);

    Within within = {0};
    Group used = {0};
    Stratum all = {0};
    for (size_t first = 0, end; first < cells.entries.count; first = end) {
        Stratum cell = {0};
        end = cells_end(&cells, first);
        const CellEntry *entries = cells.entries.items;
        for (size_t i = first; i < end; i++)
            stratum_add(&cell, entries[i].x, response->outcome.values[entries[i].place]);
        within_add(&within, cell);
        for (size_t i = first; cell.xx > 0 && i < end; i++) {
            stratum_add(&all, entries[i].x, response->outcome.values[entries[i].place]);
            LIST_PUSH(rounds->arena, &used.members, entries[i].place);
        }
    }
    response->slope = within_slope(&within, ESTIMATE_RISK);
    cells_allow_for_sessions(&cells, &response->outcome, ESTIMATE_RISK, &response->slope);
    double bend = feedback_bend(&cells, &response->outcome, response->key.name, response->by_level);
    response->slope.low -= bend;
    response->slope.high += bend;
    response->centre = all.x;
    response->level = estimate_interval(&(Tally){all.n, all.y, all.yy}, response->outcome.kind);
    if (within.n < 2 * FEWEST_TO_COMPARE) response->slope.low = response->slope.high = NAN;
    cJSON *json = interval_json("change", response->slope);
    json_put(json, "verdict",
             json_string(!within.strata               ? "not_comparable"
                         : isnan(response->slope.low) ? "too_few"
                                                      : estimate_verdict(response->slope)));
    json_put(json, "rounds", json_int(within.n));
    json_put(json, "players", json_uint(rounds_players(rounds, &used)));
    return json;
}

static double possible(const Response *response, double value) {
    EstimateKind kind = response->outcome.kind;
    return kind == ESTIMATE_MEAN ? value
                                 : fmin(fmax(value, 0), kind == ESTIMATE_RATE ? 1 : INFINITY);
}

/* Where the slope puts the outcome at a value. The errors of the slope and the level add up. */
static cJSON *fitted_json(const Response *response, double value, size_t count) {
    Interval slope = response->slope, level = response->level;
    if (isnan(slope.low) || isnan(value)) return cJSON_CreateNull();
    double far = value - response->centre, mean = level.value + far * slope.value;
    double one = far * (slope.low - slope.value), other = far * (slope.high - slope.value);
    double low = mean - hypot(fmin(one, other), level.value - level.low);
    double high = mean + hypot(fmax(one, other), level.high - level.value);
    cJSON *json =
        interval_json("mean", (Interval){possible(response, mean), possible(response, low),
                                         possible(response, high)});
    json_put(json, "n", json_uint(count));
    return json;
}

static cJSON *value_of(const RoundPoint *point) {
    return json_parse(point->text, strlen(point->text), NULL);
}

/* A group's rank is its mean value. */
static Group group_of(const Response *response, size_t first, size_t end) {
    Group group = {0};
    Tally values = {0};
    for (size_t i = first; i < end; i++) {
        LIST_PUSH(response->rounds.arena, &group.members, response->points[i].place);
        tally_add(&values, response->points[i].at);
    }
    group.rank = values.n ? values.mean : NAN;
    return group;
}

static cJSON *point_json(const Response *response, const Group *group, size_t first) {
    const RoundPoint *low = &response->points[first], *high = low + group->members.count - 1;
    Pool pool = rounds_pool(&response->rounds, group, &response->outcome);
    return JSON_OBJECT(
        {"value", compare_values(low, high) ? json_float(group->rank) : value_of(low)},
        {"from", value_of(low)}, {"to", value_of(high)}, {"players", json_int(pool.players)},
        {"estimate", pool_json(&pool, response->outcome.kind)},
        {"fitted", fitted_json(response, group->rank, group->members.count)});
}

static bool same_value(const Response *response, size_t at) {
    return compare_values(&response->points[at - 1], &response->points[at]) == 0;
}

/* A group for each value, or past MOST_BINS numbers, for each of that many runs of them. */
static Groups bin_points(const Response *response) {
    size_t distinct = 0, numbers = response->numbers;
    for (size_t i = 0; i < numbers; i++) distinct += i == 0 || !same_value(response, i);
    size_t least = distinct > MOST_BINS ? (numbers + MOST_BINS - 1) / MOST_BINS : 1;
    Groups groups = {0};
    for (size_t first = 0, end; first < response->count; first = end) {
        end = first + 1;
        while (end < response->count &&
               (same_value(response, end) || (end < numbers && end - first < least)))
            end++;
        LIST_PUSH(response->rounds.arena, &groups, group_of(response, first, end));
    }
    return groups;
}

/* Choices have no slope, so each is set against the one that was played most. */
static cJSON *versus_json(const Response *response, const Groups *groups, const Group *usual,
                          const Group *group) {
    if (response->numbers || group == usual) return cJSON_CreateNull();
    RoundCells cells = cells_of_sides(&response->rounds, usual, group);
    Difference difference =
        compare_outcome(&cells, &response->outcome, ESTIMATE_RISK / (double)(groups->count - 1));
    return difference_json(&difference);
}

static int64_t count_tuned(const Response *response) {
    const Rounds *rounds = &response->rounds;
    int64_t count = 0;
    for (const RoundPoint *at = response->points; at < response->points + response->count; at++)
        count += feedback_chose(rounds, &rounds->set.rows.items[at->place], response->key.name);
    return count;
}

cJSON *view_response(Request *request, Error *error) {
    Response response = {0};
    RoundFilter filter;
    Goals goals;
    const char *outcome = query_needs(request, "outcome", error);
    if (!outcome || !query_rounds(request, &filter, &response.rounds, error) ||
        !rounds_outcome(&response.rounds, outcome, &response.outcome, error) ||
        !goals_of_build(request->store, request->arena, filter.game_id, filter.build_id, &goals,
                        error) ||
        !find_cell(request, goals.balance, &response, error) || !place_rounds(&response, error))
        return NULL;

    for (size_t i = 0; i < goals.list.count; i++)
        response.by_level |= goals.list.items[i].goal.scope == GOAL_PER_LABEL;
    cJSON *answer = api_wrap("slope", fit_slope(&response)), *points = cJSON_CreateArray();
    Groups groups = bin_points(&response);
    json_put(answer, "total", json_uint(groups.count));
    if (groups.count > MOST_POINTS) groups.count = MOST_POINTS;
    const Group *usual = groups.items;
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i].members.count > usual->members.count) usual = &groups.items[i];
    for (size_t i = 0, first = 0; i < groups.count; first += groups.items[i++].members.count) {
        cJSON *point = point_json(&response, &groups.items[i], first);
        json_put(point, "versus", versus_json(&response, &groups, usual, &groups.items[i]));
        json_push(points, point);
    }
    json_put(answer, "points", points);
    json_put(answer, "tuned", json_int(count_tuned(&response)));
    return answer;
}
