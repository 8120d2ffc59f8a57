/* Prints the lowered form's nodes, for an `unchecked` block. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "weaver/targets/csharp/advice.h"
#include "weaver/targets/csharp/host.h"

/* Each is one of C#'s operators, or else a method of the runtime. */
static const struct {
    const char *symbol, *method;
    bool faults;
} operations[] = {
    [OP_IS_NAN] = {.method = "IsNaN"},
    [OP_TO_STRING] = {.method = "Spell"},
    [OP_JOIN] = {.method = "Join"},
    [OP_NEGATE] = {.method = "Negate"},
    [OP_ABS] = {.method = "Abs"},
    [OP_ADD] = {.symbol = "+"},
    [OP_SUBTRACT] = {.symbol = "-"},
    [OP_MULTIPLY] = {.symbol = "*"},
    [OP_MIN] = {.method = "Min"},
    [OP_MAX] = {.method = "Max"},
    [OP_DIVIDE] = {.method = "Divide", .faults = true},
    [OP_REMAINDER] = {.method = "Remainder", .faults = true},
    [OP_FLOOR] = {.method = "Floor"},
    [OP_TRUNCATE] = {.method = "Truncate"},
    [OP_SQRT] = {.method = "Sqrt"},
    [OP_POW] = {.method = "Pow"},
    [OP_EXP] = {.method = "Exp"},
    [OP_LOG] = {.method = "Log"},
    [OP_BIT_NOT] = {.symbol = "~"},
    [OP_BIT_AND] = {.symbol = "&"},
    [OP_BIT_OR] = {.symbol = "|"},
    [OP_BIT_XOR] = {.symbol = "^"},
    [OP_SHIFT_LEFT] = {.symbol = "<< (int)"},
    [OP_SHIFT_RIGHT] = {.symbol = ">> (int)"},
    [OP_EQUAL] = {.symbol = "=="},
    [OP_NOT_EQUAL] = {.symbol = "!="},
    [OP_LESS] = {.symbol = "<"},
    [OP_LESS_EQUAL] = {.symbol = "<="},
    [OP_GREATER] = {.symbol = ">"},
    [OP_GREATER_EQUAL] = {.symbol = ">="},
    [OP_NOT] = {.symbol = "!"},
    [OP_AND] = {.symbol = "&&"},
    [OP_OR] = {.symbol = "||"},
};

const char *cs_runtime_word(Type type) {
    return type == TYPE_FLOAT ? "Float" : type == TYPE_STRING ? "Text" : "Int";
}

/* An argument under its own name would hide the field that advice calls `::name`. */
const char *cs_argument_name(Arena *arena, const CsFunction *function, size_t index) {
    return arena_printf(arena, "gs_arg_%s", function->host.parameters.items[index].name);
}

const char *cs_type_carrier(Arena *arena, const char *expression) {
    return arena_printf(arena, "true ? null : new[] { %s }", expression);
}

const char *cs_quote(Arena *arena, const char *text) {
    char *quoted = arena_alloc(arena, strlen(text) + 1, sizeof "\\u0000"), *end = quoted;
    *end++ = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        end += sprintf(end,
                       *at < ' ' || *at > '~'      ? "\\u%04x"
                       : *at == '"' || *at == '\\' ? "\\%c"
                                                   : "%c",
                       *at);
    *end = '"';
    return quoted;
}

const char *cs_integer(Arena *arena, int64_t value) {
    if (value == INT64_MIN) return "long.MinValue";
    if (value == INT64_MAX) return "long.MaxValue";
    return arena_printf(arena, value < 0 ? "(%" PRId64 "L)" : "%" PRId64 "L", value);
}

const char *cs_float(Arena *arena, double value) {
    char digits[NUMBER_TEXT_SIZE];
    /* Not every compiler keeps the sign of a literal zero. */
    if (value == 0 && signbit(value)) return "(1 / double.NegativeInfinity)";
    return arena_printf(arena, value < 0 ? "(%sD)" : "%sD", number_format(value, digits));
}

static bool is_dynamic(const Node *node) {
    return node->type == TYPE_GAME && node->host->kind == HOST_DYNAMIC;
}

static const char *constant(Arena *arena, const Node *node) {
    switch (node->type) {
    case TYPE_BOOL: return node->value.i ? "true" : "false";
    case TYPE_INT: return cs_integer(arena, node->value.i);
    case TYPE_FLOAT: return cs_float(arena, node->value.f);
    case TYPE_STRING: return cs_quote(arena, node->value.s);
    default:
        if (!host_is_number(node->host)) return "null";
        return arena_printf(arena, "default(%s)", cs_type(node->host)->code);
    }
}

static bool is_untestable(const CsAdvice *advice, const Node *node) {
    for (size_t i = 0; i < advice->callees.count; i++)
        if (advice->callees.items[i] == node) return true;
    const CsSymbol *symbol = node->symbol ? node->symbol->handle : NULL;
    return symbol && symbol->may_be_type;
}

