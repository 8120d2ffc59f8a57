/* Prints the lowered form's nodes. What is printed can be an operand of any binary operator. */
#include <inttypes.h>

#include "weaver/targets/c/clang/types.h"
#include "weaver/targets/c/print/advice.h"
#include "weaver/targets/c/print/cpp_advice.h"

/* How each operation is spelt. One with both spellings uses its operator on ints and bools. */
static const struct {
    const char *symbol;
    const char *function; /* gs_TYPE_FUNCTION in the runtime, by the first operand's type. */
    bool faults;
} operations[] = {
    [OP_IS_NAN] = {.function = "is_nan"},
    [OP_LENGTH] = {.function = "length"},
    [OP_NEGATE] = {.function = "negate"},
    [OP_ABS] = {.function = "abs"},
    [OP_ADD] = {.function = "add"},
    [OP_SUBTRACT] = {.function = "subtract"},
    [OP_MULTIPLY] = {.function = "multiply"},
    [OP_MIN] = {.function = "min"},
    [OP_MAX] = {.function = "max"},
    [OP_DIVIDE] = {.function = "divide", .faults = true},
    [OP_REMAINDER] = {.function = "remainder", .faults = true},
    [OP_FLOOR] = {.function = "floor"},
    [OP_TRUNCATE] = {.function = "truncate"},
    [OP_SQRT] = {.function = "sqrt"},
    [OP_POW] = {.function = "pow"},
    [OP_EXP] = {.function = "exp"},
    [OP_LOG] = {.function = "log"},
    [OP_BIT_NOT] = {.symbol = "~"},
    [OP_BIT_AND] = {.symbol = "&"},
    [OP_BIT_OR] = {.symbol = "|"},
    [OP_BIT_XOR] = {.symbol = "^"},
    [OP_SHIFT_LEFT] = {.function = "shift_left"},
    [OP_SHIFT_RIGHT] = {.function = "shift_right"},
    [OP_EQUAL] = {.symbol = "==", .function = "equal"},
    [OP_NOT_EQUAL] = {.symbol = "!=", .function = "not_equal"},
    [OP_LESS] = {.symbol = "<", .function = "less"},
    [OP_LESS_EQUAL] = {.symbol = "<=", .function = "less_equal"},
    [OP_GREATER] = {.symbol = ">", .function = "greater"},
    [OP_GREATER_EQUAL] = {.symbol = ">=", .function = "greater_equal"},
    [OP_NOT] = {.symbol = "!"},
    [OP_AND] = {.symbol = "&&"},
    [OP_OR] = {.symbol = "||"},
};

const char *c_runtime_word(Type type) {
    return type == TYPE_FLOAT ? "float" : type == TYPE_STRING ? "text" : "int";
}

static const char *integer(Arena *arena, int64_t value) {
    if (value == INT64_MIN) return "GS_INT_MIN";
    if (value == INT64_MAX) return "GS_INT_MAX";
    return arena_printf(arena, "%" PRId64, value);
}

static const char *constant(Arena *arena, const Node *node) {
    if (node->type == TYPE_FLOAT) return c_float(arena, node->value.f);
    if (node->type == TYPE_STRING) return c_quote(arena, node->value.s);
    if (node->type != TYPE_GAME) return integer(arena, node->value.i);
    return node->host && host_is_number(node->host) ? "0" : "(void *)0";
}

static const char *operation(Arena *arena, CAdvice *advice, const Node *node) {
    const char *a = c_expression(arena, advice, node->a);
    const char *b = node->b ? c_expression(arena, advice, node->b) : NULL;
    const char *symbol = operations[node->op].symbol;
    Type type = node->a->type;
    if (symbol && type == TYPE_GAME)
        return arena_printf(arena, "((const void *)%s %s (const void *)%s)", a, symbol, b);
    if (symbol && type != TYPE_FLOAT && type != TYPE_STRING)
        return b ? arena_printf(arena, "(%s %s %s)", a, symbol, b)
                 : arena_printf(arena, "(%s%s)", symbol, a);

    if (type == TYPE_STRING) advice->needs |= C_NEEDS_TEXT;
    const char *place =
        operations[node->op].faults ? arena_printf(arena, "&gs_now, %u, ", node->line) : "";
    return arena_printf(arena, "gs_%s_%s(%s%s%s%s)", c_runtime_word(type),
                        operations[node->op].function, place, a, b ? ", " : "", b ? b : "");
}

const char *c_var(Arena *arena, CAdvice *advice, const Node *var) {
    const char *cell = var->a ? c_expression(arena, advice, var->a) : NULL;
    return arena_printf(arena, "%s%s /* %s */", cell ? "(unsigned)" : "",
                        advice_var_number(arena, var, cell), var->variable->name.text);
}

static const char *parameter(Arena *arena, CAdvice *advice, const Node *node) {
    const Variable *variable = node->variable;
    const char *index = arena_printf(arena, "%zu /* %s */", variable->index, variable->name.text);
    const char *word = c_runtime_word(node->type);
    if (node->op == OP_VAR)
        return arena_printf(arena, "gs_run_get_%s(&gs_now, %s)", word, c_var(arena, advice, node));
    if (!node->a) return arena_printf(arena, "gs_as_%s(gs_run_param(&gs_now, %s))", word, index);
    return arena_printf(arena, "gs_as_%s(gs_run_cell(&gs_now, %s, %s))", word, index,
                        c_expression(arena, advice, node->a));
}

