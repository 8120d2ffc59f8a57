/* Operators. Operands are evaluated from left to right. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

typedef Operand Operator(Lowering *lowering, Op op, Operand a, Operand b);

static const Node *number_as(Lowering *lowering, const Node *number, Type type) {
    return type == TYPE_FLOAT ? as_float(lowering, operand_of(number, (Span){0})) : number;
}

static bool is_wide(const Node *left, const Node *right) {
    return left->is_unsigned || right->is_unsigned;
}

const Node *lower_arithmetic(Lowering *lowering, Op op, Operand a, Operand b) {
    const Node *left = as_number(lowering, a), *right = as_number(lowering, b);
    Type type = left->type == TYPE_FLOAT ? TYPE_FLOAT : right->type;
    if (type == TYPE_INT && is_wide(left, right)) return wide_operation(lowering, op, left, right);
    bool compares = op >= OP_EQUAL && op <= OP_GREATER_EQUAL;
    left = number_as(lowering, left, type);
    right = number_as(lowering, right, type);
    return emit_node(lowering, op, compares ? TYPE_BOOL : type, left, right);
}

static Operand arithmetic(Lowering *lowering, Op op, Operand a, Operand b) {
    return operand_of(lower_arithmetic(lowering, op, a, b), a.span);
}

static Operand add(Lowering *lowering, Op op, Operand a, Operand b) {
    if (!operand_is_text(a) && !operand_is_text(b)) return arithmetic(lowering, op, a, b);
    const Node *left = as_words(lowering, a), *right = as_words(lowering, b);
    return operand_of(emit_copy(lowering, emit_node(lowering, OP_JOIN, TYPE_STRING, left, right)),
                      a.span);
}

static Operand divide(Lowering *lowering, Op op, Operand a, Operand b) {
    const Node *left = as_float(lowering, a), *right = as_float(lowering, b);
    return operand_of(emit_node(lowering, op, TYPE_FLOAT, left, right), a.span);
}

static const Node *as_whole(Lowering *lowering, Operand operand) {
    operand.node = as_number(lowering, operand);
    if (operand.node->type == TYPE_FLOAT && !lowering->traits->has_only_floats)
        operand_fail(lowering, operand.span,
                     "expected an int, found a float; floor and div give ints");
    return as_type(lowering, operand_of(operand.node, operand.span), TYPE_INT);
}

static Operand whole(Lowering *lowering, Op op, Operand a, Operand b) {
    a = operand_load(lowering, a);
    b = operand_load(lowering, b);
    const Node *left = as_whole(lowering, a), *right = as_whole(lowering, b);
    bool wide = is_wide(left, right);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        right = right->op == OP_CONSTANT
                    ? emit_int(lowering, right->value.i & 63)
                    : emit_node(lowering, OP_BIT_AND, TYPE_INT, right, emit_int(lowering, 63));
    return operand_of(wide ? wide_operation(lowering, op, left, right)
                           : emit_node(lowering, op, TYPE_INT, left, right),
                      a.span);
}

static bool is_reference(Operand operand) {
    return operand_is(operand, HOST_POINTER) ||
           (operand_is(operand, HOST_DYNAMIC) && !operand.declared);
}

static const Node *read_as_game(Lowering *lowering, Operand operand, const HostType *type) {
    operand = as_game(lowering, operand, type);
    return emit_read(lowering, operand.node, operand.guards);
}

static const Node *compare_references(Lowering *lowering, Op op, Operand a, Operand b) {
    /* The wider type decides, so that a const pointer can be compared with a plain one. */
    bool first = is_reference(a) && !operand_is_null(a);
    if (first && operand_is(b, HOST_POINTER) && b.node->host->target->is_const) first = false;
    const HostType *type = (first || !b.node->host || operand_is_null(b) ? a : b).node->host;
    if (!type || type->kind == HOST_ARRAY || host_is_number(type))
        type = (is_reference(a) ? a : b).node->host;
    const Node *left = read_as_game(lowering, a, type), *right = read_as_game(lowering, b, type);
    return emit_node(lowering, op, TYPE_BOOL, left, right);
}

static const Node *compare_choices(Lowering *lowering, Op op, Operand a, Operand b) {
    const Variable *variable = a.choices && (!a.choice || !b.choices) ? a.choices : b.choices;
    const Node *left = as_choice(lowering, a, variable), *right = as_choice(lowering, b, variable);
    return emit_node(lowering, op, TYPE_BOOL, left, right);
}

static bool is_choice_like(Operand operand) {
    return operand.choices ||
           (operand.node->op == OP_CONSTANT && operand.node->type == TYPE_STRING);
}

static Operand order(Lowering *lowering, Op op, Operand a, Operand b) {
    if (a.choices && b.choices) return operand_of(compare_choices(lowering, op, a, b), a.span);
    return arithmetic(lowering, op, a, b);
}

