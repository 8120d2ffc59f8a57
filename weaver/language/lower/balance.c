/* The built-ins for balancing: carry, curve, weighted, exp and log. Games often have functions of
 * these names, and the game's own come first. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

static const Node *on_floats(Lowering *lowering, Op op, const Node *a, const Node *b) {
    return emit_node(lowering, op, TYPE_FLOAT, a, b);
}

static const Node *float_of(Lowering *lowering, double value) {
    return emit_constant(lowering, TYPE_FLOAT, (Value){.f = value});
}

static Operand argument_of(Lowering *lowering, const Expression *call, size_t index) {
    return lower_value(lowering, call->arguments.items[index]);
}

static Operand call_exp(Lowering *lowering, const Expression *call) {
    const Node *x = as_float(lowering, argument_of(lowering, call, 0));
    return operand_of(on_floats(lowering, OP_EXP, x, NULL), call->span);
}

static Operand call_log(Lowering *lowering, const Expression *call) {
    const Node *x = as_float(lowering, argument_of(lowering, call, 0));
    return operand_of(on_floats(lowering, OP_LOG, x, NULL), call->span);
}

static Operand call_carry(Lowering *lowering, const Expression *call) {
    const Node *number = as_number(lowering, argument_of(lowering, call, 0));
    return operand_of(lower_carry(lowering, number, call->span), call->span);
}

/* Takes the first argument, which must be a table of numbers with one axis left to index. */
static const Axis *take_list(Lowering *lowering, const Expression *call, Operand *list) {
    *list = lower_operand(lowering, call->arguments.items[0]);
    const Param *param = list->table ? &list->table->param : NULL;
    if (param && list->indexed + 1 == param->axis_count &&
        (param->type == VALUE_INT || param->type == VALUE_FLOAT)) {
        if (list->indexed) {
            Node *held = memcpy(ARENA_NEW(lowering->arena, Node), list->node, sizeof *held);
            held->a = emit_stable(lowering, held->a);
            list->node = held;
        }
        return &param->axes[list->indexed];
    }
    if (!operand_is_unknown(*list))
        operand_fail(lowering, list->span,
                     "'%s' takes a parameter or var that is a table of numbers with one axis, or "
                     "one row of a table with two",
                     call->a->name.text);
    return NULL;
}

static const Node *read_cell(Lowering *lowering, Operand list, const Node *place) {
    const Node *cell = table_step(lowering, list, place).node;
    return emit_stable(lowering, as_float(lowering, operand_of(cell, list.span)));
}

static Operand call_curve(Lowering *lowering, const Expression *call) {
    Operand list;
    const Axis *axis = take_list(lowering, call, &list);
    const Node *x = as_float(lowering, argument_of(lowering, call, 1));
    if (!axis) return operand_unknown(lowering, call->span);
    if (axis->names)
        return operand_fail(lowering, list.span,
                            "a curve needs numbered rows, and each %s has a name", axis->name);
    int64_t last = axis->to - axis->from;
    x = on_floats(lowering, OP_SUBTRACT, x, float_of(lowering, (double)axis->from));
    x = on_floats(lowering, OP_MAX, x, float_of(lowering, 0));
    x = emit_copy(lowering, on_floats(lowering, OP_MIN, x, float_of(lowering, (double)last)));

    const Node *result = emit_local(lowering, NULL, TYPE_FLOAT, NULL);
    Block *outer = emit_guarded(lowering, list.guards, result);
    const Node *whole = emit_copy(lowering, on_floats(lowering, OP_FLOOR, x, NULL));
    const Node *below =
        emit_copy(lowering, as_int(lowering, operand_of(whole, call->span), 0, last));
    const Node *above = emit_node(lowering, OP_ADD, TYPE_INT, below, emit_int(lowering, 1));
    above = emit_node(lowering, OP_MIN, TYPE_INT, above, emit_int(lowering, last));
    const Node *from = read_cell(lowering, list, below);
    const Node *way = on_floats(lowering, OP_SUBTRACT, read_cell(lowering, list, above), from);
    way = on_floats(lowering, OP_MULTIPLY, way, on_floats(lowering, OP_SUBTRACT, x, whole));
    emit_step(lowering, STEP_SET, result, on_floats(lowering, OP_ADD, from, way));
    lowering->block = outer;
    return operand_of(result, call->span);
}

/* Adds up the weights that are above zero. Given `pick`, it sets that to the last of their rows
 * whose share of the sum starts at or below `draw`. */
