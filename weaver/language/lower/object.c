/* C++ objects that act as arrays, maps or pointers. Advice calls the methods that make them so. */
#include "weaver/language/lower/lowering.h"

static const HostSymbol *method_of(Lowering *lowering, const HostType *type, const char *name) {
    if (!lowering->traits->has_operators || !type ||
        (type->kind != HOST_RECORD && type->kind != HOST_STRING))
        return NULL;
    const HostSymbol *symbol = lowering->host->member(lowering->host, type, name);
    return symbol && symbol->kind == SYMBOL_FUNCTION ? symbol : NULL;
}

/* With one argument, or for NULL none. */
static Operand apply(Lowering *lowering, Operand object, const HostSymbol *method,
                     const Operand *argument, Span span) {
    Operand callee = lower_symbol(lowering, OP_FIELD, method, object.node, span);
    callee.guards = object.guards;
    return lower_invoke(lowering, (GameCall){callee, argument, argument != NULL, .span = span});
}

/* A number that the key's type cannot hold would be clamped, and so find another key's entry. */
const Guard *object_check_key(Lowering *lowering, Operand callee, Operand key) {
    const HostSymbol *check = method_of(lowering, callee.node->a->host, callee.node->symbol->check);
    const HostType *type =
        check && check->type->parameters.count ? check->type->parameters.items[0] : NULL;
    bool is_int = key.node->type == TYPE_INT || operand_is(key, HOST_INT);
    if (!type || type->kind != HOST_INT || !is_int || (type->bits >= 64 && type->is_signed))
        return NULL;
    const Node *number = emit_stable(lowering, as_count(lowering, key));
    int64_t most =
        type->bits >= 64 ? INT64_MAX : (INT64_C(1) << (type->bits - type->is_signed)) - 1;
    const Node *fits =
        emit_node(lowering, OP_AND, TYPE_BOOL,
                  emit_compare(lowering, OP_GREATER_EQUAL, number, type->is_signed ? -most - 1 : 0),
                  emit_compare(lowering, OP_LESS_EQUAL, number, most));
    return emit_guard(lowering, NULL, fits, FAULT_INDEX);
}

const Guard *object_check(Lowering *lowering, Operand callee, const Operand *argument) {
    Operand object = operand_of(callee.node->a, callee.span);
    const char *name = callee.node->symbol->check;
    const HostSymbol *check = method_of(lowering, object.node->host, name);
    if (!check) {
        operand_fail(lowering, callee.span, "'%s' must be asked first, and cannot be here", name);
        return NULL;
    }
    bool takes_key = argument && check->type->parameters.count;
    Operand answer = apply(lowering, object, check, takes_key ? argument : NULL, callee.span);
    bool is_handle = check->type->target->kind == HOST_BOOL && !takes_key;
    if (takes_key || is_handle || !argument) {
        return emit_guard(lowering, NULL, as_bool(lowering, answer),
                          is_handle ? FAULT_NULL : FAULT_INDEX);
    }
    const Node *index = emit_stable(lowering, as_count(lowering, *argument));
    const Node *test = emit_in_bounds(lowering, index, as_count(lowering, answer));
    return emit_guard(lowering, NULL, test, FAULT_INDEX);
}

/* A plain pointer to an object may be the start of an array of them, but hardly if they are maps.
 */
static Operand object_behind(Lowering *lowering, Operand operand) {
    if (!operand_is(operand, HOST_POINTER)) return operand;
    const HostType *pointer = operand.node->host;
    const HostSymbol *method = method_of(lowering, pointer->target, "operator[]");
    const HostSymbol *check =
        method && method->check ? method_of(lowering, pointer->target, method->check) : NULL;
    bool is_object = (method && pointer->is_given) || (check && check->type->parameters.count);
    return is_object ? lower_deref(lowering, operand) : operand;
}

bool object_index(Lowering *lowering, Operand owner, Operand index, Span span, Operand *out) {
    owner = object_behind(lowering, owner);
    const HostSymbol *method = method_of(lowering, owner.node->host, "operator[]");
    if (!method || owner.node->host->is_counted) return false;
    *out = apply(lowering, owner, method, &index, span);
    if (operand_is_given(*out)) *out = lower_deref(lowering, *out);
    return true;
}

const Node *object_length(Lowering *lowering, Operand object) {
    if (operand_is(object, HOST_POINTER) &&
        method_of(lowering, object.node->host->target, "operator[]"))
        object = lower_deref(lowering, object);
    const HostSymbol *method = method_of(lowering, object.node->host, "operator[]");
    const HostSymbol *size =
        method && method->check ? method_of(lowering, object.node->host, method->check) : NULL;
    if (!size || size->type->parameters.count || size->type->target->kind == HOST_BOOL)
        size = method_of(lowering, object.node->host, "size");
    return size ? as_count(lowering, apply(lowering, object, size, NULL, object.span)) : NULL;
}

const HostType *object_target(Lowering *lowering, Operand handle) {
    const HostSymbol *arrow = method_of(lowering, handle.node->host, "operator->");
    const HostType *pointer = arrow ? arrow->type->target : NULL;
    return pointer && pointer->kind == HOST_POINTER ? pointer->target : NULL;
}

Operand object_pointer(Lowering *lowering, Operand handle) {
    if (!object_target(lowering, handle)) return handle;
    const HostSymbol *arrow = method_of(lowering, handle.node->host, "operator->");
    Operand pointer = apply(lowering, handle, arrow, NULL, handle.span);
    if (!arrow->check || pointer.node->op != OP_LOCAL) return pointer;
    /* The check has counted a null already. */
    HostType *type = ARENA_NEW(lowering->arena, HostType);
    *type = *pointer.node->host;
    type->is_given = true;
    Node *node = emit_game(lowering, OP_LOCAL, type, NULL);
    node->local = pointer.node->local;
    return operand_of(node, handle.span);
}

/* Asking a handle whether it is null is no fault, so its own answer comes before its pointer. */
Operand object_truth(Lowering *lowering, Operand handle) {
    if (operand_is_given(handle) && method_of(lowering, handle.node->host->target, "operator->"))
        handle = lower_deref(lowering, handle);
    const HostSymbol *is_set = method_of(lowering, handle.node->host, "operator bool");
    return is_set ? apply(lowering, handle, is_set, NULL, handle.span)
                  : object_pointer(lowering, handle);
}
