/* What an instance does with one event: which trigger wins, and on a tick, what else runs. */
#include "weaver/language/lower/pattern_machine.h"

BlockFrame trigger_frame(const Pattern *pattern, const Handler *handler, const Term *term) {
    return (BlockFrame){.is_apart = true,
                        .term = term && term->advice ? term : NULL,
                        .pattern = pattern,
                        .handler = handler,
                        .states = handler ? handler->states : 0};
}

void trigger_run(Lowering *lowering, const Handler *handler, const Wait *wait) {
    Block *outer = lowering->block;
    size_t bound = lowering->scope.count;
    if (handler->slot)
        emit_step(lowering, STEP_SET, machine_slot(lowering, handler->slot, TYPE_INT),
                  emit_int(lowering, 0));
    Step *scope = emit_step(lowering, STEP_SCOPE, NULL, NULL);
    lowering->block = &scope->body;
    lowering->frame.leave = scope;
    lowering->frame.stop = handler->kind == HANDLER_EXIT ? NULL : scope;
    if (wait)
        sequence_continue(lowering, wait);
    else
        lower_statement(lowering, handler->body);
    lowering->scope.count = bound;
    lowering->block = outer;
}

static bool is_met(const Lowering *lowering, PatternEvent event, const Term *term) {
    return event.message ? term->message == event.message : term->advice == lowering->advice;
}

/* The term that gives this way its names, or NULL when the event is nothing to it. */
static const Term *occasion(const Lowering *lowering, PatternEvent event, const Way *way) {
    if (!way->states) return NULL;
    for (size_t i = 0; i < way->terms.count; i++)
        if (is_met(lowering, event, way->terms.items[i])) return way->terms.items[i];
    return way->events ? NULL : event.clock;
}

static void set_slot(Lowering *lowering, const Term *term, const Node *value) {
    emit_step(lowering, STEP_SET, machine_slot(lowering, term->slot, value->type), value);
}

/* A way with several events remembers each, whichever trigger wins. */
static void remember_events(Lowering *lowering, PatternEvent event, const Way *way) {
    Block *outer = lowering->block;
    for (size_t i = 0; way->events > 1 && i < way->terms.count; i++) {
        if (!is_met(lowering, event, way->terms.items[i])) continue;
        machine_in(lowering, event.pattern, way->states);
        set_slot(lowering, way->terms.items[i], emit_int(lowering, 1));
        lowering->block = outer;
    }
}

static const Node *float_node(Lowering *lowering, Op op, const Node *a, const Node *b) {
    return emit_node(lowering, op, TYPE_FLOAT, a, b);
}

/* Sends further steps to where the term holds. Returns what its slot takes if the trigger fires. */
static const Node *test_term(Lowering *lowering, const Handler *handler, const Term *term) {
    lowering->line = term->span.line;
    if (!term->value) {
        if (term->slot)
            emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL,
                                             machine_slot(lowering, term->slot, TYPE_INT), 0));
        return emit_int(lowering, 0);
    }
    if (term->kind == TERM_AFTER && term->slot)
        emit_when(lowering, emit_compare(lowering, OP_EQUAL,
                                         machine_slot(lowering, term->slot, TYPE_INT), 0));
    Operand value = lower_value(lowering, term->value);
    if (term->kind == TERM_WHEN) {
        emit_when(lowering, as_bool(lowering, value));
        return NULL;
    }
    const Node *time = machine_slot(lowering, handler->state ? SLOT_SECONDS : SLOT_AGE, TYPE_FLOAT);
    const Node *length = emit_stable(lowering, as_float(lowering, value));
    if (term->kind == TERM_AFTER) {
        emit_when(lowering, sequence_reached(lowering, time, length));
        return emit_int(lowering, 1);
    }
    const Node *last = machine_slot(lowering, term->slot, TYPE_FLOAT);
    const Node *due = emit_copy(lowering, float_node(lowering, OP_ADD, last, length));
    emit_when(lowering, sequence_reached(lowering, time, due));
    /* It keeps its beat, unless it has missed a whole one. */
    const Node *late = sequence_reached(lowering, time, float_node(lowering, OP_ADD, due, length));
    return emit_choice(lowering, late, time, due);
}

static void test_way(Lowering *lowering, const Handler *handler, const Way *way) {
    const Node **marks = arena_alloc(lowering->arena, way->terms.count, sizeof *marks);
    for (size_t i = 0; i < way->terms.count; i++)
        marks[i] = test_term(lowering, handler, way->terms.items[i]);
    for (size_t i = 0; i < way->terms.count; i++)
        if (way->terms.items[i]->slot) set_slot(lowering, way->terms.items[i], marks[i]);
}