/* The game's own `==` is not asked, unless the type comes from outside. */
static const char *is_set(CsAdvice *advice, const Node *node, const char *method) {
    if (is_untestable(advice, node)) return "true";
    const char *text = cs_expression(advice, node);
    const CsScope *scope = cs_type(node->host)->scope;
    bool is_ours = scope ? !scope->has_outside_base
                         : !is_dynamic(node) &&
                               (node->host->kind == HOST_STRING || node->host->target->is_counted);
    if (is_ours) return arena_printf(advice->arena, "((object)%s != null)", text);
    advice->needs |= CS_NEEDS_OUTSIDE;
    return arena_printf(advice->arena, "gs_run.%s(%s)", method, text);
}

static bool is_our_number(const Node *node) {
    return node->op == OP_TO_GAME && (node->a->type == TYPE_INT || node->a->type == TYPE_FLOAT);
}

/* Whether two of the game's values are equal. */
static const char *same(CsAdvice *advice, const Node *a, const Node *b) {
    Arena *arena = advice->arena;
    if (a->op == OP_CONSTANT && b->op == OP_CONSTANT) return "true";
    if (a->op == OP_CONSTANT || (is_our_number(a) && !is_our_number(b))) return same(advice, b, a);
    if (b->op == OP_CONSTANT) return arena_printf(arena, "(!%s)", is_set(advice, a, "Exists"));
    const char *left = cs_expression(advice, a);
    if (is_our_number(b))
        return arena_printf(arena, "(gs_run.Number(%s) == %s)", left, cs_expression(advice, b->a));
    const char *cast = cs_type(a->host)->scope ? "(object)" : "";
    return arena_printf(arena, "(%s%s == %s%s)", cast, left, cast, cs_expression(advice, b));
}

const char *cs_plain(CsAdvice *advice, const Node *node) {
    const char *text = cs_expression(advice, node);
    return is_dynamic(node) ? arena_printf(advice->arena, "gs_run.Plain(%s)", text) : text;
}

static const char *operation(CsAdvice *advice, const Node *node) {
    Arena *arena = advice->arena;
    if (node->a->type == TYPE_GAME && node->b)
        return arena_printf(arena, "%s%s", node->op == OP_EQUAL ? "" : "!",
                            same(advice, node->a, node->b));
    const char *a = cs_plain(advice, node->a), *symbol = operations[node->op].symbol;
    const char *b = node->b ? cs_expression(advice, node->b) : NULL;
    if (symbol)
        return b ? arena_printf(arena, "(%s %s %s)", a, symbol, b)
                 : arena_printf(arena, "(%s%s)", symbol, a);
    const char *line = operations[node->op].faults ? arena_printf(arena, "%u, ", node->line) : "";
    return arena_printf(arena, "gs_run.%s(%s%s%s%s)", operations[node->op].method, line, a,
                        b ? ", " : "", b ? b : "");
}

const char *cs_var(CsAdvice *advice, const Node *var) {
    const char *cell = var->a ? cs_expression(advice, var->a) : NULL;
    return arena_printf(advice->arena, "%s%s /* %s */", cell ? "(int)" : "",
                        advice_var_number(advice->arena, var, cell), var->variable->name.text);
}

static const char *variable(CsAdvice *advice, const Node *node) {
    Arena *arena = advice->arena;
    const char *word = cs_runtime_word(node->type), *read;
    if (node->op == OP_VAR)
        read = arena_printf(arena, "gs_run.Get%s(%s)", word, cs_var(advice, node));
    else
        read = arena_printf(arena, "gs_run.Param%s(%zu /* %s */%s%s)", word, node->variable->index,
                            node->variable->name.text, node->a ? ", " : "",
                            node->a ? cs_expression(advice, node->a) : "");
    return node->type == TYPE_BOOL ? arena_printf(arena, "(%s != 0)", read) : read;
}

static const char *slot(CsAdvice *advice, const Node *node) {
    const char *read =
        arena_printf(advice->arena, "gs_run.Slot%s(%s, %" PRId64 ")", cs_runtime_word(node->type),
                     cs_expression(advice, node->a), node->value.i);
    return node->type == TYPE_BOOL ? arena_printf(advice->arena, "(%s != 0)", read) : read;
}

static const char *object(CsAdvice *advice, const Node *node) {
    const char *type = cs_type(node->host)->code;
    return arena_printf(advice->arena, "((%s)gs_run.ObjectOf(%s))", type ? type : "object",
                        cs_expression(advice, node->a));
}

