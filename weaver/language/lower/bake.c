#include "weaver/language/lower/bake.h"

#include <string.h>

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

const AspectSet *bake_aspects(Arena *arena, const AspectSet *set) {
    Baked *baked = ARENA_NEW(arena, Baked);
    Strings *names = &baked->difficulties;
    LIST_PUSH(arena, names, aspects_difficulty(set, "Normal"));
    for (size_t i = 0; set->sets_difficulty && i < set->difficulties.count; i++) {
        const char *name = aspects_difficulty(set, set->difficulties.items[i]->name.text);
        size_t at = 0;
        while (at < names->count && strcmp(names->items[at], name) != 0) at++;
        if (at == names->count) LIST_PUSH(arena, names, name);
    }
    baked->values = arena_alloc(arena, names->count, sizeof *baked->values);
    for (size_t i = 0; i < names->count; i++)
        baked->values[i] = values_in(arena, set, names->items[i]);
    AspectSet *copy = ARENA_NEW(arena, AspectSet);
    *copy = *set;
    copy->baked = baked;
    return copy;
}

void bake_warn(const AspectSet *set, Diagnostics *diagnostics) {
    for (size_t i = 0; i < set->goals.count; i++)
        diagnose_warning(
            diagnostics, set->goals.items[i]->aim.subject.span,
            "this goal no longer adapts: a baked game keeps the values in its aspects");
    if (set->goals.count)
        diagnose_note(diagnostics, "gamespect pull writes tuned values into them");
}

bool bake_differs(const Baked *baked, const Variable *param, size_t difficulty) {
    const Value *normal = baked->values[0][param->index];
    const Value *own = baked->values[difficulty][param->index];
    for (size_t i = 0; i < param->param.cell_count; i++)
        if (!param_equal(&param->param, normal[i], own[i])) return true;
    return false;
}

static bool is_fixed(const Baked *baked, const Variable *param) {
    for (size_t i = 1; i < baked->difficulties.count; i++)
        if (bake_differs(baked, param, i)) return false;
    return param->param.axis_count == 0;
}

static const Node *fold_node(Arena *arena, const Baked *baked, const Node *node) {
    if (!node) return NULL;
    Node *folded = ARENA_NEW(arena, Node);
    *folded = *node;
    folded->a = fold_node(arena, baked, node->a);
    folded->b = fold_node(arena, baked, node->b);
    if (node->op == OP_PARAM && is_fixed(baked, node->variable)) {
        folded->op = OP_CONSTANT;
        folded->value = baked->values[0][node->variable->index][0];
    }
    return folded;
}

/* Nodes have no effects but their faults, so such a step goes with all of its operands. */
static bool only_reports(const Step *step) {
    if (step->kind == STEP_SERVICE) return services[step->service].only_reports;
    return step->kind == STEP_REPORT || step->kind == STEP_FAULT;
}

static Block fold_block(Arena *arena, const Baked *baked, Block block) {
    Block folded = {0};
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        if (only_reports(step)) continue;
        Step *copy = ARENA_NEW(arena, Step);
        *copy = *step;
        copy->target = fold_node(arena, baked, step->target);
        copy->value = fold_node(arena, baked, step->value);
        copy->limit = fold_node(arena, baked, step->limit);
        copy->arguments = (Nodes){0};
        for (size_t j = 0; j < step->arguments.count; j++)
            LIST_PUSH(arena, &copy->arguments, fold_node(arena, baked, step->arguments.items[j]));
        copy->body = fold_block(arena, baked, step->body);
        copy->otherwise = fold_block(arena, baked, step->otherwise);
        LIST_PUSH(arena, &folded, copy);
    }
    return folded;
}

const Lowered *bake_advice(Arena *arena, const Baked *baked, const Lowered *lowered) {
    Lowered *folded = ARENA_NEW(arena, Lowered);
    *folded = *lowered;
    folded->body = fold_block(arena, baked, lowered->body);
    folded->finish = fold_block(arena, baked, lowered->finish);
    folded->values.count = 0;
    return folded;
}
