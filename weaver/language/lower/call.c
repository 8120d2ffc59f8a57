/* Calls to the game's functions and methods. */
#include "weaver/language/lower/lowering.h"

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

/* Whether a place is const, or is part of something that is. */
static bool is_in_const(const Node *place) {
    if (place->host->is_const && place->host->kind != HOST_POINTER) return true;
    bool is_part = place->op == OP_FIELD
                       ? !place->host->is_reference
                       : place->op == OP_ELEMENT && place->a->host->kind != HOST_POINTER;
    return is_part && is_in_const(place->a);
}

/* Of two methods that suit the arguments alike, the compiler takes the one as const as its object.
 */
static const HostSymbol *choose_overload(const HostSymbol *first, const GameCall *call,
                                         bool is_const) {
    const Operand *arguments = call->arguments;
    size_t count = call->count;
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
        if (score >= 0) score = 2 * score + (type->is_const == is_const);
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
    const Guard *is_number = operand_guard_nan(lowering, &argument);
    argument = type ? as_game(lowering, argument, type) : pass_untyped(lowering, argument);
    argument.guards = join_guards(lowering, argument.guards, is_number);
    return argument;
}

/* Sends further steps to where the method's check has passed, and keeps its first argument the same
 * for the two of them. */
static void enter_check(Lowering *lowering, GameCall *call, const Node *target) {
    Operand *held = arena_alloc(lowering->arena, call->count, sizeof *held);
    for (size_t i = 0; i < call->count; i++) held[i] = operand_hold(lowering, call->arguments[i]);
    call->arguments = held;
    const Operand *argument = call->count ? held : NULL;
    emit_guarded(lowering, call->callee.guards, target);
    call->callee.guards = NULL;
    if (argument)
        emit_guarded(lowering, object_check_key(lowering, call->callee, *argument), target);
    emit_guarded(lowering, object_check(lowering, call->callee, argument), target);
}

static Operand emit_call(Lowering *lowering, GameCall call) {
    const Node *callee = call.callee.node, *target = NULL;
    const HostType *type = callee->host;
    bool dynamic = type->kind == HOST_DYNAMIC;
    const HostType *result = dynamic ? type : type->target;
    if (result->kind != HOST_VOID && !call.is_discarded)
        target = emit_local(lowering, NULL, TYPE_GAME, result);
    Block *outer = lowering->block;
    if (callee->op == OP_FIELD && callee->symbol->check) enter_check(lowering, &call, target);

    const Guard *guards = call.callee.guards;
    Nodes passed = {0};
    for (size_t i = 0; i < call.count; i++) {
        const HostType *wanted = i < type->parameters.count ? type->parameters.items[i]
                                 : dynamic                  ? type
                                                            : NULL;
        Operand argument = pass(lowering, call.arguments[i], wanted);
        guards = join_guards(lowering, guards, argument.guards);
        LIST_PUSH(lowering->arena, &passed, argument.node);
    }
    emit_guarded(lowering, guards, target);
    emit_step(lowering, STEP_CALL, target, callee)->arguments = passed;
    emit_refresh(lowering);
    lowering->block = outer;

    Operand given = operand_of(target ? target : emit_zero(lowering, TYPE_VOID, NULL), call.span);
    /* A reference is what it refers to, but an object stays a pointer. */
    bool is_place = operand_is_given(given) && result->target->kind != HOST_RECORD;
    return is_place ? lower_deref(lowering, given) : given;
}

static void choose_callee(Lowering *lowering, GameCall *call) {
    const Node *node = call->callee.node;
    if (!node->symbol || !node->symbol->overload) return;
    const HostSymbol *symbol = choose_overload(node->symbol, call, node->a && is_in_const(node->a));
    call->callee.node = lower_symbol(lowering, node->op, symbol, node->a, call->span).node;
}

Operand lower_invoke(Lowering *lowering, GameCall call) {
    choose_callee(lowering, &call);
    const HostType *type = call.callee.node->host;
    if (call.count + type->optional >= type->parameters.count) return emit_call(lowering, call);
    return operand_fail(lowering, call.span, "'%s' takes more arguments",
                        call.callee.node->symbol->name);
}

Operand lower_call(Lowering *lowering, const Expression *written) {
    Operand callee;
    if (lower_action_call(lowering, written, &callee) ||
        lower_builtin_call(lowering, written, &callee) ||
        lower_balance_call(lowering, written, &callee))
        return callee;
    callee = lower_value(lowering, written->a);
    GameCall call = {callee, lower_arguments(lowering, written), written->arguments.count,
                     written == lowering->discarded, written->span};
    if (operand_is_unknown(callee)) return operand_unknown(lowering, call.span);

    if (operand_is(callee, HOST_DYNAMIC)) {
        call.callee.guards = emit_guard_null(lowering, callee);
        return emit_call(lowering, call);
    }
    if (operand_is(callee, HOST_POINTER) && callee.node->host->target->kind == HOST_FUNCTION)
        call.callee = lower_deref(lowering, callee);
    else if (!operand_is(callee, HOST_FUNCTION))
        return operand_fail(lowering, callee.span, "cannot call %s",
                            operand_describe(lowering, callee));
    choose_callee(lowering, &call);
    const HostType *type = call.callee.node->host;
    size_t listed = type->parameters.count;
    if (!lower_check_count(lowering, written, listed - type->optional,
                           type->variadic ? SIZE_MAX : listed))
        return operand_unknown(lowering, call.span);
    return emit_call(lowering, call);
}
