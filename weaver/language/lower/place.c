/* Walking to a place in the game, and gathering the checks that make the walk safe. */
#include "weaver/language/lower/lowering.h"

/* A handle may point at another, even without end. */
enum { MAX_HANDLES = 4 };

static Operand guard_null(Lowering *lowering, Operand operand) {
    const Node *node = operand.node;
    if (node->op == OP_ADDRESS || node->op == OP_THIS) return operand;
    operand.guards =
        emit_guard(lowering, operand.guards, emit_node(lowering, OP_IS_SET, TYPE_BOOL, node, NULL),
                   operand_is_given(operand) ? FAULT_NONE : FAULT_NULL);
    return operand;
}

static bool points_at_data(Operand operand) {
    const HostType *type = operand.node->host;
    return type && operand_is(operand, HOST_POINTER) && type->target->kind != HOST_VOID;
}

Operand lower_deref(Lowering *lowering, Operand pointer) {
    if (operand_is_unknown(pointer)) return operand_unknown(lowering, pointer.span);
    pointer = object_pointer(lowering, pointer);
    if (!points_at_data(pointer))
        return operand_fail(lowering, pointer.span, "cannot read through %s",
                            operand_describe(lowering, pointer));
    const HostType *target = pointer.node->host->target;
    return (Operand){emit_game(lowering, OP_DEREF, target, pointer.node), pointer.span,
                     guard_null(lowering, pointer).guards,
                     .fixed = target->is_const ? "it is const" : NULL};
}

Operand lower_address(Lowering *lowering, Operand place) {
    const Node *node = place.node;
    if (operand_is_unknown(place)) return place;
    bool is_place = node->op == OP_ARGUMENT || node->op == OP_RESULT || node->op == OP_GLOBAL ||
                    node->op == OP_FIELD || node->op == OP_ELEMENT || node->op == OP_DEREF ||
                    (node->op == OP_LOCAL && node->host);
    if (lowering->traits->has_references && operand_is(place, HOST_POINTER)) return place;
    if (lowering->traits->is_untyped && is_place) {
        HostKind likely = node->host->likely;
        if (!place.declared && (likely == HOST_VOID || likely == HOST_RECORD)) return place;
        return operand_fail(lowering, place.span, "in %s, only a table has an address",
                            lowering->traits->title);
    }
    if (!is_place ||
        (node->symbol && (node->symbol->kind == SYMBOL_CONSTANT || node->symbol->is_bit_field)))
        return operand_fail(lowering, place.span,
                            "'%s' has no address: & takes an argument, or a variable, field or "
                            "element of the game's",
                            span_text(lowering->arena, place.span));
    if (!place.fixed) lower_note_change(lowering, node);
    Operand address = operand_of(
        emit_game(lowering, OP_ADDRESS, host_pointer_to(lowering->arena, node->host), node),
        place.span);
    address.guards = place.guards;
    return address;
}

/* A part of a record or array that cannot change cannot change either. */
static Operand part_of(Operand whole, Operand part) {
    part.guards = whole.guards;
    if (!part.fixed && !operand_is(whole, HOST_DYNAMIC) && !operand_is(whole, HOST_POINTER))
        part.fixed = whole.fixed;
    return part;
}

static const HostSymbol *dynamic_member(Lowering *lowering, const HostType *owner,
                                        const char *name) {
    const HostSymbol *known =
        lowering->traits->is_untyped ? lowering->host->member(lowering->host, owner, name) : NULL;
    if (known) return known;
    HostSymbol *symbol = ARENA_NEW(lowering->arena, HostSymbol);
    *symbol = (HostSymbol){SYMBOL_VARIABLE, name, .type = &host_dynamic};
    return symbol;
}

/* Through a handle, `.` prefers the handle's own members and `->` those of what it points at. */
static Operand holder_of(Lowering *lowering, Operand owner, const Expression *member) {
    Host *host = lowering->host;
    const char *name = member->name.text;
    bool prefers_own = !member->mark || *member->mark == '.';
    for (int depth = 0; depth < MAX_HANDLES; depth++) {
        if (!operand_is(owner, HOST_RECORD) || lowering->dry_run) break;
        bool has_own = host->member(host, owner.node->host, name);
        if (has_own && prefers_own) break;
        const HostType *target = object_target(lowering, owner);
        if (!target || (has_own && !host->member(host, target, name))) break;
        owner = lower_deref(lowering, owner);
    }
    return owner;
}

