/* Lists the goals and cohorts that lie over the designer's values, with what they set. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "server/tuner/cohorts.h"
#include "server/tuner/force.h"
#include "server/tuner/memory.h"

static cJSON *add_entry(cJSON *list, const char *key, const char *source, Arena *arena) {
    cJSON *entry =
        JSON_OBJECT({"param", json_string(arena_copy(arena, key, param_name_length(key)))},
                    {"key", json_string(key)}, {"source", json_string(source)});
    return json_push(list, entry) ? entry : NULL;
}

static void add_cohorts(Arena *arena, const Split *split, cJSON *list) {
    const cJSON *cohort, *value;
    cJSON_ArrayForEach(cohort, split->cohorts) {
        const char *name = json_get_string(cohort, "name", "");
        cJSON_ArrayForEach(value, json_get(cohort, "values")) {
            Text *text = arena_text(arena);
            text_printf(text, "the cohort '%s' of the split '%s' has %s = ", name, split->name,
                        value->string);
            json_print(text, value);
            cJSON *entry = add_entry(list, value->string, "cohort", arena);
            json_put(entry, "cohort", json_string(name));
            json_put(entry, "active", cJSON_CreateTrue());
            json_put(entry, "text", json_string(text_string(text)));
        }
    }
}

/* Adds "0.5 to 1.1 for people on Easy", if the tuner has chosen anything there. */
static void add_range(const LeverPath *path, size_t lever, const Placements *placements,
                      Audience audience, const char *difficulty, Text *out) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < placements->count; i++) {
        if (!text_equal_folded(placements->items[i].difficulty, difficulty)) continue;
        double value = lever_value(&path->levers[lever], placements->items[i].place.shares[lever]);
        low = fmin(low, value);
        high = fmax(high, value);
    }
    if (low > high) return;
    char digits[NUMBER_TEXT_SIZE];
    text_printf(out, "%s%s", out->length ? ", " : "", number_format(low, digits));
    if (high > low) text_printf(out, " to %s", number_format(high, digits));
    text_printf(out, " for %s on %s", audience_name(audience), difficulty);
}

static void add_lever(Arena *arena, const Balance *balance, const Layer *only, const Tuning *tuning,
                      size_t lever, const Placements placements[AUDIENCE_COUNT], cJSON *list) {
    Text *ranges = arena_text(arena);
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++)
        for (size_t i = 1; i < balance->layers.count; i++)
            if (!only || only == &balance->layers.items[i])
                add_range(&tuning->path, lever, &placements[audience], audience,
                          balance->layers.items[i].difficulty, ranges);
    bool paused = tuning->mode == TUNER_PAUSED;
    if (paused && !ranges->length) return;
    const char *goal = tuning->goal.name;
    const char *text =
        ranges->length
            ? arena_printf(arena, "the tuner %s %s (goal '%s')", paused ? "is paused at" : "sets",
                           text_string(ranges), goal)
            : arena_printf(arena, "the tuner will set it once a round is played (goal '%s')", goal);
    cJSON *entry = add_entry(list, tuning->path.levers[lever].param->name, "tuner", arena);
    json_put(entry, "goal", json_string(goal));
    json_put(entry, "per", json_string(goal_scope_name(tuning->goal.scope)));
    json_put(entry, "chosen", json_string(text_string(ranges)));
    json_put(entry, "active", cJSON_CreateBool(ranges->length > 0));
    json_put(entry, "text", json_string(text));
}

static bool add_goal(Store *store, Arena *arena, const Balance *balance, const Layer *only,
                     const Tuning *tuning, cJSON *list, Error *error) {
    Placements placements[AUDIENCE_COUNT] = {0};
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++)
        if (!memory_placements(store, arena,
                               &(MemberKey){balance->game_id, tuning, .audience = audience},
                               INT32_MAX, &placements[audience], error))
            return false;
    for (size_t i = 0; i < tuning->path.count; i++)
        if (tuning->path.levers[i].free)
            add_lever(arena, balance, only, tuning, i, placements, list);
    return true;
}

cJSON *force_stronger(Store *store, Arena *arena, const Goals *goals, const Layer *only,
                      Error *error) {
    Split split;
    if (!cohorts_in_force(store, arena, goals->balance, &split, error)) return NULL;
    cJSON *list = cJSON_CreateArray();
    add_cohorts(arena, &split, list);
    bool ok = true;
    for (size_t i = 0; ok && i < goals->list.count; i++)
        if (tuning_sends(&goals->list.items[i]))
            ok = add_goal(store, arena, goals->balance, only, &goals->list.items[i], list, error);
    return json_if(ok, list);
}
