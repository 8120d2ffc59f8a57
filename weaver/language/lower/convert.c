/* Reading an operand as one of our types. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

const HostType host_unknown = {.kind = HOST_DYNAMIC, .spelling = "unknown"};

Operand operand_of(const Node *node, Span span) {
    return (Operand){node, span, .fixed = "it is only a value"};
}

Operand operand_unknown(Lowering *lowering, Span span) {
    return (Operand){.node = emit_game(lowering, OP_GLOBAL, &host_unknown, NULL), .span = span};
}

Operand operand_fail(Lowering *lowering, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(lowering->diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    if (lowering->out->match.wildcard)
        diagnose_note(lowering->diagnostics,
                      "a wildcard passes over a function that its advice does not fit");
    lowering->failed = true;
    return operand_unknown(lowering, span);
}

bool operand_is(Operand operand, HostKind kind) {
    return operand.node->type == TYPE_GAME && operand.node->host->kind == kind;
}

bool operand_is_unknown(Operand operand) { return operand.node->host == &host_unknown; }

bool operand_is_text(Operand operand) {
    const Node *node = operand.node;
    return node->type == TYPE_STRING || operand.declared == TYPE_STRING ||
           (node->type == TYPE_GAME && host_is_text(node->host));
}

bool operand_is_null(Operand operand) {
    return operand.node->type == TYPE_GAME && operand.node->op == OP_CONSTANT;
}

bool operand_is_given(Operand operand) {
    const Node *node = operand.node;
    return node->op == OP_LOCAL && !node->local->name && node->host && node->host->is_given;
}

const char *operand_describe(Lowering *lowering, Operand operand) {
    static const char *const words[] = {"nothing", "a bool", "an int", "a float", "a string"};
    if (operand_is_null(operand)) return "null";
    if (operand.choices)
        return arena_printf(lowering->arena, "a choice of '%s'", operand.choices->name.text);
    if (operand.node->type != TYPE_GAME) return words[operand.node->type];
    if (operand.node->host->kind == HOST_FUNCTION) return "a function";
    if (lowering->dry_run && operand.declared) return words[operand.declared];
    return arena_printf(lowering->arena, "'%s'", operand.node->host->spelling);
}

static const Node *refuse(Lowering *lowering, Operand operand, const char *wanted, Type type) {
    operand_fail(lowering, operand.span, "expected %s, found %s", wanted,
                 operand_describe(lowering, operand));
    return emit_zero(lowering, type, NULL);
}

static const Node *read_as(Lowering *lowering, Operand operand, Type type) {
    return emit_read(lowering, emit_node(lowering, OP_FROM_GAME, type, operand.node, NULL),
                     operand.guards);
}

/* `number` is the game's `place`, read as an int. Each instance of a template has its own type. */
static const Node *mark_unsigned(Lowering *lowering, const Node *number, const Node *place) {
    const HostType *type = place->host;
    if (type->kind == HOST_INT && type->bits == 64 && !type->is_signed)
        return wide_unsigned(lowering, number);
    if (type->kind != HOST_DYNAMIC || !lowering->traits->has_templates) return number;
    const Node *flag = emit_node(lowering, OP_IS_UNSIGNED, TYPE_BOOL, place, NULL);
    return wide_marked(lowering, number, emit_copy(lowering, flag));
}

Operand operand_load(Lowering *lowering, Operand operand) {
    Type declared = operand.declared == TYPE_STRING ? TYPE_VOID : operand.declared;
    Type type = operand_is(operand, HOST_BOOL)    ? TYPE_BOOL
                : operand_is(operand, HOST_INT)   ? TYPE_INT
                : operand_is(operand, HOST_FLOAT) ? TYPE_FLOAT
                                                  : declared;
    if (type == TYPE_VOID) return operand;
    Operand loaded = operand_of(read_as(lowering, operand, type), operand.span);
    if (type == TYPE_INT) loaded.node = mark_unsigned(lowering, loaded.node, operand.node);
    if (declared && declared != type)
        return operand_of(as_type(lowering, loaded, declared), operand.span);
    return loaded;
}

