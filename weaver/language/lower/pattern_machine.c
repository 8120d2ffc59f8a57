/* The pump, and the transitions that it makes. */
#include <string.h>

#include "weaver/language/lower/pattern_machine.h"

PatternMachine *machine_of(Lowering *lowering) {
    if (lowering->machine) return lowering->machine;
    PatternMachine *machine = lowering->machine = ARENA_NEW(lowering->arena, PatternMachine);
    machine->self = emit_local(lowering, "instance", TYPE_INT, NULL);
    machine->which = emit_local(lowering, "pattern", TYPE_INT, NULL);
    machine->next = emit_local(lowering, "next", TYPE_INT, NULL);
    machine->kind = emit_local(lowering, "kind", TYPE_INT, NULL);
    machine->box = emit_local(lowering, "box", TYPE_INT, NULL);
    machine->parts =
        arena_alloc(lowering->arena, lowering->set->behaviour->patterns.count, sizeof(Part *));
    return machine;
}

Part *machine_part(Lowering *lowering, const Pattern *pattern) {
    Part **part = &machine_of(lowering)->parts[pattern->index];
    lowering->machine->moves = true;
    if (*part) return *part;
    Arena *arena = lowering->arena;
    size_t messages = lowering->set->behaviour->messages.count + 1;
    *part = ARENA_NEW(arena, Part);
    **part = (Part){pattern, .hears = arena_alloc(arena, messages, sizeof(bool)),
                    .lowered = arena_alloc(arena, pattern->handlers.count, sizeof(bool)),
                    .heard = arena_alloc(arena, messages, sizeof(bool))};
    return *part;
}

void machine_may_start(Lowering *lowering, const Pattern *pattern) {
    Part *part = machine_part(lowering, pattern);
    part->from |= STATE_BIT(STATE_UNSTARTED);
    part->to |= STATE_BIT(1);
}

const Node *machine_slot(Lowering *lowering, size_t slot, Type type) {
    return emit_slot(lowering, machine_of(lowering)->self, slot, type);
}

static const Node *current_state(Lowering *lowering) {
    return machine_slot(lowering, SLOT_STATE, TYPE_INT);
}

void machine_in(Lowering *lowering, const Pattern *pattern, StateSet states) {
    const Node *state = current_state(lowering), *test = NULL;
    if ((states | 1) == (pattern_all_states(pattern) | 1)) {
        emit_when(lowering, emit_compare(lowering, OP_GREATER_EQUAL, state, states & 1 ? 0 : 1));
        return;
    }
    for (int64_t number = 0; number <= PATTERN_MAX_STATES; number++) {
        if (!(states & STATE_BIT(number))) continue;
        const Node *is = emit_compare(lowering, OP_EQUAL, state, number);
        test = test ? emit_node(lowering, OP_OR, TYPE_BOOL, test, is) : is;
    }
    emit_when(lowering, test ? test : emit_zero(lowering, TYPE_BOOL, NULL));
}

void machine_staying(Lowering *lowering) {
    emit_when(lowering, emit_compare(lowering, OP_EQUAL, machine_of(lowering)->next, 0));
}

static const Node *state_name(Lowering *lowering, const Pattern *pattern, const Node *number) {
    return as_string(lowering, (Operand){.node = number, .choices = &pattern->state});
}

void machine_report(Lowering *lowering, const Pattern *pattern, const Node *to) {
    if (!pattern->states.count || lowering->set->baked) return;
    const Node *arguments[] = {
        emit_constant(lowering, TYPE_STRING, (Value){.s = pattern->aspect->name.text}),
        machine_slot(lowering, SLOT_SERIAL, TYPE_INT),
        state_name(lowering, pattern, current_state(lowering)),
        to ? state_name(lowering, pattern, to) : emit_zero(lowering, TYPE_STRING, NULL),
        machine_slot(lowering, SLOT_SECONDS, TYPE_FLOAT),
    };
    emit_services(lowering, SERVICE_TRANSITION, NULL, arguments, COUNT_OF(arguments));
}

