/* Handing values to the game, and assignment. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

bool same_host_type(const HostType *a, const HostType *b) {
    if (a->kind == HOST_DYNAMIC || b->kind == HOST_DYNAMIC) return true;
    if (a->kind != b->kind) return false;
    if (a->kind == HOST_RECORD || a->kind == HOST_OPAQUE) {
        if (!a->names.count || !b->names.count) return !strcmp(a->spelling, b->spelling);
        return !strcmp(a->names.items[a->names.count - 1], b->names.items[b->names.count - 1]);
    }
    if (host_is_number(a)) return a->bits == b->bits;
    if (a->length != b->length || a->parameters.count != b->parameters.count) return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (!same_host_type(a->parameters.items[i], b->parameters.items[i])) return false;
    return !a->target || same_host_type(a->target, b->target);
}

static const Node *fit_integer(Lowering *lowering, Operand operand, const HostType *type) {
    if (type->bits == 64 && !type->is_signed)
        return wide_fit_unsigned(lowering, as_number(lowering, operand));
    int magnitude = type->bits - type->is_signed;
    int64_t max = magnitude >= 63 ? INT64_MAX : (INT64_C(1) << magnitude) - 1;
    return as_int(lowering, operand, type->is_signed ? -max - 1 : 0, max);
}

static Operand refuse(Lowering *lowering, Operand operand, const HostType *type, const char *hint) {
    return operand_fail(lowering, operand.span, "expected '%s', found %s%s", type->spelling,
                        operand_describe(lowering, operand), hint);
}

static Operand cast(Lowering *lowering, const Node *node, const HostType *type, Span span) {
    return operand_of(emit_game(lowering, OP_TO_GAME, type, node), span);
}

static bool derives_from(const HostType *type, const HostType *base) {
    for (size_t i = 0; base->names.count && i < type->bases.count; i++)
        if (!strcmp(type->bases.items[i], base->names.items[base->names.count - 1])) return true;
    return false;
}

static Operand as_pointer(Lowering *lowering, Operand operand, const HostType *type) {
    const Node *node = operand.node;
    if (operand_is_null(operand) ||
        (node->op == OP_CONSTANT && node->type == TYPE_INT && !node->value.i))
        return operand_of(emit_zero(lowering, TYPE_GAME, type), operand.span);
    if (type->target->is_char &&
        (node->type == TYPE_STRING || operand.choices || operand_is(operand, HOST_STRING)))
        return cast(lowering, as_string(lowering, operand), type, operand.span);
    if (operand_is(operand, HOST_DYNAMIC))
        return cast(lowering, emit_read(lowering, node, operand.guards), type, operand.span);
    if (operand_is(operand, HOST_FUNCTION)) operand = lower_address(lowering, operand);
    if (operand.node->host && !same_host_type(operand.node->host, type->target))
        operand = object_pointer(lowering, operand);
    if (!operand_is(operand, HOST_POINTER) && !operand_is(operand, HOST_ARRAY)) {
        bool near = node->host && same_host_type(node->host, type->target);
        return refuse(lowering, operand, type, near ? "; take its address with &" : "");
    }

    const HostType *from = operand.node->host->target, *to = type->target;
    if (from->kind != HOST_VOID && to->kind != HOST_VOID && !same_host_type(from, to) &&
        !derives_from(from, to))
        return refuse(lowering, operand, type, "");
    if (from->is_const && !to->is_const && !to->is_char)
        return refuse(lowering, operand, type, ", which is const");
    /* A pointer that cannot be read is null. A place that does not exist has no address at all. */
    if (operand_is(operand, HOST_POINTER) && operand.node->op != OP_ADDRESS)
        return cast(lowering, emit_read(lowering, operand.node, operand.guards), type,
                    operand.span);
    operand.node = emit_game(lowering, OP_TO_GAME, type, operand.node);
    return operand;
}

static Operand as_dynamic(Lowering *lowering, Operand operand, const HostType *type) {
    if (operand_is_null(operand))
        return operand_of(emit_zero(lowering, TYPE_GAME, type), operand.span);
    if (operand_is(operand, HOST_DYNAMIC))
        return operand_of(emit_read(lowering, operand.node, operand.guards), operand.span);
    return cast(lowering, operand_load(lowering, operand).node, type, operand.span);
}

Operand as_game(Lowering *lowering, Operand operand, const HostType *type) {
    if (operand_is_unknown(operand)) return operand;
    Span span = operand.span;
    switch (type->kind) {
    case HOST_BOOL: return cast(lowering, as_bool(lowering, operand), type, span);
    case HOST_INT: return cast(lowering, fit_integer(lowering, operand, type), type, span);
    case HOST_FLOAT: return cast(lowering, as_float(lowering, operand), type, span);
    case HOST_POINTER: return as_pointer(lowering, operand, type);
    case HOST_DYNAMIC: return as_dynamic(lowering, operand, type);
    case HOST_STRING:
        if (operand_is_null(operand)) return operand_of(emit_zero(lowering, TYPE_GAME, type), span);
        return cast(lowering, as_string(lowering, operand), type, span);
    case HOST_ARRAY:
        if (host_is_text(type) && type->length)
            return cast(lowering, as_string(lowering, operand), type, span);
        return operand_fail(lowering, span, "an array is assigned one element at a time");
    default:
        if (operand_is(operand, HOST_POINTER) && same_host_type(operand.node->host->target, type))
            return lower_deref(lowering, operand);
        if (operand.node->host && same_host_type(operand.node->host, type)) return operand;
        return refuse(lowering, operand, type, "");
    }
}