Operand operand_hold(Lowering *lowering, Operand operand) {
    operand = operand_load(lowering, operand);
    const Node *node = operand.node;
    bool settled =
        node->op == OP_CONSTANT || node->op == OP_ADDRESS || (node->op == OP_LOCAL && !node->host);
    bool copies =
        !node->host || operand_is(operand, HOST_POINTER) || operand_is(operand, HOST_DYNAMIC);
    if (settled || !copies || operand.lasting) return operand;
    operand.node =
        operand.guards ? emit_read(lowering, node, operand.guards) : emit_copy(lowering, node);
    operand.guards = NULL;
    return operand;
}

Operand operand_plain(Lowering *lowering, Operand operand) {
    if (operand.choices || operand.rows || operand_is_text(operand))
        return operand_of(as_string(lowering, operand), operand.span);
    operand = operand_load(lowering, operand);
    if (operand.node->type != TYPE_GAME || operand_is_unknown(operand)) return operand;
    if (operand_is(operand, HOST_DYNAMIC)) {
        HostKind likely = operand.node->host->likely;
        return operand_of(likely == HOST_STRING ? as_string(lowering, operand)
                          : likely == HOST_BOOL ? as_bool(lowering, operand)
                                                : as_number(lowering, operand),
                          operand.span);
    }
    return operand_fail(lowering, operand.span, "expected a number, a bool or a string, found %s",
                        operand_describe(lowering, operand));
}

const Node *as_bool(Lowering *lowering, Operand operand) {
    if (!operand_is(operand, HOST_STRING)) operand = object_truth(lowering, operand);
    operand = operand_load(lowering, operand);
    const Node *node = operand.node;
    if (node->type == TYPE_BOOL) return node;
    if (node->type == TYPE_INT || node->type == TYPE_FLOAT)
        return emit_node(lowering, OP_NOT_EQUAL, TYPE_BOOL, node,
                         emit_zero(lowering, node->type, NULL));
    if (operand_is(operand, HOST_POINTER) || operand_is(operand, HOST_DYNAMIC) ||
        operand_is(operand, HOST_STRING))
        return emit_read(lowering, emit_node(lowering, OP_IS_SET, TYPE_BOOL, node, NULL),
                         operand.guards);
    return refuse(lowering, operand, "a bool", TYPE_BOOL);
}

const Node *as_number(Lowering *lowering, Operand operand) {
    operand = operand_load(lowering, operand);
    const Node *node = operand.node;
    if (node->type == TYPE_INT || node->type == TYPE_FLOAT) return node;
    if (node->type == TYPE_BOOL) return emit_node(lowering, OP_TO_INT, TYPE_INT, node, NULL);
    if (operand_is(operand, HOST_DYNAMIC) && !operand_is_text(operand))
        return read_as(lowering, operand, TYPE_FLOAT);
    return refuse(lowering, operand, "a number", TYPE_INT);
}

const Node *as_float(Lowering *lowering, Operand operand) {
    const Node *node = as_number(lowering, operand);
    if (node->type == TYPE_FLOAT) return node;
    if (node->is_unsigned) return wide_as_float(lowering, node);
    if (node->op == OP_CONSTANT)
        return emit_constant(lowering, TYPE_FLOAT, (Value){.f = (double)node->value.i});
    return emit_node(lowering, OP_TO_FLOAT, TYPE_FLOAT, node, NULL);
}

const Node *as_int(Lowering *lowering, Operand operand, int64_t min, int64_t max) {
    const Node *node = as_number(lowering, operand);
    bool fits = node->op == OP_CONSTANT ? node->value.i >= min && node->value.i <= max
                                        : min == INT64_MIN && max == INT64_MAX;
    if (node->type == TYPE_INT && fits) return node;
    Node *fit = emit_node(lowering, OP_FIT, TYPE_INT, wide_capped(lowering, node), NULL);
    fit->min = min;
    fit->max = max;
    return fit;
}

const Node *as_count(Lowering *lowering, Operand operand) {
    return wide_capped(lowering, as_type(lowering, operand, TYPE_INT));
}

