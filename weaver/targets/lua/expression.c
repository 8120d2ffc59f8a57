/* An int is a Lua integer, or in LuaJIT a whole number that is never minus zero. */
#include <string.h>

#include "weaver/print/advice.h"
#include "weaver/targets/lua/expression.h"

/* How each operation reads, with $a and $b for the operands and $f for the place of a fault. */
static const struct {
    const char *any, *on_ints;
} forms[] = {
    [OP_IDENTITY] = {"gs_run.identity($a)", NULL},
    [OP_OBJECT] = {"gs_run.object($a)", NULL},
    [OP_IS_SET] = {"(($a or 0) ~= 0)", NULL},
    [OP_TO_INT] = {"($a and 1 or 0)", NULL},
    [OP_TO_FLOAT] = {"($a * 1.0)", NULL},
    [OP_JOIN] = {"gs_run.join($a, $b)", NULL},
    [OP_TO_STRING] = {"gs_run.float_text($a)", "gs_run.int_text($a)"},
    [OP_NEGATE] = {"(-$a)", "(0 - $a)"},
    [OP_ABS] = {"gs_run.abs($a)", NULL},
    [OP_ADD] = {"($a + $b)", NULL},
    [OP_SUBTRACT] = {"($a - $b)", NULL},
    [OP_MULTIPLY] = {"($a * $b)", "($a * $b + 0)"},
    [OP_MIN] = {"gs_run.min($a, $b)", NULL},
    [OP_MAX] = {"gs_run.max($a, $b)", NULL},
    [OP_DIVIDE] = {"gs_run.divide($f, $a, $b)", "gs_run.quotient($f, $a, $b)"},
    [OP_REMAINDER] = {"gs_run.remainder($f, $a, $b)", NULL},
    [OP_FLOOR] = {"gs_run.floor($a)", NULL},
    [OP_TRUNCATE] = {"gs_run.truncate($a)", NULL},
    [OP_SQRT] = {"gs_run.sqrt($a)", NULL},
    [OP_POW] = {"($a ^ $b)", NULL},
    [OP_EXP] = {"gs_run.exp($a)", NULL},
    [OP_LOG] = {"gs_run.log($a)", NULL},
    [OP_BIT_NOT] = {"(-1 - $a)", NULL},
    [OP_BIT_AND] = {"gs_run.bit_and($a, $b)", NULL},
    [OP_BIT_OR] = {"gs_run.bit_or($a, $b)", NULL},
    [OP_BIT_XOR] = {"gs_run.bit_xor($a, $b)", NULL},
    [OP_SHIFT_LEFT] = {"gs_run.shift_left($a, $b)", NULL},
    [OP_SHIFT_RIGHT] = {"gs_run.shift_right($a, $b)", NULL},
    [OP_EQUAL] = {"($a == $b)", NULL},
    [OP_NOT_EQUAL] = {"($a ~= $b)", NULL},
    [OP_LESS] = {"($a < $b)", NULL},
    [OP_LESS_EQUAL] = {"($a <= $b)", NULL},
    [OP_GREATER] = {"($a > $b)", NULL},
    [OP_GREATER_EQUAL] = {"($a >= $b)", NULL},
    [OP_NOT] = {"(not $a)", NULL},
};

static const char *operation(LuaPrinter *printer, const Node *node) {
    const char *form = forms[node->op].any, *text = "";
    if (node->a->type == TYPE_INT && forms[node->op].on_ints) form = forms[node->op].on_ints;
    if (node->op == OP_DIVIDE && node->type == TYPE_FLOAT && node->b->op == OP_CONSTANT &&
        node->b->value.f != 0)
        form = "($a / $b)";
    for (const char *mark; (mark = strchr(form, '$')); form = mark + 2) {
        const char *part = mark[1] == 'f'
                               ? arena_printf(printer->arena, "%zu, %u", printer->site, node->line)
                               : lua_expression(printer, mark[1] == 'a' ? node->a : node->b);
        text = arena_printf(printer->arena, "%s%.*s%s", text, (int)(mark - form), form, part);
    }
    return arena_printf(printer->arena, "%s%s", text, form);
}

static const char *temporary(LuaPrinter *printer, const char *value) {
    const char *name = arena_printf(printer->arena, "gs_t%zu", ++printer->temporaries);
    lua_code_line(printer->code, "local %s = %s", name, value);
    return name;
}

const char *lua_named(LuaPrinter *printer, const Node *node) {
    const char *text = lua_expression(printer, node);
    return strpbrk(text, "(.[\"") || node->op == OP_CONSTANT ? temporary(printer, text) : text;
}

