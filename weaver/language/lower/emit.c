/* Making nodes and steps. */
#include "weaver/language/lower/lowering.h"

Node *emit_node(Lowering *lowering, Op op, Type type, const Node *a, const Node *b) {
    Node *node = ARENA_NEW(lowering->arena, Node);
    *node = (Node){op, type, .line = lowering->line, .a = a, .b = b};
    return node;
}

Node *emit_game(Lowering *lowering, Op op, const HostType *type, const Node *a) {
    Node *node = emit_node(lowering, op, TYPE_GAME, a, NULL);
    node->host = type;
    return node;
}

const Node *emit_constant(Lowering *lowering, Type type, Value value) {
    Node *node = emit_node(lowering, OP_CONSTANT, type, NULL, NULL);
    node->value = value;
    return node;
}

const Node *emit_int(Lowering *lowering, int64_t value) {
    return emit_constant(lowering, TYPE_INT, (Value){.i = value});
}

const Node *emit_text(Lowering *lowering, const char *text) {
    return emit_constant(lowering, TYPE_STRING, (Value){.s = text});
}

const Node *emit_zero(Lowering *lowering, Type type, const HostType *host) {
    if (type == TYPE_GAME) return emit_game(lowering, OP_CONSTANT, host, NULL);
    return emit_constant(lowering, type, type == TYPE_STRING ? (Value){.s = ""} : (Value){0});
}

const Node *emit_local(Lowering *lowering, const char *name, Type type, const HostType *host) {
    Local *local = ARENA_NEW(lowering->arena, Local);
    *local = (Local){lowering->out->locals.count, name, type, .host = host};
    LIST_PUSH(lowering->arena, &lowering->out->locals, local);
    Node *node = emit_node(lowering, OP_LOCAL, type, NULL, NULL);
    node->host = host;
    node->local = local;
    return node;
}

Step *emit_step(Lowering *lowering, StepKind kind, const Node *target, const Node *value) {
    Step *step = ARENA_NEW(lowering->arena, Step);
    *step = (Step){kind, lowering->line, target, .value = value};
    LIST_PUSH(lowering->arena, lowering->block, step);
    lowering->out->leaves |= kind == STEP_LEAVE;
    lowering->out->proceeds |= kind == STEP_PROCEED;
    lowering->out->calls_game |= kind == STEP_CALL;
    return step;
}

void emit_fault(Lowering *lowering, Fault fault) {
    emit_step(lowering, STEP_FAULT, NULL, NULL)->fault = fault;
}

const Node *emit_copy(Lowering *lowering, const Node *node) {
    const Node *copy = emit_local(lowering, NULL, node->type, node->host);
    emit_step(lowering, STEP_SET, copy, node);
    const Node *flag = node->is_unsigned;
    if (!flag) return copy;
    return wide_marked(lowering, copy, flag->op == OP_CONSTANT ? flag : emit_copy(lowering, flag));
}

const Node *emit_stable(Lowering *lowering, const Node *node) {
    return node->op == OP_CONSTANT || node->op == OP_LOCAL ? node : emit_copy(lowering, node);
}

const Node *emit_choice(Lowering *lowering, const Node *test, const Node *yes, const Node *no) {
    const Node *result = emit_local(lowering, NULL, yes->type, yes->host);
    Block *outer = lowering->block;
    Step *step = emit_step(lowering, STEP_IF, NULL, test);
    lowering->block = &step->body;
    emit_step(lowering, STEP_SET, result, yes);
    lowering->block = &step->otherwise;
    emit_step(lowering, STEP_SET, result, no);
    lowering->block = outer;
    return result;
}

const Guard *emit_guard(Lowering *lowering, const Guard *earlier, const Node *test, Fault fault) {
    Guard *guard = ARENA_NEW(lowering->arena, Guard);
    *guard = (Guard){test, fault, earlier};
    /* A chain such as a.b.c reads better as one test. */
    if (earlier && earlier->fault == fault)
        *guard = (Guard){emit_node(lowering, OP_AND, TYPE_BOOL, earlier->test, test), fault,
                         earlier->earlier};
    return guard;
}

