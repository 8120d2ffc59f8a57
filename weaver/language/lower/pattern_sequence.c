/* `wait`. It saves the names in sight and ends its block. What follows it is lowered in the
 * pattern's clock, which goes on from there when the wait is over. */

#include "weaver/language/lower/pattern_machine.h"

const Node *sequence_time(Lowering *lowering, const Node *time) {
    return emit_node(lowering, OP_ADD, TYPE_FLOAT, time,
                     emit_constant(lowering, TYPE_FLOAT, (Value){.f = 1e-9}));
}

const Node *sequence_reached(Lowering *lowering, const Node *time, const Node *mark) {
    return emit_node(lowering, OP_GREATER_EQUAL, TYPE_BOOL, sequence_time(lowering, time), mark);
}

static const NamedLocal *binding_of(const Lowering *lowering, const KeptName *kept) {
    for (size_t i = lowering->scope.count; i--;) {
        Span declared = lowering->scope.items[i].declared;
        if (declared.source == kept->name.span.source && declared.offset == kept->name.span.offset)
            return &lowering->scope.items[i];
    }
    return NULL;
}

static void save(Lowering *lowering, const KeptName *kept) {
    Type type = type_named(kept->type);
    const NamedLocal *binding = binding_of(lowering, kept);
    Expression argument = {EXPRESSION_NAME, kept->name.span, .name = kept->name};
    Operand value =
        binding ? lower_local(lowering, binding, kept->name.span) : lower_name(lowering, &argument);
    emit_step(lowering, STEP_SET, machine_slot(lowering, kept->slot, type),
              as_type(lowering, value, type));
    if (binding && kept->is_counter)
        emit_step(lowering, STEP_SET, machine_slot(lowering, kept->slot + 1, TYPE_INT),
                  binding->limit);
}

void lower_wait(Lowering *lowering, const Statement *statement) {
    const Handler *handler = lowering->frame.handler;
    size_t at = 0;
    while (handler && at < handler->waits.count && handler->waits.items[at].statement != statement)
        at++;
    if (!handler || at == handler->waits.count || handler->kind == HANDLER_EXIT ||
        handler->kind == HANDLER_UPDATE) {
        operand_fail(lowering, statement->span, "only 'enter' and triggers can wait");
        return;
    }
    const Wait *wait = &handler->waits.items[at];
    if (!statement->mark) {
        const Node *length = as_float(lowering, lower_value(lowering, statement->value));
        emit_step(lowering, STEP_SET, machine_slot(lowering, handler->slot + 1, TYPE_FLOAT),
                  emit_node(lowering, OP_ADD, TYPE_FLOAT,
                            machine_slot(lowering, SLOT_AGE, TYPE_FLOAT), length));
    }
    for (size_t i = 0; i < wait->kept.count; i++)
        if (wait->kept.items[i].slot) save(lowering, &wait->kept.items[i]);
    emit_step(lowering, STEP_SET, machine_slot(lowering, handler->slot, TYPE_INT),
              emit_int(lowering, (int64_t)at + 1));
    emit_exit(lowering, lowering->frame.stop);
}

static void restore(Lowering *lowering, const KeptName *kept) {
    const Node *value = emit_int(lowering, 0);
    if (kept->slot) value = machine_slot(lowering, kept->slot, type_named(kept->type));
    NamedLocal *binding = lower_bind_copy(lowering, kept->name, value);
    binding->is_lost = !kept->slot;
    binding->is_counter = kept->is_counter;
    if (kept->is_counter)
        binding->limit = emit_copy(lowering, machine_slot(lowering, kept->slot + 1, TYPE_INT));
}

/* Finishes each block and loop around the wait, from the innermost. */
void sequence_continue(Lowering *lowering, const Wait *wait) {
    size_t base = lowering->scope.count - wait->kept.count;
    for (size_t i = wait->path.count; i--;) {
        Enclosure around = wait->path.items[i];
        const Statement *statement = around.statement;
        if (statement->kind == STATEMENT_BLOCK &&
            !lower_statements(lowering, statement->statements.items + around.next,
                              statement->statements.count - around.next))
            return;
        lowering->scope.count = base + around.kept;
        if (statement->kind != STATEMENT_FOR) continue;
        NamedLocal counter = lowering->scope.items[lowering->scope.count];
        const Node *last = lower_local(lowering, &counter, statement->span).node;
        const Node *from = emit_node(lowering, OP_ADD, TYPE_INT, last, emit_int(lowering, 1));
        lower_loop(lowering, statement, emit_copy(lowering, from), counter.limit);
    }
}

void sequence_tick(Lowering *lowering, PatternEvent event, const Handler *handler) {
    if (!handler->waits.count) return;
    /* Read once, so that a wait which this tick begins is not over in the same tick. */
    const Node *at = emit_copy(lowering, machine_slot(lowering, handler->slot, TYPE_INT));
    Block *tick = lowering->block;
    if (lowering->set->hot && handler->kind == HANDLER_ENTER) {
        lowering->frame = trigger_frame(event.pattern, handler, NULL);
        emit_when(lowering, emit_compare(lowering, OP_EQUAL, at, WAIT_TO_START));
        machine_staying(lowering);
        machine_in(lowering, event.pattern, handler->states);
        trigger_run(lowering, handler, NULL);
    }
    for (size_t i = 0; i < handler->waits.count; i++) {
        const Wait *wait = &handler->waits.items[i];
        lowering->block = tick;
        lowering->frame = trigger_frame(event.pattern, handler, event.clock);
        lowering->line = wait->statement->span.line;
        emit_when(lowering, emit_compare(lowering, OP_EQUAL, at, (int64_t)i + 1));
        machine_staying(lowering);
        machine_in(lowering, event.pattern, handler->states);
        for (size_t j = 0; j < wait->kept.count; j++) restore(lowering, &wait->kept.items[j]);
        const Node *until = machine_slot(lowering, handler->slot + 1, TYPE_FLOAT);
        emit_when(
            lowering,
            wait->statement->mark
                ? as_bool(lowering, lower_value(lowering, wait->statement->value))
                : sequence_reached(lowering, machine_slot(lowering, SLOT_AGE, TYPE_FLOAT), until));
        trigger_run(lowering, handler, wait);
        lowering->scope.count = 0;
    }
}