void lua_refuse_if(LuaPrinter *printer, const char *condition, unsigned line) {
    lua_code_line(printer->code, "if %s then gs_run.wrong_type(%zu, %u) goto %s end", condition,
                  printer->site, line, printer->leave);
    printer->left = true;
}

/* The runtime's conversions give nil for a value of the wrong type. */
static const char *converted(LuaPrinter *printer, const char *function, const char *value,
                             unsigned line) {
    const char *name =
        temporary(printer, arena_printf(printer->arena, "gs_run.%s(%s)", function, value));
    lua_refuse_if(printer, arena_printf(printer->arena, "%s == nil", name), line);
    return name;
}

const char *lua_from_game(LuaPrinter *printer, const char *name, Type type, unsigned line) {
    Arena *arena = printer->arena;
    if (type == TYPE_BOOL) return converted(printer, "as_bool", name, line);
    if (type == TYPE_STRING) return converted(printer, "as_text", name, line);
    lua_refuse_if(printer, arena_printf(arena, "gs_run.type(%s) ~= \"number\"", name), line);
    if (type == TYPE_FLOAT) return arena_printf(arena, "(%s * 1.0)", name);
    return arena_printf(arena, "(gs_run.whole(%s) or gs_run.round(%zu, %u, %s))", name,
                        printer->site, line, name);
}

Type lua_number_type(const LuaPrinter *printer, size_t argument) {
    const Formal *formal = printer->lowered->match.arguments[argument].formal;
    Type type = formal ? type_named(formal->type) : TYPE_VOID;
    return type == TYPE_INT || type == TYPE_FLOAT ? type : TYPE_VOID;
}

const char *lua_number_copy(const LuaPrinter *printer, size_t argument) {
    return arena_printf(printer->arena, "gs_number%zu", argument + 1);
}

static const char *from_game(LuaPrinter *printer, const Node *node) {
    size_t argument = (size_t)node->a->value.i;
    if (node->a->op == OP_ARGUMENT && lua_number_type(printer, argument) == node->type)
        return lua_number_copy(printer, argument);
    const char *name = lua_named(printer, node->a);
    if (node->a->op == OP_ELEMENT && (node->type == TYPE_INT || node->type == TYPE_FLOAT))
        lua_code_line(printer->code, "if %s == nil then gs_run.fault(%zu, %u, %d) %s = 0 end", name,
                      printer->site, node->line, FAULT_INDEX, name);
    return lua_from_game(printer, name, node->type, node->line);
}

const char *lua_stored(LuaPrinter *printer, const Node *value, const char *old) {
    if (value->op != OP_TO_GAME) return lua_expression(printer, value);
    if (value->a->type != TYPE_FLOAT) return lua_expression(printer, value->a);
    const char *number = lua_named(printer, value->a);
    return arena_printf(printer->arena, "(%s %% 1 == 0 and gs_run.like(%s, %s) or %s)", number, old,
                        number, number);
}

const char *lua_place_key(LuaPrinter *printer, const Node *place) {
    if (place->op == OP_FIELD) return lua_quote(printer->arena, place->symbol->name);
    return lua_named(printer, place->b);
}

const char *lua_read_from(LuaPrinter *printer, const Node *place, const char *owner) {
    Arena *arena = printer->arena;
    const char *key = lua_place_key(printer, place);
    const char *text = place->op == OP_FIELD
                           ? arena_printf(arena, "%s%s", owner, lua_key(arena, place->symbol->name))
                           : arena_printf(arena, "%s[%s]", owner, key);
    if (strings_have(&printer->readable, text)) return text;
    lua_refuse_if(printer,
                  arena_printf(arena, "gs_run.type(%s) ~= \"table\" and not gs_run.has(%s, %s)",
                               owner, owner, key),
                  place->line);
    if (place->op == OP_FIELD) LIST_PUSH(arena, &printer->readable, text);
    return text;
}

/* The second operand's checks must be held back with it. */
static const char *logic(LuaPrinter *printer, const Node *node) {
    const char *first = lua_expression(printer, node->a);
    LuaCode *code = printer->code, checks = {.arena = printer->arena};
    size_t known = printer->readable.count;
    printer->code = &checks;
    const char *second = lua_expression(printer, node->b);
    printer->code = code;
    printer->readable.count = known;
    if (!checks.lines.count)
        return arena_printf(printer->arena, "(%s %s %s)", first, node->op == OP_AND ? "and" : "or",
                            second);
    const char *name = temporary(printer, first);
    lua_code_open(code, "if %s%s then", node->op == OP_AND ? "" : "not ", name);
    lua_code_append(code, &checks);
    lua_code_line(code, "%s = %s", name, second);
    lua_code_end(code);
    return name;
}