static Operand equal(Lowering *lowering, Op op, Operand a, Operand b) {
    bool nulls = operand_is_null(a) || operand_is_null(b);
    Operand other = operand_is_null(a) ? b : a;
    if (nulls && operand_is_given(other) && object_target(lowering, lower_deref(lowering, other)))
        other = lower_deref(lowering, other);
    if (nulls && object_target(lowering, other)) {
        const Node *is_set = as_bool(lowering, other);
        return operand_of(op == OP_EQUAL ? emit_not(lowering, is_set) : is_set, a.span);
    }
    bool texts = (operand_is_text(a) || a.choices) && (operand_is_text(b) || b.choices);
    if ((a.choices || b.choices) && is_choice_like(a) && is_choice_like(b))
        return operand_of(compare_choices(lowering, op, a, b), a.span);
    if (nulls || (!texts && (is_reference(a) || is_reference(b))))
        return operand_of(compare_references(lowering, op, a, b), a.span);
    if (!operand_is_text(a) && !operand_is_text(b)) return arithmetic(lowering, op, a, b);
    const Node *left = as_string(lowering, a), *right = as_string(lowering, b);
    return operand_of(emit_node(lowering, op, TYPE_BOOL, left, right), a.span);
}

static const struct {
    const char *mark;
    Op op;
    Operator *lower;
} operators[] = {
    {"+", OP_ADD, add},
    {"-", OP_SUBTRACT, arithmetic},
    {"*", OP_MULTIPLY, arithmetic},
    {"/", OP_DIVIDE, divide},
    {"%", OP_REMAINDER, whole},
    {"&", OP_BIT_AND, whole},
    {"|", OP_BIT_OR, whole},
    {"^", OP_BIT_XOR, whole},
    {"<<", OP_SHIFT_LEFT, whole},
    {">>", OP_SHIFT_RIGHT, whole},
    {"==", OP_EQUAL, equal},
    {"!=", OP_NOT_EQUAL, equal},
    {"<", OP_LESS, order},
    {"<=", OP_LESS_EQUAL, order},
    {">", OP_GREATER, order},
    {">=", OP_GREATER_EQUAL, order},
};

Operand lower_operator(Lowering *lowering, const char *mark, Operand a, Operand b, Span span) {
    if (operand_is_unknown(a) || operand_is_unknown(b)) return operand_unknown(lowering, span);
    size_t i = 0;
    while (strcmp(operators[i].mark, mark) != 0) i++;
    Operand result = operators[i].lower(lowering, operators[i].op, a, b);
    result.span = span;
    return result;
}

/* When the right side needs steps of its own, they must run only if it is reached. */
static Operand lower_logic(Lowering *lowering, const Expression *expression) {
    bool is_and = *expression->mark == '&';
    const Node *left = as_bool(lowering, lower_value(lowering, expression->a));
    Block *outer = lowering->block, steps = {0};
    lowering->block = &steps;
    const Node *right = as_bool(lowering, lower_value(lowering, expression->b));
    lowering->block = outer;
    if (!steps.count)
        return operand_of(emit_node(lowering, is_and ? OP_AND : OP_OR, TYPE_BOOL, left, right),
                          expression->span);

    const Node *result = emit_copy(lowering, left);
    Step *step = emit_step(lowering, STEP_IF, NULL, is_and ? result : emit_not(lowering, result));
    step->body = steps;
    lowering->block = &step->body;
    emit_step(lowering, STEP_SET, result, right);
    lowering->block = outer;
    return operand_of(result, expression->span);
}

static bool is_difficulty(Lowering *lowering, const Expression *expression) {
    return expression->kind == EXPRESSION_MEMBER && !strcmp(expression->name.text, "difficulty") &&
           lower_is_builtin(lowering, expression->a, "session");
}

static Operand lower_binary(Lowering *lowering, const Expression *expression) {
    if (!strcmp(expression->mark, "&&") || !strcmp(expression->mark, "||"))
        return lower_logic(lowering, expression);
    Operand a = lower_value(lowering, expression->a);
    if (expression->b->has_call) a = operand_hold(lowering, a);
    Operand b = lower_value(lowering, expression->b);
    if (expression->mark[1] == '=') {
        if (is_difficulty(lowering, expression->a)) b = lower_difficulty_name(lowering, b);
        if (is_difficulty(lowering, expression->b)) a = lower_difficulty_name(lowering, a);
    }
    return lower_operator(lowering, expression->mark, a, b, expression->span);
}

static Operand lower_unary(Lowering *lowering, char mark, Operand operand) {
    if (mark == '&') return lower_address(lowering, operand);
    if (mark == '*') return lower_deref(lowering, operand);
    if (mark == '!')
        return operand_of(emit_not(lowering, as_bool(lowering, operand)), operand.span);
    if (operand_is_unknown(operand)) return operand;
    operand = operand_load(lowering, operand);
    const Node *number = mark == '~' ? as_whole(lowering, operand) : as_number(lowering, operand);
    if (mark == '~')
        number = wide_marked(lowering, emit_node(lowering, OP_BIT_NOT, TYPE_INT, number, NULL),
                             number->is_unsigned);
    else if (mark == '-' && number->is_unsigned)
        number = wide_operation(lowering, OP_SUBTRACT, emit_int(lowering, 0), number);
    else if (mark == '-')
        number = emit_node(lowering, OP_NEGATE, number->type, number, NULL);
    return operand_of(number, operand.span);
}