void lower_goto(Lowering *lowering, const Statement *statement) {
    const BlockFrame *frame = &lowering->frame;
    const Pattern *pattern = frame->pattern;
    if (!pattern || !frame->stop) {
        operand_fail(lowering, statement->span, "%s",
                     pattern ? "'exit' cannot goto, since the next state is already chosen"
                             : "only a pattern's own blocks and actions can goto");
        return;
    }
    const State *to = NULL;
    if (strcmp(statement->name.text, "previous") != 0 &&
        !(to = pattern_need_state(lowering->diagnostics, pattern, statement->name))) {
        lowering->failed = true;
        return;
    }
    Part *part = machine_part(lowering, pattern);
    part->from |= frame->states;
    part->to |= to ? STATE_BIT(to->number) : pattern_all_states(pattern);
    Span cause = frame->handler ? frame->handler->head : lowering->advice->names.items[0].span;
    LIST_PUSH(lowering->arena, &lowering->edges,
              (PatternEdge){pattern, {frame->states, to, cause}});
    emit_step(lowering, STEP_SET, lowering->machine->next,
              to ? emit_int(lowering, (int64_t)to->number)
                 : machine_slot(lowering, SLOT_PREVIOUS, TYPE_INT));
    emit_exit(lowering, frame->stop);
}

static void clear_slot(Lowering *lowering, size_t slot, Type type) {
    if (slot)
        emit_step(lowering, STEP_SET, machine_slot(lowering, slot, type),
                  emit_zero(lowering, type, NULL));
}

void machine_forget(Lowering *lowering, const Handler *handler) {
    clear_slot(lowering, handler->slot, TYPE_INT);
    for (size_t i = 0; i < handler->ways.count; i++) {
        Terms terms = handler->ways.items[i].terms;
        for (size_t j = 0; j < terms.count; j++)
            clear_slot(lowering, terms.items[j]->slot,
                       terms.items[j]->kind == TERM_EVERY ? TYPE_FLOAT : TYPE_INT);
    }
}

static void forget_state(Lowering *lowering, const Pattern *pattern) {
    clear_slot(lowering, SLOT_SECONDS, TYPE_FLOAT);
    for (size_t i = 0; i < pattern->handlers.count; i++)
        if (pattern->handlers.items[i]->state) machine_forget(lowering, pattern->handlers.items[i]);
}

/* Lays out a transition, and leaves room for the blocks that it turns out to need. */
static void open_transition(Lowering *lowering, Part *part, const Node *to) {
    const Pattern *pattern = part->pattern;
    part->exits = &emit_step(lowering, STEP_SCOPE, NULL, NULL)->body;
    machine_in(lowering, pattern, pattern_all_states(pattern) | 1);
    machine_report(lowering, pattern, to);
    const Node *previous = machine_slot(lowering, SLOT_PREVIOUS, TYPE_INT);
    emit_step(lowering, STEP_SET, previous, current_state(lowering));
    emit_step(lowering, STEP_SET, current_state(lowering), to);
    adopt_note_state(lowering, pattern);
    forget_state(lowering, pattern);

    Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, previous, STATE_UNSTARTED));
    lower_first_values(lowering, pattern);
    part->starts = lowering->block;
    lowering->block = outer;
    part->enters = &emit_step(lowering, STEP_SCOPE, NULL, NULL)->body;
}

typedef struct {
    Block *transitions, *adoptions, *triggers;
    const Node *to, *kind; /* This turn's. */
} Pump;

static void open_part(Lowering *lowering, const Pump *pump, Part *part) {
    const Node *is_it =
        emit_compare(lowering, OP_EQUAL, lowering->machine->which, (int64_t)part->pattern->index);
    lowering->block = pump->transitions;
    emit_when(lowering, is_it);
    open_transition(lowering, part, pump->to);
    if (lowering->set->hot) {
        lowering->block = pump->adoptions;
        emit_when(lowering, is_it);
        adopt_instance(lowering, part->pattern);
    }
    lowering->block = pump->triggers;
    emit_when(lowering, is_it);
    part->triggers = lowering->block;
}

/* Where a block goes, if this function can run it. */
static Block *place_for(const Part *part, const Handler *handler) {
    if (handler->kind == HANDLER_EXIT) return handler->states & part->from ? part->exits : NULL;
    if (handler->kind != HANDLER_ENTER) return NULL;
    if (!handler->state) return part->from & STATE_BIT(STATE_UNSTARTED) ? part->starts : NULL;
    return handler->states & part->to ? part->enters : NULL;
}

static bool carries_objects(const PatternMessage *message) {
    for (size_t i = 0; message->signature && i < message->signature->formals.count; i++)
        if (!type_named(message->signature->formals.items[i].type)) return true;
    return false;
}