Operand lower_member(Lowering *lowering, const Expression *expression) {
    Operand owner;
    if (lower_bound_name(lowering, expression, &owner) ||
        lower_pattern_member(lowering, expression, &owner) ||
        lower_builtin_member(lowering, expression, &owner))
        return owner;
    owner = lower_value(lowering, expression->a);
    Expression written = *expression;
    if (operand_is(owner, HOST_POINTER)) {
        if (!operand_is_given(owner)) written.mark = ".";
        owner = lower_deref(lowering, owner);
    }
    owner = holder_of(lowering, owner, &written);
    if (operand_is_unknown(owner)) return operand_unknown(lowering, expression->span);

    Name name = expression->name;
    const HostType *type = owner.node->host;
    const HostSymbol *symbol = NULL;
    Suggestion suggestion = {.typed = name.text};
    if (operand_is(owner, HOST_DYNAMIC)) {
        owner = guard_null(lowering, owner);
        symbol = dynamic_member(lowering, type, name.text);
    } else if (type && !host_is_number(type) && !lowering->dry_run) {
        symbol = lowering->host->member(lowering->host, type, name.text);
        if (!symbol) lowering->host->suggest(lowering->host, lowering->function, type, &suggestion);
    } else if (type && !host_is_number(type)) {
        return operand_unknown(lowering, expression->span);
    }
    if (symbol)
        return part_of(owner,
                       lower_symbol(lowering, OP_FIELD, symbol, owner.node, expression->span));
    return operand_fail(lowering, name.span, "%s has no field '%s'%s",
                        operand_describe(lowering, owner), name.text,
                        diagnose_hint(lowering->diagnostics, suggestion.best));
}

Operand lower_counted(Lowering *lowering, Operand operand) {
    bool refers = operand_is(operand, HOST_POINTER) && operand.node->host->target->is_counted;
    return refers ? lower_deref(lowering, operand) : operand;
}

/* Returns the index to use, and guards the array. With no known length only its start is known. */
static const Node *check_bounds(Lowering *lowering, Operand *array, const Node *index) {
    int64_t length = array->node->host->length;
    const Node *end = length ? emit_int(lowering, length) : NULL;
    if (array->node->host->is_counted)
        end = emit_node(lowering, OP_LENGTH, TYPE_INT, array->node, NULL);
    else if (index->op == OP_CONSTANT && index->value.i >= 0 && (!end || index->value.i < length))
        return index;
    /* A compiler would warn of a constant outside the array, though it is never used. */
    if (index->op == OP_CONSTANT) index = emit_copy(lowering, index);
    const Node *test = emit_in_bounds(lowering, index, end);
    array->guards = emit_guard(lowering, array->guards, test, FAULT_INDEX);
    return index;
}

Operand lower_index(Lowering *lowering, const Expression *expression) {
    Operand owner = lower_operand(lowering, expression->a);
    if (owner.table) return table_index(lowering, owner, expression);
    Operand index = lower_value(lowering, expression->b);
    if (operand_is_unknown(owner) || (lowering->dry_run && operand_is(owner, HOST_STRING)))
        return operand_unknown(lowering, expression->span);

    owner = lower_counted(lowering, owner);
    if (object_index(lowering, owner, index, expression->span, &owner)) return owner;
    bool dynamic = operand_is(owner, HOST_DYNAMIC) ||
                   (lowering->traits->has_references && operand_is(owner, HOST_POINTER));
    bool array =
        operand_is(owner, HOST_ARRAY) || (owner.node->host && owner.node->host->is_counted);
    if (!dynamic && !array && !points_at_data(owner))
        return operand_fail(lowering, owner.span, "cannot index %s",
                            operand_describe(lowering, owner));
    const HostType *type = dynamic ? &host_dynamic : owner.node->host->target;
    Node *node = emit_game(lowering, OP_ELEMENT, type, owner.node);
    node->b = emit_stable(lowering, dynamic ? as_game(lowering, index, type).node
                                            : as_type(lowering, index, TYPE_INT));
    if (array)
        node->b = check_bounds(lowering, &owner, node->b);
    else
        owner = guard_null(lowering, owner);
    return part_of(
        owner, (Operand){node, expression->span, .fixed = type->is_const ? "it is const" : NULL});
}
