/* Our own values. Lua 5.4's integers and floats are the language's, so most operators are its. */
#include <inttypes.h>
#include <string.h>

#include "schemas/reach.h"
#include "weaver/print/advice.h"
#include "weaver/targets/lua/advice.h"
#include "weaver/targets/pushed/sandbox.h"

/* With $a and $b for the operands, and $l for the line of a fault. */
static const char *const forms[OP_OR + 1] = {
    [OP_TO_INT] = "($a and 1 or 0)",
    [OP_TO_FLOAT] = "($a * 1.0)",
    [OP_IS_NAN] = "($a ~= $a)",
    [OP_TO_STRING] = "words($a)",
    [OP_JOIN] = "join($a, $b)",
    [OP_LENGTH] = "(#$a)",
    [OP_NEGATE] = "(- $a)",
    [OP_ABS] = "abs($a)",
    [OP_ADD] = "($a + $b)",
    [OP_SUBTRACT] = "($a - $b)",
    [OP_MULTIPLY] = "($a * $b)",
    [OP_MIN] = "min($a, $b)",
    [OP_MAX] = "max($a, $b)",
    [OP_DIVIDE] = "divide($l, $a, $b)",
    [OP_REMAINDER] = "remainder($l, $a, $b)",
    [OP_FLOOR] = "floor($a)",
    [OP_TRUNCATE] = "truncate($a)",
    [OP_SQRT] = "sqrt($a)",
    [OP_POW] = "($a ^ $b)",
    [OP_EXP] = "exp($a)",
    [OP_LOG] = "log($a)",
    [OP_BIT_NOT] = "(~ $a)",
    [OP_BIT_AND] = "($a & $b)",
    [OP_BIT_OR] = "($a | $b)",
    [OP_BIT_XOR] = "($a ~ $b)",
    [OP_SHIFT_LEFT] = "($a << $b)",
    [OP_SHIFT_RIGHT] = "shift_right($a, $b)",
    [OP_EQUAL] = "($a == $b)",
    [OP_NOT_EQUAL] = "($a ~= $b)",
    [OP_LESS] = "($a < $b)",
    [OP_LESS_EQUAL] = "($a <= $b)",
    [OP_GREATER] = "($a > $b)",
    [OP_GREATER_EQUAL] = "($a >= $b)",
    [OP_NOT] = "(not $a)",
    [OP_AND] = "($a and $b)",
    [OP_OR] = "($a or $b)",
};

const char *sandbox_refuse(Sandbox *box, const char *format, ...) {
    if (box->obstacle) return "nil";
    char why[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    box->obstacle = arena_strdup(box->arena, why);
    box->obstacle_line = box->line;
    return "nil";
}

const char *sandbox_local(Sandbox *box, const Local *local) {
    if (local->host && local->host->kind != HOST_POINTER && !host_is_number(local->host))
        return sandbox_refuse(box, "it holds a whole '%s'", local->host->spelling);
    if (local->index < box->named_locals) return arena_printf(box->arena, "l%zu", local->index);
    return arena_printf(box->arena, "more[%zu]", local->index - box->named_locals + 1);
}

const char *sandbox_cached(Sandbox *box, int64_t read) {
    int place = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, box->reads) {
        int64_t known;
        if (json_as_int(item, &known) && known == read) break;
        place++;
    }
    if (place == REACH_MAX_CACHED) return NULL;
    if (!item) json_push(box->reads, json_int(read));
    return arena_printf(box->arena, "v%d", place + 1);
}

static Type nearest_type(const HostType *type) {
    return type->kind == HOST_BOOL ? TYPE_BOOL : type->kind == HOST_INT ? TYPE_INT : TYPE_FLOAT;
}

static const char *cast(Sandbox *box, const char *text, Type from, Type to) {
    if (from == to) return text;
    if (to == TYPE_BOOL) return arena_printf(box->arena, "(%s ~= 0)", text);
    if (from == TYPE_BOOL)
        return cast(box, arena_printf(box->arena, "(%s and 1 or 0)", text), TYPE_INT, to);
    return arena_printf(box->arena, to == TYPE_FLOAT ? "(%s * 1.0)" : "(truncate(%s) | 0)", text);
}

const char *sandbox_number(Sandbox *box, const Node *node) {
    if (!host_is_number(node->host))
        return sandbox_refuse(box, "it holds a '%s'", node->host->spelling);
    Type type = nearest_type(node->host);
    if (node->op == OP_CONSTANT) return lua_constant(box->arena, type, (Value){0});
    if (node->op == OP_LOCAL) return sandbox_local(box, node->local);
    if (node->op != OP_TO_GAME) return sandbox_read(box, node);
    const char *text = cast(box, sandbox_value(box, node->a), node->a->type, type);
    bool is_single = type == TYPE_FLOAT && node->host->bits == 32;
    return is_single ? arena_printf(box->arena, "single(%s)", text) : text;
}

