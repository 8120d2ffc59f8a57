/* Checks goals. What a goal may be is decided in schemas/goal.h, so the weaver and the server
 * agree. */
#include <string.h>

#include "weaver/language/load/load.h"
#include "weaver/language/load/loader.h"

static double number_of(const Literal *literal) {
    return literal->kind == LITERAL_INT ? (double)literal->value.i : literal->value.f;
}

static bool is_recorded(const AspectSet *set, const Goal *goal) {
    for (size_t i = 0; i < set->metrics.count; i++)
        if (!set->metrics.items[i] || !strcmp(set->metrics.items[i], goal->subject)) return true;
    return goal->kind != GOAL_METRIC;
}

/* The game's own code may record a metric too, so only a name that is nearly another is refused. */
static void check_subject(Loader *loader, const DeclaredGoal *declared) {
    const AspectSet *set = loader->set;
    if (is_recorded(set, &declared->goal)) return;
    Suggestion suggestion = {.typed = declared->goal.subject};
    suggest_consider(&suggestion, "win_rate");
    suggest_consider(&suggestion, "seconds");
    for (size_t i = 0; i < set->metrics.count; i++)
        suggest_consider(&suggestion, set->metrics.items[i]);
    if (suggestion.best)
        diagnose_error(loader->diagnostics, declared->aim.subject.span, "no advice records '%s'%s",
                       suggestion.typed, diagnose_hint(loader->diagnostics, suggestion.best));
}

/* Each lever is added alone, so that an error points at it. */
static void add_levers(Loader *loader, cJSON *json, const char *member, Names names) {
    cJSON *array = cJSON_AddArrayToObject(json, member);
    for (size_t i = 0; i < names.count; i++) {
        const Variable *variable = loader_param(loader, names.items[i], "a goal moves");
        if (!variable || !variable->param.json) continue;
        Goal goal;
        Error error;
        json_push(array, json_string(variable->name.text));
        if (goal_check_lever(&variable->param, &error) && goal_read(json, &goal, &error)) continue;
        diagnose_error(loader->diagnostics, names.items[i].span, "%s", error.message);
        cJSON_DeleteItemFromArray(array, cJSON_GetArraySize(array) - 1);
    }
}

static cJSON *describe(Loader *loader, const DeclaredGoal *declared) {
    const Aim *aim = &declared->aim;
    cJSON *json = arena_defer(loader->arena, json_release, cJSON_CreateObject());
    json_put(json, "subject", json_string(aim->subject.text));
    json_put(json, "per", json_string(aim->per ? aim->per : goal_scope_name(GOAL_EVERYONE)));
    json_put(json, "aspect", json_string(declared->aspect->name.text));
    if (declared->description) json_put(json, "description", json_string(declared->description));
    json_put(json, "target", json_float(number_of(aim->target)));
    json_put(json, "targets", cJSON_CreateObject());
    if (declared->step) json_put(json, "step", json_float(number_of(declared->step)));
    return json;
}

static void check_goal(Loader *loader, DeclaredGoal *declared) {
    Diagnostics *diagnostics = loader->diagnostics;
    const Aim *aim = &declared->aim;
    cJSON *json = describe(loader, declared);
    Goal *goal = &declared->goal;
    Error error;
    Span span = aim->subject.span;
    bool ok = goal_read_name(json, goal, &error);
    if (ok) span = aim->target->span;
    ok = ok && goal_check_target(goal, number_of(aim->target), &error);
    if (ok && declared->step) span = declared->step->span;
    if (!ok || !goal_read(json, goal, &error)) {
        diagnose_error(diagnostics, span, "%s", error.message);
        return;
    }
    add_levers(loader, json, "lowered_by", declared->lowered_by);
    add_levers(loader, json, "raised_by", declared->raised_by);
    goal_read(json, goal, NULL);
    check_subject(loader, declared);

    DeclaredGoal *const *first = loader->set->goals.items;
    while (strcmp((*first)->goal.name, goal->name) != 0) first++;
    if (*first != declared)
        name_refuse_twin(diagnostics, "the goal ", (Name){goal->name, aim->subject.span},
                         (*first)->aim.subject);
}

/* With no scope of its own, a target is for every goal that has its subject. */
static void check_target(Loader *loader, const char *difficulty, const Aim *aim) {
    Suggestion suggestion = {.typed = aim->subject.text};
    bool found = false;
    for (size_t i = 0; i < loader->set->goals.count; i++) {
        const Goal *goal = &loader->set->goals.items[i]->goal;
        if (aim->per && strcmp(aim->per, goal_scope_name(goal->scope)) != 0) continue;
        suggest_consider(&suggestion, goal->subject);
        if (strcmp(goal->subject, aim->subject.text) != 0) continue;
        found = true;
        Error error;
        cJSON *targets = json_get(goal->json, "targets");
        if (!goal_check_target(goal, number_of(aim->target), &error))
            diagnose_error(loader->diagnostics, aim->target->span, "%s", error.message);
        else if (json_get(targets, difficulty))
            diagnose_error(loader->diagnostics, aim->subject.span,
                           "%s already has a target for '%s'", difficulty, goal->name);
        else
            json_put(targets, difficulty, json_float(number_of(aim->target)));
    }
    if (!found)
        diagnose_error(loader->diagnostics, aim->subject.span,
                       "no goal outside a difficulty is for %s%s%s%s", aim->subject.text,
                       aim->per ? " per " : "", aim->per ? aim->per : "",
                       diagnose_hint(loader->diagnostics, suggestion.best));
}

void loader_check_goals(Loader *loader) {
    const AspectSet *set = loader->set;
    for (size_t i = 0; i < set->goals.count; i++) check_goal(loader, set->goals.items[i]);
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const Difficulty *block = set->difficulties.items[i];
        for (size_t j = 0; j < block->targets.count; j++)
            check_target(loader, block->name.text, &block->targets.items[j]);
    }
}

static void warn_of_shared(const AspectSet *set, const DeclaredGoal *declared, Names levers,
                           Diagnostics *diagnostics) {
    for (size_t i = 0; i < levers.count; i++) {
        DeclaredGoal *const *owner = set->goals.items;
        while (!goal_moves(&(*owner)->goal, levers.items[i].text)) owner++;
        if (*owner != declared)
            diagnose_warning(diagnostics, levers.items[i].span,
                             "the goal '%s' names %s first, so between rounds only it moves that",
                             (*owner)->goal.name, levers.items[i].text);
    }
}

void aspects_warn_of_goals(const AspectSet *set, Diagnostics *diagnostics) {
    for (size_t i = 0; i < set->goals.count; i++) {
        const DeclaredGoal *declared = set->goals.items[i];
        if (!is_recorded(set, &declared->goal))
            diagnose_warning(
                diagnostics, declared->aim.subject.span,
                "no advice records '%s', so this goal waits for the game's own code to",
                declared->goal.subject);
        warn_of_shared(set, declared, declared->lowered_by, diagnostics);
        warn_of_shared(set, declared, declared->raised_by, diagnostics);
    }
}
