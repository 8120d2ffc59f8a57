/* Sending a message, and reading its values when it arrives. */
#include "weaver/language/lower/pattern_machine.h"

/* Further steps go to where there is a box. */
void send_open(Lowering *lowering, int64_t kind, const Node *delay) {
    PatternMachine *machine = machine_of(lowering);
    machine->posts = true;
    const Node *slots = emit_int(lowering, (int64_t)lowering->set->behaviour->box_slots);
    Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, machine->box, 0));
    emit_services(lowering, SERVICE_BOX, machine->box, &slots, 1);
    lowering->block = outer;
    const Node *is_open = emit_compare(lowering, OP_NOT_EQUAL, machine->box, 0);
    emit_guarded(lowering, emit_guard(lowering, NULL, is_open, FAULT_STORM), NULL);
    if (kind == KIND_NONE) return;
    emit_step(lowering, STEP_SET, emit_slot(lowering, machine->box, SLOT_KIND, TYPE_INT),
              emit_int(lowering, kind));
    emit_step(lowering, STEP_SET, emit_slot(lowering, machine->box, SLOT_DELAY, TYPE_FLOAT),
              delay ? delay : emit_constant(lowering, TYPE_FLOAT, (Value){.f = -1}));
}

void send_post(Lowering *lowering, const Pattern *pattern, const Node *instance) {
    const Node *arguments[] = {lowering->machine->box, emit_int(lowering, (int64_t)pattern->index),
                               instance ? instance : emit_int(lowering, 0)};
    const Node *posted = emit_local(lowering, NULL, TYPE_BOOL, NULL);
    emit_services(lowering, SERVICE_POST, posted, arguments, COUNT_OF(arguments));
    Block *outer = emit_when(lowering, emit_node(lowering, OP_NOT, TYPE_BOOL, posted, NULL));
    emit_fault(lowering, FAULT_STORM);
    lowering->block = outer;
}

void send_bind_values(Lowering *lowering, const Term *term) {
    size_t slot = SLOT_VALUES;
    for (size_t i = 0; i < term->signature.formals.count; i++) {
        const Formal *formal = &term->signature.formals.items[i];
        if (formal->name.text)
            lower_bind_copy(lowering, formal->name,
                            instance_value(lowering, lowering->machine->box, slot, formal->type,
                                           formal->name.span)
                                .node);
        slot += pattern_width(formal->type);
    }
}

typedef struct {
    const Pattern *pattern; /* NULL for any. */
    Operand object;         /* Its node is NULL for every instance. */
} Recipients;

/* to all | to PATTERN | to PATTERN(object) | to object */
static Recipients find_recipients(Lowering *lowering, const Expression *to) {
    Recipients found = {0};
    if (!to || lower_is_builtin(lowering, to, "all")) return found;
    const Expression *name = to->kind == EXPRESSION_CALL && to->arguments.count == 1 ? to->a : to;
    if (name->kind == EXPRESSION_NAME && lower_is_builtin(lowering, name, name->name.text))
        found.pattern = pattern_named(lowering->set, name->name.text);
    if (found.pattern && name == to) return found;
    found.object = lower_value(lowering, found.pattern ? to->arguments.items[0] : to);
    found.object = operand_hold(lowering, found.object);
    if (found.pattern && !found.pattern->object.name.text)
        operand_fail(lowering, to->span, "'%s' has one instance, so name no object",
                     name->name.text);
    return found;
}

/* An object reaches the patterns that are for its type. */
static bool reaches(Recipients recipients, const Pattern *pattern) {
    if (recipients.pattern) return recipients.pattern == pattern;
    const Node *object = recipients.object.node;
    if (!object) return true;
    if (!pattern->object.name.text) return false;
    if (type_named(pattern->object.type)) return object->type == TYPE_INT;
    return object->host && match_type((TypeName){.name = pattern->object.type.name}, object->host);
}

/* Works the values out before the box is touched, since they may come from it. */
static Nodes lower_values(Lowering *lowering, const Statement *send,
                          const PatternMessage *message) {
    const Signature *signature = message ? message->signature : NULL;
    const Operand *given = lower_arguments(lowering, send->value);
    size_t count = signature ? signature->formals.count : 0;
    Nodes values = {0};
    if (!signature || !lower_check_count(lowering, send->value, count, count)) return values;
    for (size_t i = 0; i < count; i++) {
        Type type = type_named(signature->formals.items[i].type);
        if (!type && send->limit)
            operand_fail(lowering, given[i].span,
                         "a delayed message cannot carry an object, which may be gone by then");
        const Node *value =
            type ? as_type(lowering, given[i], type) : instance_identity(lowering, NULL, given[i]);
        LIST_PUSH(lowering->arena, &values, emit_stable(lowering, value));
    }
    return values;
}

static void post_to(Lowering *lowering, const Pattern *pattern, Recipients recipients) {
    Block *outer = lowering->block;
    const Node *instance = NULL;
    if (recipients.object.node) {
        instance =
            instance_get(lowering, pattern, instance_identity(lowering, pattern, recipients.object),
                         LOOKUP_FIND);
        emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, instance, 0));
    }
    send_post(lowering, pattern, instance);
    lowering->block = outer;
}

/* A message is enough to start a pattern that is for the whole game. */
static void wake(Lowering *lowering, const Pattern *pattern) {
    Block *outer = lowering->block;
    machine_may_start(lowering, pattern);
    const Node *instance = instance_get(lowering, pattern, emit_int(lowering, 0), LOOKUP_START);
    emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, instance, 0));
    emit_when(lowering, emit_compare(lowering, OP_EQUAL,
                                     emit_slot(lowering, instance, SLOT_STATE, TYPE_INT), 0));
    send_open(lowering, KIND_START, NULL);
    send_post(lowering, pattern, instance);
    lowering->block = outer;
}

void lower_send(Lowering *lowering, const Statement *send) {
    const Behaviour *behaviour = lowering->set->behaviour;
    const PatternMessage *message = pattern_message(lowering->set, send->name.text);
    Nodes values = lower_values(lowering, send, message);
    Recipients recipients = find_recipients(lowering, send->target);
    const Node *delay = NULL;
    if (send->limit)
        delay = emit_copy(
            lowering, emit_node(lowering, OP_MAX, TYPE_FLOAT, emit_zero(lowering, TYPE_FLOAT, NULL),
                                as_float(lowering, lower_value(lowering, send->limit))));

    LIST(const Pattern *) patterns = {0};
    for (size_t i = 0; message && i < behaviour->patterns.count; i++) {
        const Pattern *pattern = behaviour->patterns.items[i];
        if (!reaches(recipients, pattern) || !pattern_handles(pattern, message)) continue;
        LIST_PUSH(lowering->arena, &patterns, pattern);
        if (!delay) machine_part(lowering, pattern)->hears[message->number] = true;
        if (!pattern->object.name.text) wake(lowering, pattern);
    }
    if (!patterns.count) return;

    Block *outer = lowering->block;
    send_open(lowering, message->kind, delay);
    for (size_t i = 0, slot = SLOT_VALUES; i < values.count; i++) {
        emit_step(lowering, STEP_SET,
                  emit_slot(lowering, lowering->machine->box, slot, values.items[i]->type),
                  values.items[i]);
        slot += pattern_width(message->signature->formals.items[i].type);
    }
    for (size_t i = 0; i < patterns.count; i++) post_to(lowering, patterns.items[i], recipients);
    lowering->block = outer;
}
