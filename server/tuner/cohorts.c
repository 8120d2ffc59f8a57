#include "server/tuner/cohorts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/hash.h"
#include "server/push/advice.h"

enum { MAX_NAME = 63, MAX_VALUES = 256 };
/* The message that a game is sent has this much room beside the overrides. */
enum { MAX_VALUES_SIZE = 512 << 10 };

/* Between 0 and 1. FNV alone leaves names that differ in their last letter too much alike. */
static double draw(const char *split, const char *cohort, const char *player) {
    uint64_t hash = hash_string(hash_string(hash_string(HASH_START, split), cohort), player);
    for (int i = 0; i < 2; i++) hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return ((double)(hash >> 12) + 0.5) / 0x1p52;
}

/* Each cohort draws a waiting time, shorter for a greater share, and the first takes the player. */
const cJSON *cohorts_assign(const Split *split, const char *player) {
    const cJSON *cohort, *first = NULL;
    double soonest = INFINITY;
    cJSON_ArrayForEach(cohort, split->cohorts) {
        double wait = -log(draw(split->name, json_get_string(cohort, "name", ""), player)) /
                      json_get_float(cohort, "share", 1);
        if (wait >= soonest) continue;
        soonest = wait;
        first = cohort;
    }
    return first;
}

static bool read_name(const cJSON *json, const char *what, const char **out, Error *error) {
    *out = json_get_string(json, "name", "");
    return (**out && strlen(*out) <= MAX_NAME) ||
           error_set(error, ERROR_INVALID, "%s needs a name of 1 to %d bytes", what, MAX_NAME);
}

/* Text is read as a person would type it, so "0.5" does for a number and "[1, 2]" for a row. */
static cJSON *read_value(const Balance *balance, const cJSON *given, Error *error) {
    size_t first, count;
    const Knob *knob = balance_cells(balance, given->string, &first, &count, error);
    if (!knob) return NULL;
    Value value;
    const char *text = cJSON_GetStringValue(given);
    bool is_row = text && *text == '[' && knob->param.axis_count;
    if (text && !is_row)
        return param_from_text(&knob->param, text, &value, error)
                   ? param_to_json(&knob->param, value)
                   : NULL;
    ParamKey key;
    cJSON *json = is_row ? json_parse(text, strlen(text), error) : cJSON_Duplicate(given, true);
    bool fits = json && param_key_parse(given->string, &key, error) &&
                param_slice_from_json(&knob->param, key.index_count, json, NULL, error);
    return json_if(fits, json);
}

static bool read_values(const Balance *balance, const cJSON *given, cJSON *out, Error *error) {
    if (given && !cJSON_IsObject(given))
        return error_set(error, ERROR_INVALID, "'values' is an object, by parameter");
    if (cJSON_GetArraySize(given) > MAX_VALUES)
        return error_set(error, ERROR_LIMIT, "it sets more than %d values", MAX_VALUES);
    const cJSON *item;
    cJSON_ArrayForEach(item, given) {
        cJSON *value = read_value(balance, item, error);
        if (!value) return false;
        json_put(out, item->string, value);
    }
    Text text = {0};
    json_print(&text, out);
    size_t size = text.length;
    text_free(&text);
    return size <= MAX_VALUES_SIZE ||
           error_set(error, ERROR_LIMIT, "its values take more than %d KiB", MAX_VALUES_SIZE >> 10);
}

static bool read_cohort(const Balance *balance, const cJSON *given, cJSON *cohorts, Error *error) {
    const char *name;
    const cJSON *other;
    if (!read_name(given, "each cohort", &name, error)) return false;
    cJSON_ArrayForEach(other, cohorts) {
        if (!strcasecmp(json_get_string(other, "name", ""), name))
            return error_set(error, ERROR_INVALID, "two cohorts are named '%s'", name);
    }
    double share = json_get(given, "share") ? json_get_float(given, "share", NAN) : 1;
    if (!(share >= 1e-6 && share <= 1e6))
        return error_set(error, ERROR_INVALID,
                         "cohort '%s': a share is a number above 0, and at most a million", name);
    cJSON *cohort = cJSON_CreateObject();
    if (!json_push(cohorts, cohort)) return error_no_memory(error);
    json_put(cohort, "name", json_string(name));
    json_put(cohort, "share", json_float(share));
    int64_t revision = json_get_int(given, "advice", -1);
    if (json_get(given, "advice") && (revision < 0 || revision > balance->revision))
        return error_set(error, ERROR_INVALID,
                         "cohort '%s': 'advice' is the number of a revision, from 0 to %" PRId64,
                         name, balance->revision);
    if (revision >= 0) json_put(cohort, "advice", json_int(revision));
    return read_values(balance, json_get(given, "values"),
                       cJSON_AddObjectToObject(cohort, "values"), error) ||
           error_prefix(error, "cohort '%s'", name);
}

