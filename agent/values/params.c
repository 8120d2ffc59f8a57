#include "agent/values/params.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "agent/record/messages.h"
#include "agent/record/sites.h"
#include "agent/values/vars.h"
#include "base/hash.h"
#include "schemas/named_rows.h"

static DeclaredSet *sets, **sets_end = &sets;
static Slot *slots, **slots_end = &slots;

DeclaredSet *params_sets(void) { return sets; }
Slot *params_slots(void) { return slots; }

const Value *params_intern(const Param *param, Value *cells) {
    for (size_t i = 0; param->type == VALUE_STRING && i < param->cell_count; i++)
        if (!(cells[i].s = intern_text(cells[i].s))) return NULL;
    return intern(cells, param->cell_count * sizeof *cells);
}

static const Value *read_defaults(const Param *param) {
    Value *cells = calloc(param->cell_count, sizeof *cells);
    bool read =
        cells && param_cells_from_json(param, json_get(param->json, "default"), cells, NULL);
    const Value *kept = read ? params_intern(param, cells) : NULL;
    free(cells);
    return kept;
}

/* Finds the parameter's slot, or makes one that is not yet in the list. */
static Slot *find_slot(const cJSON *json, Error *error) {
    Param param;
    if (!param_read(json, &param, error)) return NULL;
    bool shadowed = false;
    for (Slot *slot = slots; slot; slot = slot->next) {
        if (strcmp(slot->param.name, param.name) != 0) continue;
        if (param_same_shape(&slot->param, &param)) return slot;
        shadowed |= slot->is_built;
    }
    const Value *defaults = read_defaults(&param);
    Slot *slot = defaults ? malloc(sizeof *slot) : NULL;
    if (!slot) return error_no_memory(error), NULL;
    *slot = (Slot){.param = param, .defaults = defaults, .shadowed = shadowed};
    return slot;
}

/* A slot that is not yet in the list has no cells. */
static const gs_value *make_snapshot(const DeclaredSet *set) {
    gs_value *values = calloc(set->slot_count + 1, sizeof *values);
    if (!values) return NULL;
    for (size_t i = 0; i < set->slot_count; i++) {
        const Slot *slot = set->slots[i];
        const Value *cells = slot->cells ? slot->cells : slot->defaults;
        if (slot->param.axis_count)
            values[i].cells = (const gs_value *)cells;
        else
            values[i].u = cells->u;
    }
    const gs_value *snapshot = intern(values, set->slot_count * sizeof *values);
    free(values);
    return snapshot;
}

static bool fill_set(DeclaredSet *set, Error *error) {
    const cJSON *declarations = json_get(set->json, "params"), *json;
    cJSON_ArrayForEach(json, declarations) {
        if (!(set->slots[set->slot_count] = find_slot(json, error))) return false;
        PushedParam *own = set->base ? &set->declared[set->slot_count] : NULL;
        set->slots[set->slot_count++]->is_built |= !own;
        if (own &&
            !(param_read(json, &own->param, error) && (own->defaults = read_defaults(&own->param))))
            return error_no_memory(error);
    }
    set->snapshot = make_snapshot(set);
    set->vars = set->snapshot ? vars_declare(json_get(set->json, "vars"), !set->base) : NULL;
    return set->vars || error_no_memory(error);
}

static void list_slot(Slot *slot) {
    if (slot->shadowed)
        agent_warn("the parameter %s is declared with two types or shapes; they are kept apart",
                   slot->param.name);
    slot->cells = slot->defaults;
    slot->is_new = true;
    *slots_end = slot;
    slots_end = &slot->next;
}

DeclaredSet *params_find(const char *aspects) {
    uint64_t hash = hash_string(HASH_START, aspects);
    DeclaredSet *set = sets;
    while (set && set->hash != hash) set = set->next;
    return set;
}

DeclaredSet *params_declare(const char *aspects, cJSON *json, const DeclaredSet *base,
                            Error *error) {
    size_t count = (size_t)cJSON_GetArraySize(json_get(json, "params"));
    DeclaredSet *set =
        calloc(1, sizeof *set + count * (sizeof(Slot *) + (base ? sizeof(PushedParam) : 0)));
    if (!set) return cJSON_Delete(json), error_no_memory(error), NULL;
    *set = (DeclaredSet){json, base, .declared = (PushedParam *)(set->slots + count),
                         .hash = hash_string(HASH_START, aspects)};
    bool filled = fill_set(set, error);
    for (size_t i = 0; i < set->slot_count; i++) {
        if (set->slots[i]->cells) continue;
        if (filled)
            list_slot(set->slots[i]);
        else
            free(set->slots[i]);
    }
    if (!filled) {
        cJSON_Delete(json);
        free(set);
        return NULL;
    }
    *sets_end = set;
    sets_end = &set->next;
    return set;
}

gs_binding *params_bind(const DeclaredSet *set, const char *fragment, cJSON **parsed,
                        Error *error) {
    uint64_t hash = hash_string(set->hash, fragment);
    UnitBinding *binding = sites_find(hash);
    if (binding) return &binding->public;

    if (!(*parsed = json_parse(fragment, strlen(fragment), error))) return NULL;
    binding = sites_bind(*parsed, hash, set->reported && messages_manifest(fragment));
    if (!binding) return error_no_memory(error), NULL;
    binding->set = set;
    binding->public.params = &set->snapshot;
    binding->public.vars = set->vars;
    return &binding->public;
}

const PushedParam *params_declared(const DeclaredSet *pushed, const Slot *slot) {
    for (size_t i = 0; pushed && i < pushed->slot_count; i++)
        if (pushed->slots[i] == slot) return &pushed->declared[i];
    return NULL;
}

bool params_have_rounds(void) {
    for (const DeclaredSet *set = sets; set; set = set->next)
        if (json_get_bool(set->json, "rounds", false)) return true;
    return false;
}

const cJSON *params_difficulty(const cJSON *aspects, const char *name) {
    const cJSON *difficulties = json_get(aspects, "difficulties"), *difficulty;
    cJSON_ArrayForEach(difficulty, difficulties) {
        if (text_equal_folded(json_get_string(difficulty, "name", ""), name)) return difficulty;
    }
    return NULL;
}

void params_publish(void) {
    for (DeclaredSet *set = sets; set; set = set->next) {
        const gs_value *snapshot = make_snapshot(set);
        if (snapshot) PUBLISH(set->snapshot, snapshot);
    }
}

void params_print(Text *out, bool only_changed) {
    const char *separator = "";
    text_add_char(out, '{');
    for (const Slot *slot = slots; slot; slot = slot->next) {
        if (slot->shadowed || slot->is_idle || (only_changed && !slot->changed)) continue;
        text_add(out, separator);
        separator = ",";
        json_print_string(out, slot->param.name);
        text_add_char(out, ':');
        cJSON *cells = param_cells_to_json(&slot->param, slot->cells);
        cJSON *value = named_rows_of(&slot->param, cells);
        cJSON_Delete(cells);
        if (value) json_print(out, value);
        out->failed |= !value;
        cJSON_Delete(value);
    }
    text_add_char(out, '}');
}
