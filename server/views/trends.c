/* One outcome along an axis: over time, or against a parameter. */
#include "server/views/views.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/stats/estimate.h"
#include "server/values/balance.h"

enum { MOST_SLICES = 100, MOST_MARKS = 40, SHORTEST_SLICE = 10, MOST_BINS = 24, MOST_WORDS = 200 };

/* A round's place on the axis, and its outcome. */
typedef struct {
    double at, outcome;
    const char *text; /* The parameter's value as JSON. `at` is NaN unless that is a number. */
    const RoundRow *round;
} Point;

typedef struct {
    RoundFilter filter;
    EstimateKind kind;
    Point *points;
    size_t count;
} Trend;

static bool load_trend(const Request *request, Trend *out, Error *error) {
    RoundSet set;
    const char *outcome = query_needs(request, "outcome", error);
    if (!outcome || !query_round_filter(request, &out->filter, error) ||
        !store_round_set(request->store, request->arena, &out->filter, &set, error))
        return false;
    const double *values = query_outcome(request, out->filter.game_id, &set, outcome, error);
    if (!values) return false;

    out->kind = strcmp(outcome, "win_rate") == 0 ? ESTIMATE_RATE : ESTIMATE_MEAN;
    out->count = set.rows.count;
    out->points = arena_alloc(request->arena, out->count, sizeof *out->points);
    for (size_t i = 0; i < out->count; i++)
        out->points[i] =
            (Point){(double)set.rows.items[i].started, values[i], "", &set.rows.items[i]};
    return true;
}

/* Numbers come first, then the other values by their text. */
static int compare_places(const Point *a, const Point *b) {
    if (isnan(a->at) != isnan(b->at)) return isnan(a->at) ? 1 : -1;
    return isnan(a->at) ? strcmp(a->text, b->text) : (a->at > b->at) - (a->at < b->at);
}

static int by_place(const void *a, const void *b) {
    const Point *first = a, *second = b;
    int order = compare_places(first, second);
    return order ? order : (first->round > second->round) - (first->round < second->round);
}

static cJSON *estimate_of(const Trend *trend, size_t first, size_t end) {
    Tally tally = {0};
    for (size_t i = first; i < end; i++) tally_add(&tally, trend->points[i].outcome);
    return estimate_json(&tally, trend->kind);
}

/* A revision is marked at the first round that began with it, unless a later one came before.
 * Gives the newest marks, and sets `marked` for their rounds. */
static cJSON *find_marks(Arena *arena, const Trend *trend, bool *marked) {
    LIST(size_t) firsts = {0};
    for (size_t i = 0, newest = 0; i < trend->count; i++) {
        if (i > 0 && trend->points[i].round->revision <= trend->points[newest].round->revision)
            continue;
        newest = i;
        LIST_PUSH(arena, &firsts, i);
    }
    cJSON *marks = cJSON_CreateArray();
    for (size_t i = firsts.count > MOST_MARKS ? firsts.count - MOST_MARKS : 0; i < firsts.count;
         i++) {
        size_t at = firsts.items[i];
        cJSON *mark = cJSON_CreateObject();
        json_put(mark, "revision", json_int(trend->points[at].round->revision));
        json_put(mark, "round", json_uint(at + 1));
        json_push(marks, mark);
        marked[at] = true;
    }
    return marks;
}

cJSON *view_timeline(Request *request, Error *error) {
    Trend trend;
    if (!load_trend(request, &trend, error)) return NULL;
    qsort(trend.points, trend.count, sizeof *trend.points, by_place);

    bool *marked = arena_alloc(request->arena, trend.count + 1, sizeof *marked);
    cJSON *answer = cJSON_CreateObject(), *slices = cJSON_CreateArray();
    json_put(answer, "marks", find_marks(request->arena, &trend, marked));
    marked[trend.count] = true;

    /* Each stretch between marks is cut evenly. A slice grows as the root of the rounds, so that
     * more rounds give both more slices and tighter intervals. */
    size_t length = trend.count / (MOST_SLICES - MOST_MARKS - 1) + 1;
    length = (size_t)fmax((double)length, 1.5 * sqrt((double)trend.count));
    if (length < SHORTEST_SLICE) length = SHORTEST_SLICE;
    for (size_t start = 0, stop = 1; start < trend.count; start = stop++) {
        while (!marked[stop]) stop++;
        size_t span = stop - start, parts = span > length ? span / length : 1;
        for (size_t part = 0; part < parts; part++) {
            size_t first = start + span * part / parts, end = start + span * (part + 1) / parts;
            cJSON *slice = cJSON_CreateObject();
            json_put(slice, "first", json_uint(first + 1));
            json_put(slice, "last", json_uint(end));
            json_put(slice, "from", json_int(trend.points[first].round->started));
            json_put(slice, "to", json_int(trend.points[end - 1].round->started));
            json_put(slice, "estimate", estimate_of(&trend, first, end));
            json_push(slices, slice);
        }
    }
    json_put(answer, "slices", slices);
    return answer;
}

