#include "agent/values/layers.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/settings.h"
#include "base/suggest.h"

typedef struct Assignment {
    ParamKey key;
    const char *value;
    bool taken, refused;
    struct Assignment *next;
} Assignment;

static char *assignment_text;
static Assignment *assignments;

static bool read_assignment(char *text, Assignment *out, Error *error) {
    char *equals = strchr(text, '=');
    if (!equals) return error_set(error, ERROR_INVALID, "expected NAME=VALUE, not '%s'", text);
    *equals = '\0';
    out->value = settings_trim(equals + 1);
    return param_key_parse(settings_trim(text), &out->key, error);
}

/* Cuts off the text up to a comma that is not in the name of a row. */
static char *next_assignment(char **rest) {
    char *start = *rest, *key_end = start + strcspn(start, "[=,");
    while (*key_end == '[' && strchr(key_end, ']')) key_end = strchr(key_end, ']') + 1;
    *rest = key_end;
    strsep(rest, ",");
    return start;
}

void layers_start(const char *text) {
    assignment_text = text ? strdup(text) : NULL;
    Assignment **end = &assignments;
    for (char *rest = assignment_text; rest;) {
        char *one = settings_trim(next_assignment(&rest));
        Assignment read = {0};
        Error error;
        if (!*one) continue;
        if (!read_assignment(one, &read, &error)) {
            agent_warn("GAMESPECT_SET: %s", error.message);
        } else if ((*end = malloc(sizeof read))) {
            **end = read;
            end = &(*end)->next;
        }
    }
}

void layers_name_unknown(void) {
    for (const Assignment *one = assignments; one; one = one->next) {
        if (one->taken) continue;
        Suggestion suggestion = {.typed = one->key.name};
        for (const Slot *slot = params_slots(); slot; slot = slot->next)
            suggest_consider(&suggestion, slot->param.name);
        if (suggestion.best)
            agent_warn("GAMESPECT_SET: there is no parameter '%s'; did you mean %s?", one->key.name,
                       suggestion.best);
        else
            agent_warn("GAMESPECT_SET: there is no parameter '%s'", one->key.name);
    }
}

static void apply_assignments(const Param *param, Value *cells) {
    for (Assignment *one = assignments; one; one = one->next) {
        if (one->refused || strcmp(one->key.name, param->name) != 0) continue;
        one->taken = true;
        size_t first, count;
        Value value;
        Error error;
        if (param_key_cells(param, &one->key, &first, &count, &error) &&
            param_from_text(param, one->value, &value, &error)) {
            while (count--) cells[first + count] = value;
        } else {
            one->refused = true;
            agent_warn("GAMESPECT_SET: %s", error.message);
        }
    }
}

/* Applies an object of keys and values: the whole table first, then rows, then cells. */
static void apply_values(const Param *param, const cJSON *values, Value *cells) {
    size_t length = strlen(param->name), first, count;
    for (int depth = 0; depth <= param->axis_count && cJSON_IsObject(values); depth++) {
        const cJSON *value;
        cJSON_ArrayForEach(value, values) {
            ParamKey key;
            if (strncmp(value->string, param->name, length) == 0 &&
                param_key_parse(value->string, &key, NULL) && !key.name[length] &&
                key.index_count == depth && param_key_cells(param, &key, &first, &count, NULL) &&
                param_slice_from_json(param, depth, value, NULL, NULL))
                param_slice_from_json(param, depth, value, cells + first, NULL);
        }
    }
}

static bool layer_holds(const cJSON *layer, bool personal, const Circumstances *now) {
    const char *difficulty = json_get_string(layer, "difficulty", NULL);
    const char *label = json_get_string(layer, "label", NULL);
    if (difficulty && !text_equal_folded(difficulty, now->difficulty)) return false;
    if (label && strcmp(label, now->label ? now->label : "") != 0) return false;
    return !personal || json_get_bool(layer, "everyone", false) ||
           strcmp(json_get_string(now->message, "player", ""), now->player) == 0;
}

static void apply_layers(const Param *param, const char *source, bool personal,
                         const Circumstances *now, Value *cells) {
    const cJSON *layers = json_get(now->message, "layers"), *layer;
    cJSON_ArrayForEach(layer, layers) {
        if (strcmp(json_get_string(layer, "source", ""), source) == 0 &&
            layer_holds(layer, personal, now))
            apply_values(param, json_get(layer, "values"), cells);
    }
}

const Value *layers_resolve(const Slot *slot, const Circumstances *circumstances) {
    const DeclaredSet *pushed = circumstances->pushed.set;
    const PushedParam *declared = params_declared(pushed, slot);
    const Param *param = declared ? &declared->param : &slot->param;
    Value *cells = malloc(param->cell_count * sizeof *cells);
    if (!cells) return slot->cells;
    memcpy(cells, declared ? declared->defaults : slot->defaults,
           param->cell_count * sizeof *cells);

    apply_layers(param, "base", false, circumstances, cells);
    for (const DeclaredSet *set = params_sets(); set; set = set->next) {
        if (set->base ? set != pushed : declared && pushed->base == set) continue;
        const cJSON *difficulty = params_difficulty(set->json, circumstances->difficulty);
        apply_values(param, json_get(difficulty, "values"), cells);
    }
    apply_layers(param, "difficulty", false, circumstances, cells);
    apply_layers(param, "cohort", true, circumstances, cells);
    if (!circumstances->no_tuner) apply_layers(param, "tuner", true, circumstances, cells);
    apply_assignments(param, cells);

    const Value *kept = params_intern(param, cells);
    free(cells);
    return kept ? kept : slot->cells;
}

bool layers_are_tuned(const Slot *slot, Circumstances circumstances) {
    circumstances.no_tuner = true;
    /* A goal moves only single numbers, which spares resolving each table again. */
    return !slot->param.axis_count && layers_resolve(slot, &circumstances) != slot->cells;
}