static const char *place(CsAdvice *advice, const Node *node) {
    Arena *arena = advice->arena;
    const CsSymbol *symbol = node->symbol ? node->symbol->handle : NULL;
    const char *name = node->symbol ? node->symbol->name : "";
    if (symbol && symbol->is_property) advice->needs |= CS_NEEDS_GUARD;
    switch (node->op) {
    case OP_ARGUMENT: return cs_argument_name(arena, advice->function, (size_t)node->value.i);
    case OP_RESULT: return "gs_result";
    case OP_THIS: return advice->function->host.kind ? "gs_this" : "this";
    case OP_GLOBAL: return name;
    case OP_FIELD: return arena_printf(arena, "%s.%s", cs_expression(advice, node->a), name);
    case OP_ELEMENT: {
        const char *index = cs_expression(advice, node->b);
        return arena_printf(arena, "%s[%s%s]", cs_expression(advice, node->a),
                            node->b->type == TYPE_INT ? "(int)" : "", index);
    }
    case OP_ADDRESS:
        advice->obstacle = "C# takes & only of what is passed to a 'ref' or 'out' parameter";
        return "null";
    default: return cs_expression(advice, node->a);
    }
}

static const char *from_game(CsAdvice *advice, const Node *node) {
    const char *a = cs_expression(advice, node->a);
    if (node->type == TYPE_STRING) return arena_printf(advice->arena, "gs_run.FromGame(%s)", a);
    if (is_dynamic(node->a)) return arena_printf(advice->arena, "gs_run.Number(%s)", a);
    if (node->type == TYPE_BOOL) return a;
    return arena_printf(advice->arena, "(%s)%s", node->type == TYPE_INT ? "long" : "double", a);
}

/* Where an outside method takes a number, an int or a float fits wherever a wider one would. */
static const char *to_outside(CsAdvice *advice, const Node *a) {
    if (a->op == OP_FROM_GAME) return cs_expression(advice, a->a);
    const char *text = cs_expression(advice, a);
    if (a->is_unsigned)
        text = arena_printf(advice->arena, "(%s && %s < 0 ? long.MaxValue : %s)",
                            cs_expression(advice, a->is_unsigned), text, text);
    if (a->type == TYPE_FLOAT) return arena_printf(advice->arena, "(float)%s", text);
    if (a->type != TYPE_INT) return text;
    return arena_printf(advice->arena, "(int)gs_run.Fit(%u, %s, int.MinValue, int.MaxValue)",
                        a->line, text);
}

static const char *to_game(CsAdvice *advice, const Node *node) {
    Arena *arena = advice->arena;
    if (is_dynamic(node) && node->a->type != TYPE_STRING) return to_outside(advice, node->a);
    const char *a = cs_expression(advice, node->a), *code = cs_type(node->host)->code;
    if (node->a->type == TYPE_STRING) return arena_printf(arena, "gs_run.ToGame(%s)", a);
    if (!host_is_number(node->host) || !code) return a;
    if (!strcmp(code, "decimal"))
        return arena_printf(arena, "gs_run.FitDecimal(%u, %s)", node->line, a);
    return arena_printf(arena, "(%s)%s", code, a);
}

static const char *length(CsAdvice *advice, const Node *of) {
    const char *a = cs_expression(advice, of);
    if (is_dynamic(of)) return arena_printf(advice->arena, "gs_run.Count(%s)", a);
    bool is_list = of->type == TYPE_GAME && of->host->kind == HOST_RECORD;
    return arena_printf(advice->arena, "(long)%s.%s", a, is_list ? "Count" : "Length");
}

const char *cs_expression(CsAdvice *advice, const Node *node) {
    Arena *arena = advice->arena;
    if (is_dynamic(node)) {
        advice->outside_uses++;
        advice->needs |= CS_NEEDS_OUTSIDE | CS_NEEDS_GUARD;
    }
    if (node->op >= OP_ARGUMENT && node->op <= OP_ADDRESS) return place(advice, node);
    switch (node->op) {
    case OP_CONSTANT: return constant(arena, node);
    case OP_LOCAL: return advice_local_name(arena, node->local);
    case OP_PARAM:
    case OP_VAR: return variable(advice, node);
    case OP_SLOT: return slot(advice, node);
    case OP_IDENTITY:
        return arena_printf(arena, "gs_run.Identity(%s)", cs_expression(advice, node->a));
    case OP_OBJECT: return object(advice, node);
    case OP_FROM_GAME: return from_game(advice, node);
    case OP_TO_GAME: return to_game(advice, node);
    case OP_IS_SET: return is_set(advice, node->a, "IsSet");
    case OP_IF_FLOAT:
        advice->needs |= CS_NEEDS_OUTSIDE;
        return arena_printf(arena, "gs_run.IfFloat(%s)", cs_expression(advice, node->a));
    case OP_LENGTH: return length(advice, node->a);
    case OP_TO_INT: return arena_printf(arena, "(%s ? 1L : 0L)", cs_expression(advice, node->a));
    case OP_TO_FLOAT: return arena_printf(arena, "(double)%s", cs_expression(advice, node->a));
    case OP_FIT:
        return arena_printf(arena, "gs_run.Fit(%u, %s, %s, %s)", node->line,
                            cs_expression(advice, node->a), cs_integer(arena, node->min),
                            cs_integer(arena, node->max));
    default: return operation(advice, node);
    }
}
