#include "weaver/language/manifest/manifest.h"

#include "weaver/language/model/pattern.h"

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    return json_push(array, object) ? object : NULL;
}

/* Leaves the member out for NULL. */
static void put_text(cJSON *object, const char *name, const char *text) {
    if (text) json_put(object, name, json_string(text));
}

static void put_place(cJSON *object, const char *file, unsigned line) {
    put_text(object, "file", file);
    json_put(object, "line", json_int(line));
}

static const char *finish(Arena *arena, cJSON *json) {
    Text *text = arena_text(arena);
    json_print(text, json);
    cJSON_Delete(json);
    return text_string(text);
}

static void describe_aspect(cJSON *json, const Aspect *aspect) {
    put_text(json, "name", aspect->name.text);
    put_text(json, "description", aspect->description);
    json_put(json, "categories", names_to_json(aspect->categories));
    json_put(json, "priority", json_int(aspect->priority));
    put_place(json, aspect->name.span.source->name, aspect->name.span.line);
}

static void put_setting(Arena *arena, cJSON *values, const Setting *setting) {
    const char *key = setting->name.text;
    for (int i = 0; i < setting->key.index_count; i++)
        key = arena_printf(arena, "%s[%s]", key, setting->key.indexes[i]);
    /* What is left of a table after some indexes is a smaller table. */
    Param rest = setting->variable->param;
    rest.axis_count -= setting->key.index_count;
    rest.cell_count = setting->cells.count;
    if (setting->key.index_count == 1) rest.axes[0] = rest.axes[1];
    json_put(values, key, param_cells_to_json(&rest, setting->cells.values));
}

/* Joins the blocks of one name. Whole tables come before rows, and rows before cells, so that a
 * reader who applies them in order lets the narrower win. */
static void describe_difficulty(Arena *arena, cJSON *json, const AspectSet *set, const char *name) {
    put_text(json, "name", name);
    cJSON *values = cJSON_AddObjectToObject(json, "values");
    for (int indexes = 0; indexes <= PARAM_MAX_AXES; indexes++) {
        for (size_t i = 0; i < set->difficulties.count; i++) {
            const Difficulty *block = set->difficulties.items[i];
            for (size_t j = 0; block->name.text == name && j < block->settings.count; j++)
                if (block->settings.items[j].key.index_count == indexes)
                    put_setting(arena, values, &block->settings.items[j]);
        }
    }
}

static void put_difficulties(Arena *arena, cJSON *json, const AspectSet *set) {
    cJSON *array = cJSON_AddArrayToObject(json, "difficulties");
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const char *name = set->difficulties.items[i]->name.text;
        size_t first = 0;
        while (set->difficulties.items[first]->name.text != name) first++;
        if (first == i) describe_difficulty(arena, add_object(array), set, name);
    }
}

static void put_advice_names(cJSON *json, const Advice *advice) {
    put_text(json, "aspect", advice->aspect->name.text);
    put_text(json, "pointcut", advice->names.items[0].text);
    put_text(json, "phase", phase_name(advice->phase));
}

static void describe_advice(Arena *arena, cJSON *json, const Advice *advice) {
    put_advice_names(json, advice);
    if (advice->names.count > 1) json_put(json, "names", names_to_json(advice->names));
    put_text(json, "description", advice->description);
    json_put(json, "quiet", cJSON_CreateBool(advice->quiet));
    put_place(json, advice->span.source->name, advice->span.line);
    cJSON *params = cJSON_AddArrayToObject(json, "params");
    for (size_t i = 0; i < advice->params.count; i++)
        json_push(params, json_string(advice->params.items[i]->name.text));
    put_text(json, "text", span_text(arena, advice->span));
}

static void describe_edge(Arena *arena, cJSON *json, const Pattern *pattern, const Edge *edge) {
    cJSON *from = cJSON_AddArrayToObject(json, "from");
    for (size_t i = 0; i < pattern->states.count; i++)
        if (edge->from & STATE_BIT(i + 1))
            json_push(from, json_string(pattern->states.items[i]->name.text));
    put_text(json, "to", edge->to ? edge->to->name.text : NULL);
    put_text(json, "cause", span_text(arena, edge->cause));
}