/* Splits a key into a name, and the path to its cell in a stored table, which counts from 0. */
static const char *find_cell(const Request *request, const Trend *trend, const char *text,
                             ParamKey *key, Error *error) {
    Balance balance;
    size_t first, count;
    if (!param_key_parse(text, key, error) ||
        !balance_load(request->store, request->arena, trend->filter.game_id, trend->filter.build_id,
                      REVISION_LATEST, &balance, error))
        return NULL;
    const Knob *knob = balance_cells(&balance, text, &first, &count, error);
    if (!knob) return NULL;
    if (key->index_count < knob->param.axis_count) {
        error_set(error, ERROR_INVALID, "%s is a table: name one cell, such as %s", key->name,
                  balance_key(request->arena, knob, first));
        return NULL;
    }
    const char *path = "";
    for (int i = 0; i < key->index_count; i++)
        path = arena_printf(request->arena, "%s[%" PRId64 "]", path,
                            key->indexes[i] - knob->param.axes[i].from);
    return path;
}

static int by_param_set(const void *a, const void *b) {
    int64_t first = ((const Point *)a)->round->param_set,
            second = ((const Point *)b)->round->param_set;
    return (first > second) - (first < second);
}

/* Moves each point to its parameter's value, and drops those that lack a value or an outcome. */
static bool place_by_param(const Request *request, Trend *trend, Error *error) {
    ParamKey key;
    const char *name = query_needs(request, "param", error);
    const char *path = name ? find_cell(request, trend, name, &key, error) : NULL;
    if (!path) return false;

    qsort(trend->points, trend->count, sizeof *trend->points, by_param_set);
    size_t kept = 0;
    int64_t param_set = 0;
    const char *text = "";
    double at = NAN;
    for (size_t i = 0; i < trend->count; i++) {
        Point point = trend->points[i];
        if (point.round->param_set != param_set) {
            param_set = point.round->param_set;
            text =
                store_param_value(request->store, request->arena, param_set, key.name, path, error);
            if (!text) return false;
            if (!number_parse_float(text, &at)) at = NAN;
        }
        if (text[0] && isfinite(point.outcome))
            trend->points[kept++] = (Point){at, point.outcome, text, point.round};
    }
    trend->count = kept;
    qsort(trend->points, kept, sizeof *trend->points, by_place);
    return true;
}

static bool same_place(const Trend *trend, size_t at) {
    return compare_places(&trend->points[at - 1], &trend->points[at]) == 0;
}

static cJSON *value_of(const Point *point) {
    return json_parse(point->text, strlen(point->text), NULL);
}

static cJSON *response_point(const Trend *trend, size_t first, size_t end) {
    const Point *low = &trend->points[first], *high = &trend->points[end - 1];
    Tally places = {0};
    for (size_t i = first; i < end; i++) tally_add(&places, trend->points[i].at);
    cJSON *json = cJSON_CreateObject();
    json_put(json, "value", compare_places(low, high) ? json_float(places.mean) : value_of(low));
    json_put(json, "from", value_of(low));
    json_put(json, "to", value_of(high));
    json_put(json, "estimate", estimate_of(trend, first, end));
    return json;
}

cJSON *view_response(Request *request, Error *error) {
    Trend trend;
    if (!load_trend(request, &trend, error) || !place_by_param(request, &trend, error)) return NULL;

    size_t numbers = 0, distinct = 0;
    for (; numbers < trend.count && !isnan(trend.points[numbers].at); numbers++)
        distinct += numbers == 0 || !same_place(&trend, numbers);
    size_t least = distinct > MOST_BINS ? (numbers + MOST_BINS - 1) / MOST_BINS : 1;

    cJSON *answer = cJSON_CreateObject(), *points = cJSON_CreateArray();
    for (size_t first = 0, end, made = 0; first < trend.count && made < MOST_WORDS; first = end) {
        end = first + 1;
        while (end < trend.count &&
               (same_place(&trend, end) || (end < numbers && end - first < least)))
            end++;
        made += json_push(points, response_point(&trend, first, end));
    }
    json_put(answer, "points", points);
    return answer;
}