static const char *fill(Sandbox *box, const Node *node) {
    const char *form = forms[node->op], *text = "";
    if (!form) return sandbox_refuse(box, "it holds one of the game's values");
    const char *a = sandbox_value(box, node->a), *b = node->b ? sandbox_value(box, node->b) : "";
    for (const char *mark; (mark = strchr(form, '$')); form = mark + 2) {
        const char *part = mark[1] == 'l'   ? arena_printf(box->arena, "%u", node->line)
                           : mark[1] == 'a' ? a
                                            : b;
        text = arena_printf(box->arena, "%s%.*s%s", text, (int)(mark - form), form, part);
    }
    return arena_printf(box->arena, "%s%s", text, form);
}

static const char *parameter(Sandbox *box, const Node *node) {
    size_t index = node->variable->index;
    if (node->a)
        return arena_printf(box->arena, "param(%zu, %s)", index, sandbox_value(box, node->a));
    const char *cached = box->caches_params && node->type != TYPE_STRING
                             ? sandbox_cached(box, -1 - (int64_t)index)
                             : NULL;
    return cached ? cached : arena_printf(box->arena, "param(%zu, 0)", index);
}

const char *sandbox_var(Sandbox *box, const Node *var) {
    return advice_var_number(box->arena, var, var->a ? sandbox_value(box, var->a) : NULL);
}

/* A call out of Lua costs as much as a whole rule, so the usual numbers are spared it. */
static const char *fit(Sandbox *box, const Node *node) {
    Arena *arena = box->arena;
    const char *a = sandbox_value(box, node->a);
    const char *call = arena_printf(arena, "fit(%u, %s, %s, %s)", node->line, a,
                                    lua_int(arena, node->min), lua_int(arena, node->max));
    if (node->a->op != OP_LOCAL || node->min > 0) return call;
    const char *most = lua_int(arena, node->max < INT32_MAX ? node->max : INT32_MAX);
    if (node->a->type == TYPE_INT)
        return arena_printf(arena, "(%s >= 0 and %s <= %s and %s or %s)", a, a, most, a, call);
    return arena_printf(arena,
                        "(%s >= 0 and %s <= %s.0 and (%s + 0.49999999999999994) // 1 | 0 or %s)", a,
                        a, most, a, call);
}

/* A node whose operands are the game's. An object that is not a pointer is never null. */
static const char *of_game(Sandbox *box, const Node *node) {
    Arena *arena = box->arena;
    const Node *a = node->a;
    bool is_object = a->host->kind == HOST_STRING || a->host->kind == HOST_FUNCTION;
    switch (node->op) {
    case OP_FROM_GAME:
        if (node->type == TYPE_STRING) return sandbox_text(box, a);
        return cast(box, sandbox_number(box, a), nearest_type(a->host), node->type);
    case OP_LENGTH: return sandbox_length(box, a);
    case OP_IDENTITY: return arena_printf(arena, "identity(%s)", sandbox_pointer(box, a).text);
    case OP_IS_SET:
        return is_object ? "true" : arena_printf(arena, "(%s ~= 0)", sandbox_pointer(box, a).text);
    default:
        if (!node->b || is_object) return node->op == OP_EQUAL ? "false" : "true";
        const char *first = sandbox_pointer(box, a).text;
        return arena_printf(arena, "(%ssame(%s, %s))", node->op == OP_EQUAL ? "" : "not ", first,
                            sandbox_pointer(box, node->b).text);
    }
}

const char *sandbox_value(Sandbox *box, const Node *node) {
    Arena *arena = box->arena;
    if (node->type == TYPE_GAME) return sandbox_number(box, node);
    switch (node->op) {
    case OP_CONSTANT: return lua_constant(arena, node->type, node->value);
    case OP_LOCAL: return sandbox_local(box, node->local);
    case OP_PARAM: return parameter(box, node);
    case OP_VAR: return arena_printf(arena, "get(%s)", sandbox_var(box, node));
    case OP_SLOT:
        return arena_printf(arena, "slot(%s, %" PRId64 ", %d)", sandbox_value(box, node->a),
                            node->value.i, node->type);
    case OP_FIT: return fit(box, node);
    default: return node->a->type == TYPE_GAME ? of_game(box, node) : fill(box, node);
    }
}
