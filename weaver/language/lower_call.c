/* Calls to the game's functions and methods. */
#include "weaver/language/lowering.h"

Operand *lower_arguments(Lowering *lowering, const Expression *call) {
    size_t count = call->arguments.count, last_call = 0;
    Operand *arguments = arena_alloc(lowering->arena, count, sizeof *arguments);
    for (size_t i = 0; i < count; i++)
        if (call->arguments.items[i]->has_call) last_call = i;
    for (size_t i = 0; i < count; i++) {
        arguments[i] = lower_value(lowering, call->arguments.items[i]);
        if (i < last_call) arguments[i] = operand_hold(lowering, arguments[i]);
    }
    return arguments;
}

bool lower_check_count(Lowering *lowering, const Expression *call, size_t least, size_t most) {
    size_t count = call->arguments.count, wanted = count < least ? least : most;
    if (count >= least && count <= most) return true;
    operand_fail(lowering, call->span, "'%s' takes %s%zu argument%s, not %zu",
                 span_text(lowering->arena, call->a->span),
                 least == most   ? ""
                 : count < least ? "at least "
                                 : "at most ",
                 wanted, wanted == 1 ? "" : "s", count);
    return false;
}

/* How well an argument suits a parameter, from 0 for not at all. */
static int affinity(Operand argument, const HostType *type) {
    static const HostKind kinds[] = {HOST_VOID, HOST_BOOL, HOST_INT, HOST_FLOAT, HOST_STRING};
    const HostType *own = argument.node->host;
    HostKind kind = own ? own->kind : kinds[argument.node->type];
    if (own && same_host_type(own, type)) return 4;
    if (operand_is_text(argument)) return host_is_text(type) ? 3 : 0;
    if (!host_is_number(type)) return own && !host_is_number(own);
    if (kind != type->kind) return kind == HOST_BOOL || kind == HOST_INT || kind == HOST_FLOAT;
    return type->bits >= 32 ? 3 : 2;
}

static const HostSymbol *choose_overload(const HostSymbol *first, const Operand *arguments,
                                         size_t count) {
    const HostSymbol *best = first;
    int best_score = -1;
    for (const HostSymbol *symbol = first; symbol; symbol = symbol->overload) {
        const HostType *type = symbol->type;
        size_t listed = type->parameters.count;
        if (count + type->optional < listed || (count > listed && !type->variadic)) continue;
        int score = 0;
        for (size_t i = 0; i < count && i < listed && score >= 0; i++) {
            int own = affinity(arguments[i], type->parameters.items[i]);
            score = own ? score + own : -1;
        }
        if (score <= best_score) continue;
        best = symbol;
        best_score = score;
    }
    return best;
}

static const Guard *join_guards(Lowering *lowering, const Guard *first, const Guard *then) {
    if (!then) return first;
    return emit_guard(lowering, join_guards(lowering, first, then->earlier), then->test,
                      then->fault);
}

/* Where no type is declared, the game's values go as they are. */
static Operand pass_untyped(Lowering *lowering, Operand argument) {
    const HostType *type = argument.node->host;
    if (!type || (!host_is_number(type) && type->kind != HOST_POINTER) ||
        argument.node->op == OP_ADDRESS)
        return argument;
    if (type->kind == HOST_POINTER || !argument.guards)
        return operand_of(emit_read(lowering, argument.node, argument.guards), argument.span);
    return as_game(lowering, argument, type);
}