bool cohorts_read(Arena *arena, const Balance *balance, const cJSON *body, Split *out,
                  Error *error) {
    cJSON *cohorts = json_keep(arena, cJSON_CreateArray());
    *out = (Split){.cohorts = cohorts};
    if (!read_name(body, "a split", &out->name, error)) return false;
    const cJSON *given = json_get(body, "cohorts"), *cohort;
    int count = cJSON_IsArray(given) ? cJSON_GetArraySize(given) : 0;
    if (count < 2 || count > COHORTS_MAX)
        return error_set(error, ERROR_INVALID, "a split needs a list of 2 to %d cohorts",
                         COHORTS_MAX);
    cJSON_ArrayForEach(cohort, given) {
        if (!read_cohort(balance, cohort, cohorts, error)) return false;
    }
    return true;
}

bool cohorts_set(const Split *split, const char *param) {
    const cJSON *cohort;
    cJSON_ArrayForEach(cohort, split->cohorts) {
        if (json_get(json_get(cohort, "values"), param)) return true;
    }
    return false;
}

/* Sets `*why` if the build cannot take the cohort's advice, or one of its values. */
static bool find_misfit(Store *store, Arena *arena, const Balance *balance, const cJSON *cohort,
                        const char **why, Error *error) {
    const CompiledAdvice *advice =
        advice_of_revision(store, balance, json_get_int(cohort, "advice", 0), error);
    if (!advice) return false;
    *why = advice->notice;
    const cJSON *item;
    cJSON_ArrayForEach(item, json_get(cohort, "values")) {
        Error refusal;
        cJSON *value = read_value(balance, item, &refusal);
        if (!value) *why = arena_strdup(arena, refusal.message);
        cJSON_Delete(value);
    }
    return true;
}

bool cohorts_running(Store *store, Arena *arena, const Balance *balance, Split *out,
                     const char **obstacle, Error *error) {
    *obstacle = NULL;
    if (!store_split(store, arena, balance->game_id, SPLIT_RUNNING, out, error)) return false;
    const cJSON *cohort;
    cJSON_ArrayForEach(cohort, out->cohorts) {
        const char *why;
        if (!find_misfit(store, arena, balance, cohort, &why, error)) return false;
        if (!why) continue;
        *obstacle = arena_printf(arena,
                                 "the split '%s' is disabled, and no one gets its values, since "
                                 "the cohort '%s' does not fit the game as it is now: %s",
                                 out->name, json_get_string(cohort, "name", ""), why);
        break;
    }
    return true;
}

bool cohorts_in_force(Store *store, Arena *arena, const Balance *balance, Split *out,
                      Error *error) {
    const char *obstacle;
    if (!cohorts_running(store, arena, balance, out, &obstacle, error)) return false;
    if (obstacle) *out = (Split){0};
    return true;
}

bool cohorts_add_layer(Store *store, Arena *arena, const Balance *balance, const char *player,
                       cJSON *message, Error *error) {
    Split split;
    if (!cohorts_in_force(store, arena, balance, &split, error)) return false;
    const cJSON *cohort = cohorts_assign(&split, player);
    if (!cohort) return true;
    if (json_get(cohort, "advice") &&
        !advice_put(store, balance, json_get_int(cohort, "advice", 0), message, error))
        return false;
    cJSON *layer = cJSON_CreateObject();
    json_put(layer, "source", json_string("cohort"));
    json_put(layer, "values", cJSON_Duplicate(json_get(cohort, "values"), true));
    return (json_push(json_get(message, "layers"), layer) &&
            json_put(message, "split", json_int(split.created)) &&
            json_put(message, "cohort", json_string(json_get_string(cohort, "name", "")))) ||
           error_no_memory(error);
}

static bool overlaps(const Balance *balance, const char *key, const cJSON *changes) {
    size_t first, count, other_first, other_count;
    const Knob *knob = balance_cells(balance, key, &first, &count, NULL);
    const cJSON *change;
    cJSON_ArrayForEach(change, changes) {
        const char *other = json_get_string(change, "key", "");
        if (knob && balance_cells(balance, other, &other_first, &other_count, NULL) == knob &&
            other_first < first + count && first < other_first + other_count)
            return true;
    }
    return false;
}

bool cohorts_warn(Store *store, Arena *arena, const Balance *balance, const cJSON *changes,
                  cJSON *warnings, Error *error) {
    Split split;
    const char *obstacle;
    if (!cohorts_running(store, arena, balance, &split, &obstacle, error)) return false;
    if (obstacle) return json_push(warnings, json_string(obstacle)) || error_no_memory(error);
    const cJSON *cohort, *item;
    cJSON_ArrayForEach(cohort, split.cohorts) {
        if (json_get(cohort, "advice") && json_get_bool(changes->child, "text", false))
            notices_add(
                warnings,
                "the cohort '%s' has its own advice, which hides this edit from its players",
                json_get_string(cohort, "name", ""));
        cJSON_ArrayForEach(item, json_get(cohort, "values")) {
            if (!overlaps(balance, item->string, changes)) continue;
            notices_add(warnings,
                        "the cohort '%s' sets its own %s, which hides this edit from its players",
                        json_get_string(cohort, "name", ""), item->string);
        }
    }
    return true;
}