const char *c_slot(Arena *arena, CAdvice *advice, const Node *node) {
    advice->needs |= C_NEEDS_PATTERNS | (node->type == TYPE_STRING ? C_NEEDS_TEXT : 0);
    return arena_printf(arena, "gs_slot(%s, %" PRId64 ")", c_expression(arena, advice, node->a),
                        node->value.i);
}

static const char *slot_value(Arena *arena, CAdvice *advice, const Node *node) {
    const char *slot = c_slot(arena, advice, node);
    if (node->type == TYPE_STRING) return arena_printf(arena, "(char *)%s", slot);
    return arena_printf(arena, "gs_as_%s(%s)", c_runtime_word(node->type), slot);
}

/* An object's identity is its address. */
static const char *object(Arena *arena, CAdvice *advice, const Node *node) {
    const char *type = node->op == OP_OBJECT ? c_type_name(arena, node->host) : "gs_int";
    return arena_printf(arena, "((%s)(__INTPTR_TYPE__)%s)", type,
                        c_expression(arena, advice, node->a));
}

/* The operand of a postfix operator. */
static const char *owner(Arena *arena, CAdvice *advice, const Node *node) {
    const char *text = c_expression(arena, advice, node);
    bool is_cast = node->op == OP_TO_GAME || node->op == OP_CONSTANT;
    return is_cast ? arena_printf(arena, "(%s)", text) : text;
}

static const char *field(Arena *arena, CAdvice *advice, const Node *node) {
    bool through_pointer = node->a->op == OP_DEREF;
    return arena_printf(arena, "%s%s%s",
                        owner(arena, advice, through_pointer ? node->a->a : node->a),
                        through_pointer ? "->" : ".", node->symbol->name);
}

const char *c_place(Arena *arena, CAdvice *advice, const Node *node) {
    switch (node->op) {
    case OP_ARGUMENT: {
        CArgument *argument = &advice->frame->arguments[node->value.i];
        argument->used = true;
        return arena_printf(arena, "gs_call->%s", argument->member);
    }
    case OP_RESULT: return "gs_call->gs_result";
    case OP_THIS: return "gs_call->gs_this";
    case OP_FIELD: return field(arena, advice, node);
    case OP_ELEMENT:
        return arena_printf(arena, "%s[%s]", owner(arena, advice, node->a),
                            c_expression(arena, advice, node->b));
    case OP_DEREF: return arena_printf(arena, "(*%s)", c_expression(arena, advice, node->a));
    case OP_ADDRESS:
        if (node->a->op == OP_ARGUMENT) advice->frame->arguments[node->a->value.i].assigned = true;
        return arena_printf(arena, "(&%s)", c_expression(arena, advice, node->a));
    default:
        /* A macro need not have put its own parentheses. */
        return node->symbol->handle ? arena_printf(arena, "(%s)", node->symbol->name)
                                    : node->symbol->name;
    }
}

static const char *conversion(Arena *arena, CAdvice *advice, const Node *node) {
    const char *a = c_expression(arena, advice, node->a);
    if (node->op == OP_FIT)
        return arena_printf(arena, "gs_%s_fit(&gs_now, %u, %s, %s, %s)",
                            c_runtime_word(node->a->type), node->line, a, integer(arena, node->min),
                            integer(arena, node->max));
    switch (node->type) {
    case TYPE_BOOL: return arena_printf(arena, "(%s != 0)", a);
    case TYPE_INT: return arena_printf(arena, "(gs_int)%s", a);
    case TYPE_FLOAT: return arena_printf(arena, "(double)%s", a);
    default: {
        const char *type = c_type_name(arena, node->host);
        if (node->host->kind == HOST_RECORD || node->host->kind == HOST_OPAQUE) return a;
        if (!type && node->host->kind == HOST_POINTER) type = "void *";
        return type ? arena_printf(arena, "(%s)%s", type, a) : a;
    }
    }
}

const char *c_expression(Arena *arena, CAdvice *advice, const Node *node) {
    const char *text = c_advice_is_cpp(advice) ? cpp_expression(arena, advice, node) : NULL;
    if (text) return text;
    switch (node->op) {
    case OP_CONSTANT: return constant(arena, node);
    case OP_LOCAL: return advice_local_name(arena, node->local);
    case OP_PARAM:
    case OP_VAR: return parameter(arena, advice, node);
    case OP_SLOT: return slot_value(arena, advice, node);
    case OP_IDENTITY:
    case OP_OBJECT: return object(arena, advice, node);
    case OP_ARGUMENT:
    case OP_RESULT:
    case OP_THIS:
    case OP_GLOBAL:
    case OP_FIELD:
    case OP_ELEMENT:
    case OP_DEREF:
    case OP_ADDRESS: return c_place(arena, advice, node);
    case OP_FROM_GAME:
    case OP_TO_GAME:
    case OP_IS_SET:
    case OP_TO_INT:
    case OP_TO_FLOAT:
    case OP_FIT: return conversion(arena, advice, node);
    default: return operation(arena, advice, node);
    }
}
