/* The lowered form as short text. Casts to and from the game's types are left out. */
#include "tests/unit/language/support/game.h"

static const char *const words[] = {[OP_ELEMENT] = "at",
                                    [OP_DEREF] = "deref",
                                    [OP_ADDRESS] = "address",
                                    [OP_IS_SET] = "set",
                                    [OP_LENGTH] = "length",
                                    [OP_IF_FLOAT] = "if_float",
                                    [OP_TO_INT] = "int",
                                    [OP_TO_FLOAT] = "float",
                                    [OP_IS_NAN] = "nan",
                                    [OP_TO_STRING] = "string",
                                    [OP_JOIN] = "join",
                                    [OP_NEGATE] = "negate",
                                    [OP_ABS] = "abs",
                                    [OP_ADD] = "add",
                                    [OP_SUBTRACT] = "subtract",
                                    [OP_MULTIPLY] = "multiply",
                                    [OP_MIN] = "min",
                                    [OP_MAX] = "max",
                                    [OP_DIVIDE] = "divide",
                                    [OP_REMAINDER] = "remainder",
                                    [OP_FLOOR] = "floor",
                                    [OP_TRUNCATE] = "truncate",
                                    [OP_SQRT] = "sqrt",
                                    [OP_POW] = "pow",
                                    [OP_BIT_NOT] = "bitnot",
                                    [OP_BIT_AND] = "bitand",
                                    [OP_BIT_OR] = "bitor",
                                    [OP_BIT_XOR] = "xor",
                                    [OP_SHIFT_LEFT] = "left",
                                    [OP_SHIFT_RIGHT] = "right",
                                    [OP_EQUAL] = "eq",
                                    [OP_NOT_EQUAL] = "ne",
                                    [OP_LESS] = "lt",
                                    [OP_LESS_EQUAL] = "le",
                                    [OP_GREATER] = "gt",
                                    [OP_GREATER_EQUAL] = "ge",
                                    [OP_NOT] = "not",
                                    [OP_AND] = "and",
                                    [OP_OR] = "or"};

static const char *const service_words[SERVICE_TOTAL] = {
    [SERVICE_RANDOM] = "random",         [SERVICE_ALERT] = "alert",
    [SERVICE_ROUND_BEGIN] = "begin",     [SERVICE_ROUND_RECORD] = "record",
    [SERVICE_ROUND_END] = "end",         [SERVICE_ROUND_CANCEL] = "cancel",
    [SERVICE_ROUND_ACTIVE] = "active",   [SERVICE_ROUND_NUMBER] = "number",
    [SERVICE_ROUND_SECONDS] = "seconds", [SERVICE_SET_ROUND_SECONDS] = "set_seconds",
    [SERVICE_PLAYER] = "player",         [SERVICE_SET_PLAYER] = "set_player",
    [SERVICE_DIFFICULTY] = "difficulty", [SERVICE_SET_DIFFICULTY] = "set_difficulty",
    [SERVICE_REFRESH] = "refresh",
};

static const char *const faults[] = {"",      "divide", "null",       "index", "nan",
                                     "clamp", "steps",  "difficulty", "type",  "storm"};

#define FORMAT(...) arena_printf(&unit_arena, __VA_ARGS__)

static const char *print_constant(const Node *node) {
    if (node->type == TYPE_STRING) return FORMAT("'%s'", node->value.s);
    if (node->type == TYPE_FLOAT) return FORMAT("%.1f", node->value.f);
    return node->type == TYPE_GAME ? "null" : FORMAT("%lld", (long long)node->value.i);
}

static const char *print_node(const Lowered *lowered, const Node *node) {
    if (!node) return "";
    const char *a = print_node(lowered, node->a), *b = print_node(lowered, node->b);
    switch (node->op) {
    case OP_CONSTANT: return print_constant(node);
    case OP_LOCAL:
        return node->local->name ? node->local->name : FORMAT("t%zu", node->local->index);
    case OP_PARAM:
    case OP_VAR:
        return node->a ? FORMAT("%s[%s]", node->variable->name.text, a) : node->variable->name.text;
    case OP_ARGUMENT: return lowered->match.function->parameters.items[node->value.i].name;
    case OP_RESULT: return "result";
    case OP_THIS: return "this";
    case OP_GLOBAL: return node->symbol->name;
    case OP_FIELD:
        return FORMAT("%s.%s", node->a->op == OP_DEREF ? print_node(lowered, node->a->a) : a,
                      node->symbol->name);
    case OP_FROM_GAME:
    case OP_TO_GAME: return a;
    case OP_FIT:
        if (node->min == INT64_MIN) return FORMAT("round(%s)", a);
        return node->min == INT32_MIN
                   ? FORMAT("fit32(%s)", a)
                   : FORMAT("fit(%s, %lld, %lld)", a, (long long)node->min, (long long)node->max);
    default: return FORMAT("%s(%s%s%s)", words[node->op], a, node->b ? ", " : "", b);
    }
}

static const char *print_step(const Lowered *lowered, const Step *step) {
    const char *target = print_node(lowered, step->target),
               *value = print_node(lowered, step->value);
    const char *body = print_steps(lowered, step->body), *arguments = "";
    for (size_t i = 0; i < step->arguments.count; i++)
        arguments = FORMAT("%s%s%s", arguments, i ? ", " : "",
                           print_node(lowered, step->arguments.items[i]));
    switch (step->kind) {
    case STEP_SET: return FORMAT("%s = %s;", target, value);
    case STEP_ADD: return FORMAT("%s += %s;", target, value);
    case STEP_IF:
        if (!step->otherwise.count) return FORMAT("if %s { %s }", value, body);
        return FORMAT("if %s { %s } else { %s }", value, body,
                      print_steps(lowered, step->otherwise));
    case STEP_LOOP:
        return FORMAT("for %s in %s..%s { %s }", target, value, print_node(lowered, step->limit),
                      body);
    case STEP_PROCEED: return "proceed;";
    case STEP_REPORT: return FORMAT("%s: %s;", lowered->values.items[step->slot].name, value);
    case STEP_FAULT: return FORMAT("fault %s;", faults[step->fault]);
    case STEP_LEAVE: return "leave;";
    default:
        return FORMAT("%s%s%s(%s);", target, step->target ? " = " : "",
                      step->value ? value : service_words[step->service], arguments);
    }
}

const char *print_steps(const Lowered *lowered, Block block) {
    const char *text = "";
    for (size_t i = 0; i < block.count; i++)
        text = FORMAT("%s%s%s", text, i ? " " : "", print_step(lowered, block.items[i]));
    return text;
}

const char *print_values(const Lowered *lowered) {
    const char *text = "";
    for (size_t i = 0; i < lowered->values.count; i++) {
        HitValue value = lowered->values.items[i];
        text = FORMAT("%s%s%s:%s%s", text, i ? " " : "", value.name, value_type_name(value.type),
                      value.is_report ? "?" : "");
    }
    return text;
}