/* A local of the type that both arms of `a ? b : c` fit. */
static Operand common_place(Lowering *lowering, Operand yes, Operand no) {
    const Node *a = yes.node, *b = no.node;
    Type type = a->type > b->type ? a->type : b->type;
    const HostType *host = a->host && !operand_is_null(yes) ? a->host : b->host ? b->host : a->host;
    if (operand_is_text(yes) && operand_is_text(no)) type = TYPE_STRING;
    if (type != TYPE_GAME) host = NULL;
    if (host && host->kind == HOST_ARRAY) host = host_pointer_to(lowering->arena, host->target);
    Operand place = {.node = emit_local(lowering, NULL, type, host)};
    if (type == TYPE_INT && is_wide(a, b)) place.node = wide_for_both(lowering, place.node, a, b);
    if (yes.choices && no.choices) place.choices = yes.choice ? no.choices : yes.choices;
    return place;
}

static Operand lower_choice(Lowering *lowering, const Expression *expression) {
    Step *step =
        emit_step(lowering, STEP_IF, NULL, as_bool(lowering, lower_value(lowering, expression->a)));
    Block *outer = lowering->block;
    lowering->block = &step->body;
    Operand yes = operand_load(lowering, lower_value(lowering, expression->b));
    lowering->block = &step->otherwise;
    Operand no = operand_load(lowering, lower_value(lowering, expression->c));

    Operand result = operand_unknown(lowering, expression->span);
    if (!operand_is_unknown(yes) && !operand_is_unknown(no)) {
        result = common_place(lowering, yes, no);
        lower_store(lowering, result, no);
        lowering->block = &step->body;
        lower_store(lowering, result, yes);
        result.span = expression->span;
        result.fixed = "it is only a value";
    }
    lowering->block = outer;
    return result;
}

static Operand lower_literal(Lowering *lowering, const Literal *literal) {
    static const Type types[] = {[LITERAL_BOOL] = TYPE_BOOL,
                                 [LITERAL_INT] = TYPE_INT,
                                 [LITERAL_FLOAT] = TYPE_FLOAT,
                                 [LITERAL_STRING] = TYPE_STRING};
    Node *node = emit_node(lowering, OP_CONSTANT, types[literal->kind], NULL, NULL);
    node->value = literal->value;
    node->is_bits = literal->kind == LITERAL_INT && literal->value.i < 0 &&
                    literal->span.source->text[literal->span.offset] == '0';
    Operand operand = operand_of(node, literal->span);
    operand.lasting = true;
    return operand;
}

/* Unlike a place of the game's, a var or a cell is read at once, behind the check of its row. */
static Operand read_ours(Lowering *lowering, Operand operand) {
    Op op = operand.node->op;
    if (operand.table || !(op == OP_VAR || op == OP_SLOT || (op == OP_PARAM && operand.guards)))
        return operand;
    operand.node = emit_read(lowering, operand.node, operand.guards);
    operand.guards = NULL;
    operand.lasting = false;
    return operand;
}

Operand lower_operand(Lowering *lowering, const Expression *expression) {
    Operand operand;
    switch (expression->kind) {
    case EXPRESSION_LITERAL: return lower_literal(lowering, expression->literal);
    case EXPRESSION_MEMBER: return lower_member(lowering, expression);
    case EXPRESSION_INDEX: return read_ours(lowering, lower_index(lowering, expression));
    case EXPRESSION_CALL: return lower_call(lowering, expression);
    case EXPRESSION_BINARY: return lower_binary(lowering, expression);
    case EXPRESSION_CHOICE: return lower_choice(lowering, expression);
    case EXPRESSION_UNARY:
        operand = lower_unary(lowering, *expression->mark, lower_value(lowering, expression->a));
        operand.span = expression->span;
        return operand;
    default: return read_ours(lowering, lower_name(lowering, expression));
    }
}

Operand lower_refuse_table(Lowering *lowering, Operand table) {
    const Param *param = &table.table->param;
    return operand_fail(lowering, table.span, "'%s' is a table, and needs an index for its %s",
                        param->name, param->axes[table.indexed].name);
}

Operand lower_value(Lowering *lowering, const Expression *expression) {
    Operand operand = lower_operand(lowering, expression);
    if (operand.table) return lower_refuse_table(lowering, operand);
    if (operand.node->type == TYPE_VOID)
        return operand_fail(lowering, operand.span, "'%s' gives no value",
                            span_text(lowering->arena, operand.span));
    return operand;
}
