#include "weaver/language/lower/bake.h"

#include "weaver/language/lower/lowering.h"

bool bake_differs(const Baked *baked, const Variable *param, size_t difficulty) {
    const Value *normal = baked->values[0][param->index];
    const Value *own = baked->values[difficulty][param->index];
    for (size_t i = 0; i < param->param.cell_count; i++)
        if (!param_equal(&param->param, normal[i], own[i])) return true;
    return false;
}

bool bake_keeps_default(const Baked *baked, const Variable *param) {
    for (size_t row = 0; baked && row < baked->difficulties.count; row++)
        for (size_t i = 0; i < param->param.cell_count; i++)
            if (!param_equal(&param->param, baked->values[row][param->index][i],
                             param->initial.values[i]))
                return false;
    return baked;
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

static const Node *bind_local(Lowering *lowering, const char *name, const Node *value) {
    return lower_local(lowering, lower_bind_copy(lowering, (Name){.text = name}, value), (Span){0})
        .node;
}

static void bind_difficulty(Lowering *lowering, const Baked *baked, const Node *name) {
    const Node *found = bind_local(lowering, "found", emit_int(lowering, -1));
    const Node *declared = bind_local(lowering, "declared", emit_zero(lowering, TYPE_STRING, NULL));
    for (size_t i = 0; i < baked->difficulties.count; i++) {
        const Node *known =
            emit_constant(lowering, TYPE_STRING, (Value){.s = baked->difficulties.items[i]});
        Block *outer = emit_when(lowering, emit_service(lowering, SERVICE_SAME_NAME, name, known));
        emit_step(lowering, STEP_SET, found, emit_int(lowering, (int64_t)i));
        emit_step(lowering, STEP_SET, declared, known);
        lowering->block = outer;
    }
}

/* Reading one of the game's values may leave the advice. So the arguments are read before the lock
 * is taken, and even those that the rule has no use for. */
static void follow_rule(Lowering *lowering, const Baked *baked, const Step *step,
                        const Action *rule) {
    lowering->scope.count = 0;
    for (size_t i = 0; i < step->arguments.count; i++) {
        bool is_used = i < rule->signature.formals.count;
        const char *name = is_used ? rule->signature.formals.items[i].name.text : "unused";
        const Node *given = bind_local(lowering, name, step->arguments.items[i]);
        if (step->service == SERVICE_SET_DIFFICULTY) bind_difficulty(lowering, baked, given);
    }
    const Node *answer = NULL;
    if (step->target)
        answer = bind_local(lowering, "answer", emit_zero(lowering, step->target->type, NULL));
    bool locks = step->service != SERVICE_RANDOM;
    if (locks) emit_service(lowering, SERVICE_LOCK, NULL, NULL);
    bind_local(lowering, locks ? "now" : "draw",
               emit_service(lowering, locks ? SERVICE_CLOCK : SERVICE_DRAW, NULL, NULL));
    lower_statement(lowering, rule->body);
    if (locks) emit_service(lowering, SERVICE_UNLOCK, NULL, NULL);
    if (answer) emit_step(lowering, STEP_SET, step->target, answer);
}

/* The steps that stand in for a service. There are none for one that the target provides. */
static Block stand_in(Lowering *lowering, const Baked *baked, const Step *step) {
    Block steps = {0};
    if (step->service == SERVICE_RANDOM && lowering->traits->has_short_ints) return steps;
    const Variable *var = aspects_variable(baked->rules, services[step->service].name);
    const Action *rule = pattern_action(baked->rules, services[step->service].name);
    lowering->block = &steps;
    if (var) emit_step(lowering, STEP_SET, step->target, lower_var_place(lowering, var));
    if (rule) follow_rule(lowering, baked, step, rule);
    lowering->block = NULL;
    return steps;
}

/* Nodes have no effects but their faults, so such a step goes with all of its operands. */
static bool only_reports(const Step *step) {
    if (step->kind == STEP_SERVICE) return services[step->service].only_reports;
    return step->kind == STEP_REPORT || step->kind == STEP_FAULT;
}

static Block fold_block(Lowering *lowering, const Baked *baked, Block block) {
    Arena *arena = lowering->arena;
    Block folded = {0};
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        if (only_reports(step)) continue;
        Block rule = step->kind == STEP_SERVICE ? stand_in(lowering, baked, step) : (Block){0};
        Step *copy = ARENA_NEW(arena, Step);
        *copy = rule.count ? (Step){STEP_SCOPE, step->line, .body = rule} : *step;
        copy->target = fold_node(arena, baked, copy->target);
        copy->value = fold_node(arena, baked, copy->value);
        copy->limit = fold_node(arena, baked, copy->limit);
        Nodes arguments = {0};
        for (size_t j = 0; j < copy->arguments.count; j++)
            LIST_PUSH(arena, &arguments, fold_node(arena, baked, copy->arguments.items[j]));
        copy->arguments = arguments;
        copy->body = fold_block(lowering, baked, copy->body);
        copy->otherwise = fold_block(lowering, baked, copy->otherwise);
        LIST_PUSH(arena, &folded, copy);
    }
    return folded;
}

const Lowered *bake_advice(Lowering lowering, const Lowered *lowered) {
    const Baked *baked = lowering.set->baked;
    Lowered *folded = lowering.out = ARENA_NEW(lowering.arena, Lowered);
    *folded = *lowered;
    lowering.set = baked->rules;
    lowering.frame.is_apart = true;
    lowering.traits = language_traits(lowering.function->language);
    folded->body = fold_block(&lowering, baked, lowered->body);
    folded->finish = fold_block(&lowering, baked, lowered->finish);
    folded->values.count = 0;
    folded->ends_round = false;
    return folded;
}