static Operand pass(Lowering *lowering, Operand argument, const HostType *type) {
    if (type && type->is_reference && !type->is_const && type->kind != HOST_RECORD &&
        !operand_is_unknown(argument)) {
        /* `&x` for a `ref` parameter is x, so that one aspect serves C and C#. */
        if (argument.node->op == OP_ADDRESS && same_host_type(argument.node->a->host, type))
            argument = (Operand){argument.node->a, argument.span, argument.guards,
                                 .fixed = argument.node->a->host->is_const ? "it is const" : NULL};
        if (argument.fixed || !argument.node->host || !same_host_type(argument.node->host, type))
            return operand_fail(lowering, argument.span,
                                "expected a '%s' of the game's, which the call may change",
                                type->spelling);
        lower_note_change(lowering, argument.node);
        return argument;
    }
    if (type) argument = operand_load(lowering, argument);
    /* A NaN is kept from the game here as it is in a store: the call is not made. */
    const Guard *is_number = NULL;
    if (argument.node->type == TYPE_FLOAT && argument.node->op != OP_CONSTANT) {
        argument.node = emit_stable(lowering, argument.node);
        const Node *is_nan = emit_node(lowering, OP_IS_NAN, TYPE_BOOL, argument.node, NULL);
        is_number = emit_guard(lowering, NULL, emit_node(lowering, OP_NOT, TYPE_BOOL, is_nan, NULL),
                               FAULT_NAN);
    }
    argument = type ? as_game(lowering, argument, type) : pass_untyped(lowering, argument);
    argument.guards = join_guards(lowering, argument.guards, is_number);
    return argument;
}

static Operand emit_call(Lowering *lowering, const Expression *call, Operand callee,
                         const Operand *arguments) {
    const HostType *type = callee.node->host;
    bool dynamic = type->kind == HOST_DYNAMIC;
    const Guard *guards = callee.guards;
    Nodes passed = {0};
    for (size_t i = 0; i < call->arguments.count; i++) {
        const HostType *wanted = i < type->parameters.count ? type->parameters.items[i]
                                 : dynamic                  ? type
                                                            : NULL;
        Operand argument = pass(lowering, arguments[i], wanted);
        guards = join_guards(lowering, guards, argument.guards);
        LIST_PUSH(lowering->arena, &passed, argument.node);
    }

    const HostType *result = dynamic ? type : type->target;
    const Node *target = NULL;
    if (result->kind != HOST_VOID && call != lowering->discarded)
        target = emit_local(lowering, NULL, TYPE_GAME, result);
    Block *outer = emit_guarded(lowering, guards, target);
    emit_step(lowering, STEP_CALL, target, callee.node)->arguments = passed;
    emit_refresh(lowering);
    lowering->block = outer;
    return operand_of(target ? target : emit_zero(lowering, TYPE_VOID, NULL), call->span);
}

Operand lower_call(Lowering *lowering, const Expression *call) {
    Operand callee;
    if (lower_action_call(lowering, call, &callee) || lower_builtin_call(lowering, call, &callee))
        return callee;
    callee = lower_value(lowering, call->a);
    const Operand *arguments = lower_arguments(lowering, call);
    if (operand_is_unknown(callee)) return operand_unknown(lowering, call->span);

    const HostSymbol *symbol = callee.node->symbol;
    if (operand_is(callee, HOST_DYNAMIC)) {
        const Node *is_set = emit_node(lowering, OP_IS_SET, TYPE_BOOL, callee.node, NULL);
        callee.guards = emit_guard(lowering, callee.guards, is_set, FAULT_NULL);
        return emit_call(lowering, call, callee, arguments);
    }
    if (operand_is(callee, HOST_POINTER) && callee.node->host->target->kind == HOST_FUNCTION) {
        callee = lower_deref(lowering, callee);
    } else if (!operand_is(callee, HOST_FUNCTION)) {
        return operand_fail(lowering, callee.span, "cannot call %s",
                            operand_describe(lowering, callee));
    } else if (symbol && symbol->overload) {
        symbol = choose_overload(symbol, arguments, call->arguments.count);
        callee.node =
            lower_symbol(lowering, callee.node->op, symbol, callee.node->a, callee.span).node;
    }
    const HostType *type = callee.node->host;
    size_t listed = type->parameters.count;
    if (!lower_check_count(lowering, call, listed - type->optional,
                           type->variadic ? SIZE_MAX : listed))
        return operand_unknown(lowering, call->span);
    return emit_call(lowering, call, callee, arguments);
}