/* Sends further steps to where one of the trigger's ways holds. */
static void test_trigger(Lowering *lowering, PatternEvent event, const Handler *handler,
                         size_t ways) {
    const Node *fired = ways > 1 ? emit_copy(lowering, emit_int(lowering, 0)) : NULL;
    Block *outer = lowering->block;
    BlockFrame frame = lowering->frame;
    for (size_t i = 0; i < handler->ways.count; i++) {
        const Way *way = &handler->ways.items[i];
        const Term *term = occasion(lowering, event, way);
        if (!term) continue;
        lowering->frame.term = term->advice ? term : NULL;
        if (fired) emit_when(lowering, emit_compare(lowering, OP_EQUAL, fired, 0));
        machine_in(lowering, event.pattern, way->states);
        test_way(lowering, handler, way);
        if (!fired) break;
        emit_step(lowering, STEP_SET, fired, emit_int(lowering, 1));
        lowering->block = outer;
    }
    lowering->frame = frame;
    if (fired) emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, fired, 0));
}

static void try_trigger(Lowering *lowering, PatternEvent event, const Handler *handler,
                        Step *chosen) {
    const Term *first = NULL;
    size_t ways = 0, bound = lowering->scope.count;
    for (size_t i = 0; i < handler->ways.count; i++) {
        const Term *term = occasion(lowering, event, &handler->ways.items[i]);
        ways += term != NULL;
        if (!first) first = term;
    }
    if (!first) return;
    lowering->block = &chosen->body;
    lowering->frame = trigger_frame(event.pattern, handler, first);
    if (event.message) send_bind_values(lowering, first);
    test_trigger(lowering, event, handler, ways);
    trigger_run(lowering, handler, NULL);
    emit_exit(lowering, chosen);
    lowering->scope.count = bound;
}

void trigger_choose(Lowering *lowering, PatternEvent event) {
    const Pattern *pattern = event.pattern;
    for (size_t i = 0; i < pattern->handlers.count; i++)
        for (size_t j = 0; j < pattern->handlers.items[i]->ways.count; j++)
            remember_events(lowering, event, &pattern->handlers.items[i]->ways.items[j]);
    Step *chosen = emit_step(lowering, STEP_SCOPE, NULL, NULL);
    for (size_t i = 0; i < pattern->handlers.count; i++)
        try_trigger(lowering, event, pattern->handlers.items[i], chosen);
}

/* What follows `by`; or else the last number that the line names; or else 1. */
static const Node *tick_length(Lowering *lowering, const Term *clock) {
    Operand length = operand_of(emit_int(lowering, 1), clock->span);
    if (clock->value) length = lower_value(lowering, clock->value);
    for (size_t i = 0, index; !clock->value && i < clock->signature.formals.count; i++) {
        const Formal *formal = &clock->signature.formals.items[i];
        Type type = type_named(formal->type);
        if (formal->name.text && (type == TYPE_INT || type == TYPE_FLOAT) &&
            i + 1 != clock->advice->object && lower_find_formal(lowering, i, &index))
            length = lower_argument(lowering, index, formal->name.span);
    }
    /* Time never runs back, and a NaN is no time at all. */
    return emit_copy(lowering, float_node(lowering, OP_MAX, emit_zero(lowering, TYPE_FLOAT, NULL),
                                          as_float(lowering, length)));
}

static void advance_clock(Lowering *lowering, PatternEvent event) {
    const Node *length = tick_length(lowering, event.clock);
    for (size_t slot = SLOT_AGE; slot <= SLOT_SECONDS; slot++) {
        const Node *time = machine_slot(lowering, slot, TYPE_FLOAT);
        emit_step(lowering, STEP_SET, time, float_node(lowering, OP_ADD, time, length));
    }
    bool any = false;
    for (size_t i = 0; i < lowering->set->behaviour->messages.count; i++) {
        const PatternMessage *message = lowering->set->behaviour->messages.items[i];
        if (!message->is_delayed || !pattern_handles(event.pattern, message)) continue;
        machine_part(lowering, event.pattern)->hears[message->number] = any = true;
    }
    if (!any) return;
    const PatternMachine *machine = lowering->machine;
    emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL,
                                     machine_slot(lowering, SLOT_DELAYED, TYPE_INT), 0));
    send_open(lowering, KIND_NONE, NULL);
    const Node *now = sequence_time(lowering, machine_slot(lowering, SLOT_AGE, TYPE_FLOAT));
    emit_services(lowering, SERVICE_DUE, NULL, (const Node *[]){machine->box, machine->self, now},
                  3);
}

void trigger_call(Lowering *lowering) {
    const Pattern *pattern = lowering->advice->pattern;
    PatternEvent event = {.pattern = pattern};
    for (size_t i = pattern->clocks.count; i--;)
        if (pattern->clocks.items[i]->advice == lowering->advice)
            event.clock = pattern->clocks.items[i];
    if (!event.clock) {
        trigger_choose(lowering, event);
        return;
    }
    Block *tick = lowering->block;
    lowering->frame = trigger_frame(pattern, NULL, event.clock);
    advance_clock(lowering, event);
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        lowering->block = tick;
        sequence_tick(lowering, event, pattern->handlers.items[i]);
    }
    lowering->block = tick;
    machine_staying(lowering);
    trigger_choose(lowering, event);
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        const Handler *handler = pattern->handlers.items[i];
        if (handler->kind != HANDLER_UPDATE) continue;
        lowering->block = tick;
        lowering->frame = trigger_frame(pattern, handler, event.clock);
        machine_staying(lowering);
        machine_in(lowering, pattern, handler->states);
        trigger_run(lowering, handler, NULL);
    }
}