static const Node *name_choice(Lowering *lowering, Operand operand) {
    if (operand.choice) return emit_text(lowering, operand.choice);
    const Node *index = emit_stable(lowering, operand.node);
    const Node *name = emit_local(lowering, NULL, TYPE_STRING, NULL);
    Names choices = operand.choices->choices;
    for (size_t i = 0; i < choices.count; i++) {
        Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, index, (int64_t)i));
        emit_step(lowering, STEP_SET, name, emit_text(lowering, choices.items[i].text));
        lowering->block = outer;
    }
    return name;
}

const Node *as_string(Lowering *lowering, Operand operand) {
    const Node *node = operand.node;
    if (node->type == TYPE_STRING) return node;
    if (operand.choices) return name_choice(lowering, operand);
    if (operand.rows) return table_row_name(lowering, operand.rows, operand.row);
    if (!operand_is_text(operand) && (!operand_is(operand, HOST_DYNAMIC) || operand.declared))
        return refuse(lowering, operand, "a string", TYPE_STRING);
    if (!operand_is(operand, HOST_ARRAY)) operand.guards = emit_guard_null(lowering, operand);
    return read_as(lowering, operand, TYPE_STRING);
}

/* In a value of a template's type, 0 would pass for null. */
static const Node *dynamic_words(Lowering *lowering, Operand operand) {
    const Node *words = emit_node(lowering, OP_TO_STRING, TYPE_STRING, operand.node, NULL);
    if (lowering->traits->has_templates) return emit_read(lowering, words, operand.guards);
    const Node *is_set = emit_node(lowering, OP_NOT_EQUAL, TYPE_BOOL, operand.node,
                                   emit_zero(lowering, TYPE_GAME, operand.node->host));
    return emit_read(lowering, words, emit_guard(lowering, operand.guards, is_set, FAULT_NULL));
}

const Node *as_words(Lowering *lowering, Operand operand) {
    if (operand_is(operand, HOST_DYNAMIC) && !operand.declared && !operand_is_unknown(operand))
        return dynamic_words(lowering, operand);
    const Node *node = operand_plain(lowering, operand).node;
    if (node->type == TYPE_STRING) return node;
    if (node->is_unsigned) return wide_as_words(lowering, node);
    if (node->type == TYPE_BOOL)
        return emit_choice(lowering, node, emit_text(lowering, "true"),
                           emit_text(lowering, "false"));
    return emit_copy(lowering, emit_node(lowering, OP_TO_STRING, TYPE_STRING, node, NULL));
}

static bool same_choices(Names a, Names b) {
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.items[i].text, b.items[i].text) != 0) return false;
    return a.count == b.count;
}

const Node *as_choice(Lowering *lowering, Operand operand, const Variable *variable) {
    const Node *node = operand.node;
    const char *written =
        node->op == OP_CONSTANT && node->type == TYPE_STRING ? node->value.s : operand.choice;
    if (operand_is_unknown(operand)) return emit_int(lowering, 0);
    if (!written && operand.choices && same_choices(operand.choices->choices, variable->choices))
        return node;
    if (!written)
        return refuse(lowering, operand,
                      arena_printf(lowering->arena, "a choice of '%s'", variable->name.text),
                      TYPE_INT);

    Suggestion suggestion = {.typed = written};
    for (size_t i = 0; i < variable->choices.count; i++) {
        if (!strcmp(variable->choices.items[i].text, written))
            return emit_int(lowering, (int64_t)i);
        suggest_consider(&suggestion, variable->choices.items[i].text);
    }
    operand_fail(lowering, operand.span, "'%s' is not a choice of '%s'%s", written,
                 variable->name.text, diagnose_hint(lowering->diagnostics, suggestion.best));
    return emit_int(lowering, 0);
}

const Node *as_type(Lowering *lowering, Operand operand, Type type) {
    switch (type) {
    case TYPE_BOOL: return as_bool(lowering, operand);
    case TYPE_INT: return as_int(lowering, operand, INT64_MIN, INT64_MAX);
    case TYPE_FLOAT: return as_float(lowering, operand);
    default: return as_string(lowering, operand);
    }
}