const Node *emit_not(Lowering *lowering, const Node *test) {
    return emit_node(lowering, OP_NOT, TYPE_BOOL, test, NULL);
}

const Guard *emit_guard_null(Lowering *lowering, Operand operand) {
    const Node *is_set = emit_node(lowering, OP_IS_SET, TYPE_BOOL, operand.node, NULL);
    return emit_guard(lowering, operand.guards, is_set, FAULT_NULL);
}

Block *emit_guarded(Lowering *lowering, const Guard *guards, const Node *zeroed) {
    if (!guards) return lowering->block;
    Block *outer = emit_guarded(lowering, guards->earlier, zeroed);
    Step *step = emit_step(lowering, STEP_IF, NULL, guards->test);
    lowering->block = &step->otherwise;
    if (guards->fault != FAULT_NONE) emit_fault(lowering, guards->fault);
    /* In a loop the local may still hold an earlier value. A record has no zero to take. */
    if (zeroed &&
        (!zeroed->host || (zeroed->host->kind != HOST_RECORD && zeroed->host->kind != HOST_OPAQUE)))
        emit_step(lowering, STEP_SET, zeroed, emit_zero(lowering, zeroed->type, zeroed->host));
    lowering->block = &step->body;
    return outer;
}

const Node *emit_read(Lowering *lowering, const Node *node, const Guard *guards) {
    if (!guards && node->type != TYPE_STRING) return node;
    const Node *copy = emit_local(lowering, NULL, node->type, node->host);
    Block *outer = emit_guarded(lowering, guards, copy);
    emit_step(lowering, STEP_SET, copy, node);
    lowering->block = outer;
    return copy;
}

const Node *emit_service(Lowering *lowering, Service service, const Node *a, const Node *b) {
    Type result = services[service].result;
    const Node *target = result == TYPE_VOID ? NULL : emit_local(lowering, NULL, result, NULL);
    emit_services(lowering, service, target, (const Node *[]){a, b}, b ? 2 : a != NULL);
    return target;
}

void emit_refresh(Lowering *lowering) {
    if (lowering->advice->params.count) emit_service(lowering, SERVICE_REFRESH, NULL, NULL);
}

void emit_services(Lowering *lowering, Service service, const Node *target,
                   const Node *const *arguments, size_t count) {
    Step *step = emit_step(lowering, STEP_SERVICE, target, NULL);
    step->service = service;
    lowering->out->begins_round |= service == SERVICE_ROUND_BEGIN;
    lowering->out->sets_difficulty |= service == SERVICE_SET_DIFFICULTY;
    lowering->out->ends_round |= service == SERVICE_ROUND_END;
    for (size_t i = 0; i < count; i++) LIST_PUSH(lowering->arena, &step->arguments, arguments[i]);
}

Block *emit_when(Lowering *lowering, const Node *test) {
    Block *outer = lowering->block;
    lowering->block = &emit_step(lowering, STEP_IF, NULL, test)->body;
    return outer;
}

void emit_exit(Lowering *lowering, Step *scope) {
    if (!scope->slot) scope->slot = ++lowering->scopes;
    emit_step(lowering, STEP_EXIT, NULL, NULL)->slot = scope->slot;
}

const Node *emit_compare(Lowering *lowering, Op op, const Node *a, int64_t b) {
    return emit_node(lowering, op, TYPE_BOOL, a, emit_int(lowering, b));
}

const Node *emit_in_bounds(Lowering *lowering, const Node *index, const Node *end) {
    const Node *test = emit_compare(lowering, OP_GREATER_EQUAL, index, 0);
    if (!end) return test;
    return emit_node(lowering, OP_AND, TYPE_BOOL, test,
                     emit_node(lowering, OP_LESS, TYPE_BOOL, index, end));
}

const Node *emit_slot(Lowering *lowering, const Node *record, size_t slot, Type type) {
    Node *node = emit_node(lowering, OP_SLOT, type, record, NULL);
    node->value.i = (int64_t)slot;
    return node;
}