void lower_note_change(Lowering *lowering, const Node *place) {
    while (place->op == OP_FIELD ||
           (place->op == OP_ELEMENT && place->a->host->kind == HOST_ARRAY)) {
        if (place->a->host->kind == HOST_DYNAMIC) return;
        place = place->a;
    }
    if (place->op == OP_ARGUMENT) lowering->out->assigns[place->value.i] = true;
    lowering->out->assigns_result |= place->op == OP_RESULT;
}

const Guard *operand_guard_nan(Lowering *lowering, Operand *operand) {
    if (operand->node->type != TYPE_FLOAT || operand->node->op == OP_CONSTANT) return NULL;
    operand->node = emit_stable(lowering, operand->node);
    const Node *is_nan = emit_node(lowering, OP_IS_NAN, TYPE_BOOL, operand->node, NULL);
    return emit_guard(lowering, NULL, emit_not(lowering, is_nan), FAULT_NAN);
}

static Operand convert_for(Lowering *lowering, Operand target, Operand value) {
    const Node *place = target.node;
    if (target.choices) return operand_of(as_choice(lowering, value, target.choices), value.span);
    if (place->type != TYPE_GAME)
        return operand_of(as_type(lowering, value, place->type), value.span);

    bool borrowed =
        value.node->type == TYPE_STRING ? !value.lasting : value.choices && !value.choice;
    if (operand_is(target, HOST_POINTER) && host_is_text(place->host) && borrowed)
        return operand_fail(
            lowering, value.span,
            "the game would keep a pointer to text that ends with the advice; store a "
            "string that is written out, or a parameter");
    /* The game's own type clamps, so an int there needs no rounding first. */
    bool converts =
        target.declared == TYPE_INT ? !operand_is(target, HOST_INT) : target.declared == TYPE_BOOL;
    if (converts) value = operand_of(as_type(lowering, value, target.declared), value.span);
    return as_game(lowering, value, place->host);
}

void lower_store(Lowering *lowering, Operand target, Operand value) {
    value = operand_load(lowering, value);
    Block *outer = emit_guarded(lowering, target.guards, NULL);
    /* A NaN goes only into our own floats. Anywhere else it leaves the place as it was. */
    if (target.node->type != TYPE_FLOAT)
        emit_guarded(lowering, operand_guard_nan(lowering, &value), NULL);
    value = convert_for(lowering, target, value);
    const Node *place = target.node;
    emit_guarded(lowering, value.guards, operand_is(target, HOST_POINTER) ? place : NULL);
    bool itself =
        place->op == value.node->op &&
        (place->op == OP_RESULT || (place->op == OP_LOCAL && place->local == value.node->local));
    if (!itself) emit_step(lowering, STEP_SET, place, value.node);
    wide_store(lowering, place, value.node);
    lowering->block = outer;
}

/* A var is shared between threads, so a count that it keeps must not lose a step. */
static bool add_to_var(Lowering *lowering, Operand target, const char *mark, Operand value) {
    Type type = target.node->type;
    if (target.node->op != OP_VAR || target.choices || !strchr("+-", *mark)) return false;
    if (type != TYPE_FLOAT && (type != TYPE_INT || value.node->type != TYPE_INT)) return false;
    const Node *amount = as_type(lowering, value, type);
    if (*mark == '-') amount = emit_node(lowering, OP_NEGATE, type, amount, NULL);
    emit_step(lowering, STEP_ADD, target.node, amount);
    return true;
}

/* A string var is copied out when it is read, so as a target it is found apart. */
static Operand find_target(Lowering *lowering, const Expression *expression) {
    if (expression->kind == EXPRESSION_NAME) return lower_name(lowering, expression);
    Operand target =
        (expression->kind == EXPRESSION_INDEX ? lower_index : lower_value)(lowering, expression);
    bool refers = operand_is_given(target) && target.node->host->target->is_reference;
    return refers ? lower_deref(lowering, target) : target;
}

Operand lower_target(Lowering *lowering, const Expression *expression) {
    Operand target = find_target(lowering, expression);
    if (target.fixed)
        return operand_fail(lowering, target.span, "cannot assign '%s': %s",
                            span_text(lowering->arena, target.span), target.fixed);
    if (target.table) return lower_refuse_table(lowering, target);
    lower_note_change(lowering, target.node);
    return target;
}

/* The value comes first and then the place, so a call cannot undo the place's checks. */
void lower_assignment(Lowering *lowering, const Statement *statement) {
    Operand value = operand_load(lowering, lower_value(lowering, statement->value));
    if (statement->target->has_call) value = operand_hold(lowering, value);
    if (lower_builtin_store(lowering, statement->target, statement->mark, value)) return;

    Operand target = lower_target(lowering, statement->target);
    lower_warn_of_compounding(lowering, statement, target.node);
    Block *outer = emit_guarded(lowering, target.guards, NULL);
    target.guards = NULL;
    if (statement->mark && add_to_var(lowering, target, statement->mark, value)) {
        lowering->block = outer;
        return;
    }
    if (statement->mark) {
        Operand old = target;
        if (old.node->op == OP_VAR || old.node->op == OP_SLOT)
            old.node = emit_read(lowering, old.node, NULL);
        value = lower_operator(lowering, statement->mark, old, value,
                               span_join(target.span, value.span));
    }
    lower_store(lowering, target, value);
    lowering->block = outer;
}
