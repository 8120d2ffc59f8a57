/* A pattern's advice up to its pump: finding, starting and ending instances. Also the names that
 * mean something only inside a pattern. */
#include <string.h>
#include <strings.h>

#include "weaver/language/lower/pattern_machine.h"

static bool is_number_keyed(const Pattern *pattern) {
    return type_named(pattern->object.type) == TYPE_INT;
}

const Node *instance_identity(Lowering *lowering, const Pattern *pattern, Operand object) {
    if (pattern && is_number_keyed(pattern)) return as_type(lowering, object, TYPE_INT);
    bool is_copy = object.node->op == OP_ARGUMENT && !object.node->host->is_reference;
    if (operand_is(object, HOST_RECORD) && !is_copy) {
        object.fixed = "it is only named";
        object = lower_address(lowering, object);
    }
    if (!operand_is(object, HOST_POINTER) && !operand_is(object, HOST_DYNAMIC))
        return as_type(lowering,
                       operand_fail(lowering, object.span,
                                    "expected a pointer to an object, found %s",
                                    operand_describe(lowering, object)),
                       TYPE_INT);
    return emit_read(lowering, emit_node(lowering, OP_IDENTITY, TYPE_INT, object.node, NULL),
                     object.guards);
}

Operand instance_value(Lowering *lowering, const Node *record, size_t slot, TypeName type,
                       Span span) {
    Type ours = type_named(type);
    const Node *value = emit_slot(lowering, record, slot, ours ? ours : TYPE_INT);
    if (ours) return operand_of(emit_read(lowering, value, NULL), span);
    type.pointers = 0;
    const HostType *host = lower_find_type(lowering, type);
    if (host->kind != HOST_POINTER && host->kind != HOST_DYNAMIC)
        host = host_pointer_to(lowering->arena, host);
    return operand_of(emit_game(lowering, OP_OBJECT, host, value), span);
}

const Node *instance_get(Lowering *lowering, const Pattern *pattern, const Node *identity,
                         Lookup lookup) {
    const Node *arguments[] = {emit_int(lowering, (int64_t)pattern->index), identity,
                               emit_int(lowering, lookup),
                               emit_int(lowering, (int64_t)pattern->room)};
    const Node *instance = emit_local(lowering, NULL, TYPE_INT, NULL);
    emit_services(lowering, SERVICE_INSTANCE, instance, arguments, COUNT_OF(arguments));
    if (lookup == LOOKUP_FIND) return instance;
    Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, instance, 0));
    emit_fault(lowering, FAULT_STORM);
    lowering->block = outer;
    return instance;
}

/* A script's `self` has no type, so its function's owner must be named as the object's type is. */
static bool is_method_of(const Lowering *lowering, TypeName type) {
    const HostFunction *function = lowering->function;
    if (!function->self || type_named(type)) return false;
    if (lowering->dry_run) return true;
    if (function->self->kind != HOST_DYNAMIC)
        return match_type((TypeName){.name = type.name}, function->self);
    const char *end = strrchr(function->name, ':');
    size_t length = strlen(type.name);
    if (!end || (size_t)(end - 1 - function->name) < length) return false;
    const char *owner = end - 1 - length;
    return !strncasecmp(owner, type.name, length) && (owner == function->name || owner[-1] == ':');
}

/* The identity of the advised call's object, or NULL when it has none. Further steps go to where
 * the object is not null. */
static const Node *own_identity(Lowering *lowering, bool null_is_fault) {
    const Advice *advice = lowering->advice;
    const Pattern *pattern = advice->pattern;
    if (!pattern->object.name.text) return emit_int(lowering, 0);
    Operand object = {.span = advice->names.items[0].span};
    size_t index;
    if (advice->object && lower_find_formal(lowering, advice->object - 1, &index))
        object = lower_argument(lowering, index, object.span);
    else if (is_method_of(lowering, pattern->object.type))
        object.node = emit_game(lowering, OP_THIS, lowering->function->self, NULL);
    else
        return NULL;
    const Node *identity = emit_stable(lowering, instance_identity(lowering, pattern, object));
    if (is_number_keyed(pattern)) return identity;
    const Node *is_set = emit_compare(lowering, OP_NOT_EQUAL, identity, 0);
    if (null_is_fault)
        emit_guarded(lowering, emit_guard(lowering, NULL, is_set, FAULT_NULL), NULL);
    else
        emit_when(lowering, is_set);
    return identity;
}

/* Further steps go to where there is one. */
static void take_instance(Lowering *lowering, const Node *instance) {
    const PatternMachine *machine = machine_of(lowering);
    emit_step(lowering, STEP_SET, machine->self, instance);
    emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, machine->self, 0));
    emit_step(lowering, STEP_SET, machine->which,
              emit_int(lowering, (int64_t)lowering->advice->pattern->index));
}

void lower_first_values(Lowering *lowering, const Pattern *pattern) {
    bool is_shared = !pattern->object.name.text;
    /* A game's own pattern has ordinary vars, which start with the game and again when it ends. */
    if (is_shared != (lowering->advice->kind == ADVICE_ENDS)) return;
    for (size_t i = 0; i < lowering->set->vars.count; i++) {
        const Variable *var = lowering->set->vars.items[i];
        if (var->aspect != pattern->aspect || !var->initial.values) continue;
        const Node *place = lower_var_place(lowering, var);
        emit_step(lowering, STEP_SET, place,
                  emit_constant(lowering, place->type, var->initial.values[0]));
    }
}