/* Returns whether it lowered any, since each may goto or send, and so call for more. */
static bool lower_needed(Lowering *lowering, const Pump *pump, Part *part) {
    const Pattern *pattern = part->pattern;
    bool any = false;
    if (!part->triggers) open_part(lowering, pump, part);
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        const Handler *handler = pattern->handlers.items[i];
        if (part->lowered[i] || !(lowering->block = place_for(part, handler))) continue;
        part->lowered[i] = any = true;
        lowering->frame = trigger_frame(pattern, handler, NULL);
        /* The pattern's own `enter` comes before any state is known to be the first. */
        if (!handler->state) lowering->frame.states = STATE_BIT(1);
        machine_in(lowering, pattern, handler->states);
        trigger_run(lowering, handler, NULL);
    }
    for (size_t i = 0; i < lowering->set->behaviour->messages.count; i++) {
        const PatternMessage *message = lowering->set->behaviour->messages.items[i];
        if (!part->hears[message->number] || part->heard[message->number]) continue;
        part->heard[message->number] = any = true;
        lowering->block = part->triggers;
        emit_when(lowering, emit_compare(lowering, OP_EQUAL, pump->kind, message->kind));
        /* Pushed code must not be able to leave an address of its own making for compiled code. */
        if (lowering->set->hot && carries_objects(message))
            emit_when(
                lowering,
                emit_compare(lowering, OP_LESS,
                             emit_slot(lowering, lowering->machine->box, SLOT_DELAY, TYPE_INT), 0));
        trigger_choose(lowering, (PatternEvent){pattern, .message = message});
    }
    return any;
}

static void take_message(Lowering *lowering, Block *block) {
    const PatternMachine *machine = lowering->machine;
    lowering->block = block;
    if (machine->posts) {
        Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, machine->box, 0));
        emit_step(lowering, STEP_LEAVE, NULL, NULL);
        lowering->block = outer;
        emit_services(lowering, SERVICE_TAKE, machine->self, &machine->box, 1);
        emit_when(lowering, emit_compare(lowering, OP_EQUAL, machine->self, 0));
    }
    emit_step(lowering, STEP_LEAVE, NULL, NULL);
    if (!machine->posts) return;
    lowering->block = block;
    emit_step(lowering, STEP_SET, machine->kind,
              emit_slot(lowering, machine->box, SLOT_KIND, TYPE_INT));
    emit_step(lowering, STEP_SET, machine->which, machine_slot(lowering, SLOT_PATTERN, TYPE_INT));

    lowering->block = &lowering->out->finish;
    emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, machine->box, 0));
    emit_services(lowering, SERVICE_DROP, NULL, &machine->box, 1);
}

/* Moves a local's value into a new one, and leaves 0. */
static const Node *take_local(Lowering *lowering, const Node *local, const char *name) {
    const Node *taken = emit_local(lowering, name, TYPE_INT, NULL);
    emit_step(lowering, STEP_SET, taken, local);
    emit_step(lowering, STEP_SET, local, emit_int(lowering, 0));
    return taken;
}

void machine_pump(Lowering *lowering) {
    const PatternMachine *machine = lowering->machine;
    const Behaviour *behaviour = lowering->set->behaviour;
    lowering->line = lowering->advice->span.line;
    lower_count_steps(lowering);
    Step *loop = emit_step(lowering, STEP_LOOP, emit_local(lowering, "turn", TYPE_INT, NULL),
                           emit_int(lowering, 1));
    loop->limit = emit_int(lowering, PATTERN_MAX_TURNS);
    emit_fault(lowering, FAULT_STORM);

    lowering->block = &loop->body;
    Step *moves =
        emit_step(lowering, STEP_IF, NULL, emit_compare(lowering, OP_NOT_EQUAL, machine->next, 0));
    lowering->block = &moves->body;
    Pump pump = {&moves->body, .to = take_local(lowering, machine->next, "to")};

    lowering->block = &moves->otherwise;
    Block *idle = &emit_step(lowering, STEP_IF, NULL,
                             emit_compare(lowering, OP_EQUAL, machine->kind, KIND_NONE))
                       ->body;
    pump.adoptions = &emit_step(lowering, STEP_SCOPE, NULL, NULL)->body;
    Step *starts = emit_step(lowering, STEP_IF, NULL,
                             emit_compare(lowering, OP_EQUAL, current_state(lowering), 0));
    lowering->block = &starts->body;
    emit_step(lowering, STEP_SET, machine->next, emit_int(lowering, 1));
    lowering->block = pump.triggers = &starts->otherwise;
    pump.kind = take_local(lowering, machine->kind, "event");

    if (lowering->advice->kind == ADVICE_TRIGGERS) {
        Part *own = machine_part(lowering, lowering->advice->pattern);
        open_part(lowering, &pump, own);
        emit_when(lowering, emit_compare(lowering, OP_EQUAL, pump.kind, KIND_CALL));
        trigger_call(lowering);
    }
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < behaviour->patterns.count; i++)
            if (machine->parts[i]) more |= lower_needed(lowering, &pump, machine->parts[i]);
    }
    lowering->line = lowering->advice->span.line;
    take_message(lowering, idle);
}
