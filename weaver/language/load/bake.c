/* Works out what a baked game starts with: the values in each difficulty, and the vars. */
#include "weaver/language/lower/bake.h"

#include <string.h>

#include "base/embedded.h"
#include "weaver/language/load/load.h"

extern const Embedded baked_rules[];

static const Value **values_in(Arena *arena, const AspectSet *set, const char *name) {
    Value **values = arena_alloc(arena, set->params.count, sizeof *values);
    for (size_t i = 0; i < set->params.count; i++) {
        const DeclaredCells *initial = &set->params.items[i]->initial;
        values[i] = arena_alloc(arena, initial->count, sizeof(Value));
        memcpy(values[i], initial->values, initial->count * sizeof(Value));
    }
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const Difficulty *difficulty = set->difficulties.items[i];
        if (strcmp(aspects_difficulty(set, difficulty->name.text), name) != 0) continue;
        for (size_t j = 0; j < difficulty->settings.count; j++) {
            const Setting *setting = &difficulty->settings.items[j];
            memcpy(values[setting->variable->index] + setting->cells.first, setting->cells.values,
                   setting->cells.count * sizeof(Value));
        }
    }
    return (const Value **)values;
}

/* A target need not know of tables, since each cell is kept as a var of its own. */
static void add_cells(Arena *arena, Baked *baked, const Variable *var) {
    for (size_t i = 0; i < var->param.cell_count; i++) {
        Variable *cell = memcpy(ARENA_NEW(arena, Variable), var, sizeof *var);
        cell->initial.values += i;
        LIST_PUSH(arena, &baked->vars, cell);
    }
}

/* The rules' vars follow the aspects' own. */
static void add_rules(Arena *arena, Baked *baked, const AspectSet *set) {
    const Embedded *file = baked_rules;
    Source source = {SOURCE_ASPECT, file->name, file->name, file->start, strlen(file->start)};
    const AspectSet *rules = baked->rules =
        aspects_parse(&source, 1, &(Diagnostics){.arena = arena});
    for (size_t i = 0; i < set->vars.count; i++) add_cells(arena, baked, set->vars.items[i]);
    baked->row_var = baked->vars.count;
    for (size_t i = 0; i < rules->vars.count; i++) {
        rules->vars.items[i]->index = baked->vars.count;
        LIST_PUSH(arena, &baked->vars, rules->vars.items[i]);
    }
    aspects_variable(rules, "in_only_round")->initial.values->i = !set->has_rounds;
    aspects_variable(rules, "difficulty")->initial.values->s = baked->difficulties.items[0];
    aspects_variable(rules, "next_difficulty")->initial.values->s = baked->difficulties.items[0];
}

const AspectSet *aspects_bake(Arena *arena, const AspectSet *set) {
    Baked *baked = ARENA_NEW(arena, Baked);
    Strings *names = &baked->difficulties;
    LIST_PUSH(arena, names, aspects_difficulty(set, "Normal"));
    for (size_t i = 0; set->sets_difficulty && i < set->difficulties.count; i++)
        strings_include(arena, names,
                        aspects_difficulty(set, set->difficulties.items[i]->name.text));
    baked->values = arena_alloc(arena, names->count, sizeof *baked->values);
    for (size_t i = 0; i < names->count; i++)
        baked->values[i] = values_in(arena, set, names->items[i]);
    add_rules(arena, baked, set);
    AspectSet *copy = ARENA_NEW(arena, AspectSet);
    *copy = *set;
    copy->baked = baked;
    return copy;
}

void aspects_warn_of_baking(const AspectSet *set, Diagnostics *diagnostics) {
    for (size_t i = 0; i < set->goals.count; i++)
        diagnose_warning(
            diagnostics, set->goals.items[i]->aim.subject.span,
            "this goal no longer adapts: a baked game keeps the values in its aspects");
    if (set->goals.count)
        diagnose_note(diagnostics, "gamespect pull writes tuned values into them");
}