/* No block runs, since the object may already be freed. */
static void lower_ends(Lowering *lowering) {
    const Pattern *pattern = lowering->advice->pattern;
    const Node *self = machine_of(lowering)->self, *identity = own_identity(lowering, false);
    const Node *index = emit_int(lowering, (int64_t)pattern->index);
    lower_first_values(lowering, pattern);
    if (identity) {
        emit_step(lowering, STEP_SET, self, instance_get(lowering, pattern, identity, LOOKUP_FIND));
    } else {
        Step *loop = emit_step(lowering, STEP_LOOP, emit_local(lowering, "each", TYPE_INT, NULL),
                               emit_int(lowering, 1));
        loop->limit = emit_int(lowering, PATTERN_MAX_INSTANCES);
        lowering->block = &loop->body;
        emit_services(lowering, SERVICE_OLDEST, self, &index, 1);
    }
    Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, self, 0));
    emit_step(lowering, STEP_LEAVE, NULL, NULL);
    lowering->block = outer;
    adopt_instance(lowering, pattern);
    machine_in(lowering, pattern, pattern_all_states(pattern));
    machine_report(lowering, pattern, NULL);
    lowering->block = outer;
    emit_services(lowering, SERVICE_END, NULL, &self, 1);
}

static void lower_triggers(Lowering *lowering) {
    const Advice *advice = lowering->advice;
    const Pattern *pattern = advice->pattern;
    const Node *identity = own_identity(lowering, true);
    if (!identity) {
        send_open(lowering, KIND_CALL, NULL);
        send_post(lowering, pattern, NULL);
        return;
    }
    Lookup lookup = LOOKUP_START;
    for (size_t i = 0; i < pattern->clocks.count; i++)
        if (pattern->clocks.items[i]->advice == advice) lookup = LOOKUP_IN_TURN;
    machine_may_start(lowering, pattern);
    take_instance(lowering, instance_get(lowering, pattern, identity, lookup));
    emit_step(lowering, STEP_SET, lowering->machine->kind, emit_int(lowering, KIND_CALL));
}

/* Further steps go to where advice that is written in a pattern holds. Returns false when it has no
 * instance, and so is as an aspect's. */
static bool open_written(Lowering *lowering) {
    const Advice *advice = lowering->advice;
    const Pattern *pattern = advice->pattern;
    const Node *identity = own_identity(lowering, false);
    if (!identity && advice->state)
        operand_fail(lowering, advice->signature.span,
                     "advice in a state must name the object, as in (%s)",
                     pattern->object.name.text);
    if (!identity) return false;
    bool always = !pattern->object.name.text && !advice->state;
    StateSet states = pattern_reach(pattern, advice->state, advice->names.items[0].text) | always;
    take_instance(lowering,
                  instance_get(lowering, pattern, identity, always ? LOOKUP_START : LOOKUP_FIND));
    adopt_instance(lowering, pattern);
    machine_in(lowering, pattern, states);
    lowering->frame.pattern = pattern;
    lowering->frame.states = states;
    return true;
}

/* The body is a scope, so that the pump still runs after a `return` or a `goto`. */
static void lower_written(Lowering *lowering) {
    const Advice *advice = lowering->advice;
    Step *scope = emit_step(lowering, STEP_SCOPE, NULL, NULL);
    lowering->block = &scope->body;
    lowering->frame.leave = lowering->frame.stop = scope;
    bool is_gated = advice->pattern && open_written(lowering);
    if (advice->reports_state) {
        Name name = {"state", advice->span};
        Operand state = operand_of(emit_zero(lowering, TYPE_STRING, NULL), name.span);
        lower_pattern_name(lowering, name, &state);
        lower_report_value(lowering, name, state);
    }
    lower_body(lowering);
    if (!is_gated || advice->phase != PHASE_DURING) return;
    emit_exit(lowering, scope);
    lowering->block = &scope->body;
    emit_step(lowering, STEP_PROCEED, NULL, NULL);
}

void lower_behaviour(Lowering *lowering) {
    Block *outer = lowering->block;
    if (lowering->advice->kind == ADVICE_ENDS) {
        lower_ends(lowering);
        return;
    }
    (lowering->advice->kind == ADVICE_TRIGGERS ? lower_triggers : lower_written)(lowering);
    lowering->block = outer;
    const PatternMachine *machine = lowering->machine;
    if (machine && (machine->posts || machine->moves)) machine_pump(lowering);
}

bool lower_pattern_name(Lowering *lowering, Name name, Operand *out) {
    const Pattern *pattern = lowering->frame.pattern;
    if (!pattern) return false;
    const State *state = pattern_state(pattern, name.text);
    if (pattern->object.name.text && !strcmp(name.text, pattern->object.name.text)) {
        *out = instance_value(lowering, lowering->machine->self, SLOT_OBJECT, pattern->object.type,
                              name.span);
    } else if (state) {
        *out = operand_of(emit_int(lowering, (int64_t)state->number), name.span);
        out->choices = &pattern->state;
        out->choice = name.text;
    } else if (!strcmp(name.text, "state")) {
        *out = operand_of(machine_slot(lowering, SLOT_STATE, TYPE_INT), name.span);
        out->choices = &pattern->state;
        out->fixed = "goto changes the state";
    } else {
        return false;
    }
    return true;
}

bool lower_pattern_member(Lowering *lowering, const Expression *member, Operand *out) {
    if (!lowering->frame.pattern || !lower_is_builtin(lowering, member->a, "state")) return false;
    if (!strcmp(member->name.text, "seconds"))
        *out = operand_of(machine_slot(lowering, SLOT_SECONDS, TYPE_FLOAT), member->span);
    else
        *out = operand_fail(lowering, member->name.span,
                            "'state' has only 'seconds'; the game's own is ::state");
    return true;
}