static const Node *add_weights(Lowering *lowering, Operand list, const Axis *axis, const Node *draw,
                               const Node *pick) {
    const Node *sum = emit_copy(lowering, float_of(lowering, 0));
    const Node *place = emit_local(lowering, NULL, TYPE_INT, NULL);
    Step *loop = emit_step(lowering, STEP_LOOP, place, emit_int(lowering, 0));
    loop->limit = emit_int(lowering, axis->to - axis->from);
    Block *outer = lowering->block;
    lowering->block = &loop->body;
    const Node *weight = read_cell(lowering, list, place);
    emit_when(lowering, emit_node(lowering, OP_GREATER, TYPE_BOOL, weight, float_of(lowering, 0)));
    if (pick) {
        Block *counts =
            emit_when(lowering, emit_node(lowering, OP_LESS_EQUAL, TYPE_BOOL, sum, draw));
        emit_step(lowering, STEP_SET, pick, place);
        lowering->block = counts;
    }
    emit_step(lowering, STEP_SET, sum, on_floats(lowering, OP_ADD, sum, weight));
    lowering->block = outer;
    return sum;
}

static Operand call_weighted(Lowering *lowering, const Expression *call) {
    Operand list;
    const Axis *axis = take_list(lowering, call, &list);
    if (!axis) return operand_unknown(lowering, call->span);
    const Node *draw = emit_service(lowering, SERVICE_RANDOM, NULL, NULL);
    const Node *pick = emit_copy(lowering, emit_int(lowering, 0));
    Block *outer = emit_guarded(lowering, list.guards, NULL);
    const Node *total = add_weights(lowering, list, axis, NULL, NULL);
    const Node *has_weight =
        emit_node(lowering, OP_GREATER, TYPE_BOOL, total, float_of(lowering, 0));
    emit_guarded(lowering, emit_guard(lowering, NULL, has_weight, FAULT_DIVIDE), NULL);
    draw = emit_copy(lowering, on_floats(lowering, OP_MULTIPLY, draw, total));
    add_weights(lowering, list, axis, draw, pick);
    lowering->block = outer;
    return table_row(lowering, axis, pick, call->span);
}

static const struct {
    const char *name;
    size_t arguments;
    Operand (*lower)(Lowering *, const Expression *call);
} functions[] = {
    {"carry", 1, call_carry}, {"curve", 2, call_curve}, {"weighted", 1, call_weighted},
    {"exp", 1, call_exp},     {"log", 1, call_log},
};

/* No function of the game's could be given one. */
static bool passes_table(const Lowering *lowering, const Expression *call) {
    const Expression *first = call->arguments.count ? call->arguments.items[0] : call;
    int indexes = 0;
    for (; first->kind == EXPRESSION_INDEX; first = first->a) indexes++;
    const Variable *variable =
        first->kind == EXPRESSION_NAME ? aspects_variable(lowering->set, first->name.text) : NULL;
    return variable && variable->param.axis_count > indexes;
}

/* A variable of the name, such as a player's `exp`, does not count. Nor does a name that a typed
 * language's host only supposes to be declared outside the game. */
static bool game_has_function(Lowering *lowering, const char *name) {
    const HostSymbol *symbol = lowering->host->find(lowering->host, lowering->function, name);
    if (!symbol) return false;
    const HostType *type = symbol->type;
    if (type->kind != HOST_DYNAMIC) return !host_is_number(type) && type->kind != HOST_ARRAY;
    if (!lowering->traits->is_untyped) return lowering->traits->has_templates;
    return type->likely != HOST_INT && type->likely != HOST_FLOAT;
}

bool lower_balance_call(Lowering *lowering, const Expression *call, Operand *out) {
    size_t i = 0;
    while (i < COUNT_OF(functions) && !lower_is_builtin(lowering, call->a, functions[i].name)) i++;
    if (i == COUNT_OF(functions) || lower_bound_name(lowering, call->a, out)) return false;
    *out = operand_unknown(lowering, call->span);
    if (!passes_table(lowering, call)) {
        if (lowering->dry_run) {
            lower_note_name(lowering, functions[i].name);
            lower_arguments(lowering, call);
            return true;
        }
        if (game_has_function(lowering, functions[i].name)) return false;
    }
    if (lower_check_count(lowering, call, functions[i].arguments, functions[i].arguments))
        *out = functions[i].lower(lowering, call);
    return true;
}