static const char *fit(LuaPrinter *printer, const Node *node) {
    Arena *arena = printer->arena;
    const char *text = lua_expression(printer, node->a);
    if (node->a->type == TYPE_FLOAT)
        text = arena_printf(arena, "gs_run.round(%zu, %u, %s)", printer->site, node->line, text);
    if (node->min == INT64_MIN && node->max == INT64_MAX) return text;
    return arena_printf(arena, "gs_run.clamp(%zu, %u, %s, %s, %s)", printer->site, node->line, text,
                        lua_int(arena, node->min), lua_int(arena, node->max));
}

const char *lua_local_name(Arena *arena, const Local *local) {
    if (local->index >= LUA_MAX_LOCALS)
        return arena_printf(arena, "gs_more[%zu]", local->index - LUA_MAX_LOCALS + 1);
    return arena_printf(arena, "gs_%s_%zu", local->name ? local->name : "value", local->index);
}

char lua_type_letter(ValueType type) {
    return type == VALUE_BOOL ? 'b' : type == VALUE_FLOAT ? 'f' : type == VALUE_STRING ? 's' : 'i';
}

const char *lua_constant(Arena *arena, Type type, Value value) {
    switch (type) {
    case TYPE_BOOL: return value.i ? "true" : "false";
    case TYPE_INT: return lua_int(arena, value.i);
    case TYPE_FLOAT: return lua_float(arena, value.f);
    case TYPE_STRING: return lua_quote(arena, value.s ? value.s : "");
    default: return "nil";
    }
}

static const char *parameter(LuaPrinter *printer, const Node *node) {
    const char *key = lua_key(printer->arena, node->variable->name.text);
    if (!node->a) return arena_printf(printer->arena, "gs_params%s", key);
    return arena_printf(printer->arena, "gs_params%s[%s]", key, lua_expression(printer, node->a));
}

const char *lua_var(LuaPrinter *printer, const Node *var) {
    Arena *arena = printer->arena;
    const char *number =
        advice_var_number(arena, var, var->a ? lua_expression(printer, var->a) : NULL);
    return arena_printf(arena, "%s %s, \"%c\"", number,
                        lua_comment(arena, var->variable->name.text),
                        lua_type_letter(var->variable->param.type));
}

const char *lua_slot(LuaPrinter *printer, const Node *slot) {
    return arena_printf(printer->arena, "%s, %d, \"%c\"", lua_expression(printer, slot->a),
                        (int)slot->value.i, " bifs"[slot->type]);
}

const char *lua_expression(LuaPrinter *printer, const Node *node) {
    Arena *arena = printer->arena;
    switch (node->op) {
    case OP_CONSTANT: return lua_constant(arena, node->type, node->value);
    case OP_LOCAL: return lua_local_name(arena, node->local);
    case OP_PARAM: return parameter(printer, node);
    case OP_VAR: return arena_printf(arena, "gs_run.get(%s)", lua_var(printer, node));
    case OP_SLOT: return arena_printf(arena, "gs_run.slot(%s)", lua_slot(printer, node));
    case OP_ARGUMENT: return printer->frame->arguments.items[node->value.i];
    case OP_RESULT: return "gs_result";
    case OP_THIS: return "self";
    case OP_GLOBAL:
        if (!printer->frame->is_pushed) return node->symbol->name;
        return arena_printf(arena, "gs_game%s", lua_key(arena, node->symbol->name));
    case OP_FIELD:
    case OP_ELEMENT: return lua_read_from(printer, node, lua_named(printer, node->a));
    case OP_DEREF:
    case OP_ADDRESS: return lua_expression(printer, node->a);
    case OP_FROM_GAME: return from_game(printer, node);
    case OP_TO_GAME: return lua_stored(printer, node, "nil");
    case OP_FIT: return fit(printer, node);
    case OP_AND:
    case OP_OR: return logic(printer, node);
    case OP_IF_FLOAT: {
        const char *name = lua_named(printer, node->a);
        return arena_printf(arena, "(gs_run.type(%s) == \"number\" and %s * 1.0 or 0.0)", name,
                            name);
    }
    case OP_IS_NAN: {
        const char *name = lua_named(printer, node->a);
        return arena_printf(arena, "(%s ~= %s)", name, name);
    }
    case OP_LENGTH:
        if (node->a->type == TYPE_STRING)
            return arena_printf(arena, "(#%s)", lua_expression(printer, node->a));
        return converted(printer, "length", lua_expression(printer, node->a), node->line);
    case OP_TO_STRING:
        if (node->a->type != TYPE_GAME) return operation(printer, node);
        return converted(printer, "as_words", lua_expression(printer, node->a), node->line);
    default: return operation(printer, node);
    }
}