static void describe_pattern(Arena *arena, cJSON *json, const Pattern *pattern) {
    put_text(json, "name", pattern->aspect->name.text);
    json_put(json, "slots", json_uint(pattern->room));
    if (!type_named(pattern->object.type)) put_text(json, "object", pattern->object.type.name);
    cJSON *array = cJSON_AddArrayToObject(json, "states");
    for (size_t i = 0; i < pattern->states.count; i++) {
        const State *state = pattern->states.items[i];
        cJSON *object = add_object(array);
        put_text(object, "name", state->name.text);
        put_text(object, "description", state->description);
        put_text(object, "extends", state->base_name.text);
    }
    array = cJSON_AddArrayToObject(json, "transitions");
    for (size_t i = 0; i < pattern->edges.count; i++)
        describe_edge(arena, add_object(array), pattern, &pattern->edges.items[i]);
}

cJSON *manifest_files(const AspectSet *set) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < set->sources.count; i++) {
        cJSON *file = add_object(array);
        put_text(file, "path", set->sources.items[i]->name);
        put_text(file, "kind", source_kind_name(set->sources.items[i]->kind));
        put_text(file, "text", set->sources.items[i]->text);
    }
    return array;
}

const char *manifest_aspects(Arena *arena, const AspectSet *set) {
    cJSON *json = cJSON_CreateObject();
    put_text(json, "kind", "aspects");
    put_text(json, "hash", set->hash);
    put_text(json, "game", set->game);
    json_put(json, "rounds", cJSON_CreateBool(set->has_rounds));
    if (set->hot) {
        json_put(json, "hot", cJSON_CreateTrue());
        json_put(json, "message_slots", json_uint(set->behaviour->box_slots));
    }
    cJSON *array = cJSON_AddArrayToObject(json, "aspects");
    for (size_t i = 0; i < set->aspects.count; i++)
        describe_aspect(add_object(array), set->aspects.items[i]);
    array = cJSON_AddArrayToObject(json, "params");
    for (size_t i = 0; i < set->params.count; i++)
        json_push(array, cJSON_Duplicate(set->params.items[i]->param.json, true));
    array = cJSON_AddArrayToObject(json, "vars");
    for (size_t i = 0; i < set->vars.count; i++)
        json_push(array, cJSON_Duplicate(set->vars.items[i]->param.json, true));
    put_difficulties(arena, json, set);
    array = cJSON_AddArrayToObject(json, "goals");
    for (size_t i = 0; i < set->goals.count; i++)
        json_push(array, cJSON_Duplicate(set->goals.items[i]->goal.json, true));
    array = cJSON_AddArrayToObject(json, "patterns");
    for (size_t i = 0; i < set->behaviour->patterns.count; i++)
        describe_pattern(arena, add_object(array), set->behaviour->patterns.items[i]);
    array = cJSON_AddArrayToObject(json, "advice");
    for (size_t i = 0; i < set->advice.count; i++)
        describe_advice(arena, add_object(array), set->advice.items[i]);
    json_put(json, "files", manifest_files(set));
    return finish(arena, json);
}

static void describe_site(cJSON *json, ManifestSite site) {
    const Match *match = &site.lowered->match;
    json_put(json, "advice", json_uint(match->advice->index));
    put_advice_names(json, match->advice);
    put_text(json, "function",
             match->function->kind ? match->function->holder : match->function->name);
    put_place(json, match->function->file, match->function->line);
    put_text(json, "signature", match->function->signature);
    cJSON *values = cJSON_AddArrayToObject(json, "values");
    for (size_t i = 0; i < site.lowered->values.count; i++) {
        cJSON *value = add_object(values);
        put_text(value, "name", site.lowered->values.items[i].name);
        put_text(value, "type", value_type_name(site.lowered->values.items[i].type));
    }
    put_text(json, "code", site.code);
}

const char *manifest_fragment(Arena *arena, const AspectSet *set, Language language,
                              const char *file, const ManifestSite *sites, size_t count) {
    cJSON *json = cJSON_CreateObject();
    put_text(json, "kind", "fragment");
    put_text(json, "aspects", set->hash);
    put_text(json, "language", language_traits(language)->name);
    put_text(json, "file", file);
    cJSON *array = cJSON_AddArrayToObject(json, "sites");
    for (size_t i = 0; i < count; i++) describe_site(add_object(array), sites[i]);
    array = set->hot ? cJSON_AddArrayToObject(json, "joins") : NULL;
    for (size_t i = 0; i < count; i++)
        if (sites[i].join) json_push(array, cJSON_Duplicate(sites[i].join, true));
    return finish(arena, json);
}
