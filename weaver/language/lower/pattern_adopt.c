/* Under --hot, an instance may have been laid out by another version of its pattern. Advice that
 * meets one keeps its state, by name, and the vars that are where they were. The rest starts over.
 */
#include "weaver/language/lower/hot.h"
#include "weaver/language/lower/pattern_machine.h"

static const Node *hot_slot(Lowering *lowering, const Pattern *pattern, size_t from_end) {
    return machine_slot(lowering, pattern->room - from_end, TYPE_INT);
}

static void set_int(Lowering *lowering, const Node *place, int64_t value) {
    emit_step(lowering, STEP_SET, place, emit_int(lowering, value));
}

static void set_when(Lowering *lowering, const Node *key, int64_t is, const Node *place,
                     int64_t value) {
    Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, key, is));
    set_int(lowering, place, value);
    lowering->block = outer;
}

/* Sets one of the two slots that say what state an instance is in from the other. */
static void translate_state(Lowering *lowering, const Pattern *pattern, bool to_name) {
    const Node *number = machine_slot(lowering, SLOT_STATE, TYPE_INT);
    const Node *name = hot_slot(lowering, pattern, HOT_SLOT_STATE_NAME);
    for (size_t i = 0; i == 0 || i < pattern->states.count; i++) {
        const char *text = pattern->states.count ? pattern->states.items[i]->name.text : "";
        if (to_name)
            set_when(lowering, number, (int64_t)i + 1, name, hot_code(text, ""));
        else
            set_when(lowering, name, hot_code(text, ""), number, (int64_t)i + 1);
    }
}

void adopt_note_state(Lowering *lowering, const Pattern *pattern) {
    if (lowering->set->hot) translate_state(lowering, pattern, true);
}

/* From the first var that is not where it was, each starts again. */
static void adopt_vars(Lowering *lowering, const Pattern *pattern) {
    const Node *lost = emit_local(lowering, NULL, TYPE_INT, NULL);
    size_t from_end = HOT_SLOT_FIRST_VAR_NAME;
    set_int(lowering, lost, 0);
    for (size_t i = 0; i < lowering->set->vars.count; i++) {
        const Variable *var = lowering->set->vars.items[i];
        if (!var->slot || var->aspect != pattern->aspect) continue;
        const Node *name = hot_slot(lowering, pattern, from_end++);
        const Node *place = lower_var_place(lowering, var);
        int64_t code = hot_code(var->name.text, value_type_name(var->param.type));
        Block *outer =
            emit_when(lowering, emit_node(lowering, OP_OR, TYPE_BOOL,
                                          emit_compare(lowering, OP_EQUAL, lost, 1),
                                          emit_compare(lowering, OP_NOT_EQUAL, name, code)));
        set_int(lowering, lost, 1);
        set_int(lowering, name, code);
        emit_step(lowering, STEP_SET, place,
                  emit_constant(lowering, place->type, var->initial.values[0]));
        lowering->block = outer;
    }
    set_int(lowering, hot_slot(lowering, pattern, from_end), 0);
}

void adopt_instance(Lowering *lowering, const Pattern *pattern) {
    if (!lowering->set->hot) return;
    const Node *layout = hot_slot(lowering, pattern, HOT_SLOT_LAYOUT);
    const Node *state = machine_slot(lowering, SLOT_STATE, TYPE_INT);
    Block *outer =
        emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, layout, pattern->layout));
    set_int(lowering, layout, pattern->layout);
    set_int(lowering, state, STATE_UNSTARTED);
    translate_state(lowering, pattern, false);
    emit_step(lowering, STEP_SET, machine_slot(lowering, SLOT_PREVIOUS, TYPE_INT), state);
    adopt_vars(lowering, pattern);
    for (size_t i = 0; i < pattern->handlers.count; i++)
        machine_forget(lowering, pattern->handlers.items[i]);

    /* Or an instance whose way out of its state is the end of a sequence would stay for ever. */
    emit_when(lowering, emit_compare(lowering, OP_NOT_EQUAL, state, STATE_UNSTARTED));
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        const Handler *handler = pattern->handlers.items[i];
        if (handler->kind == HANDLER_ENTER && handler->slot)
            set_int(lowering, machine_slot(lowering, handler->slot, TYPE_INT), WAIT_TO_START);
    }
    lowering->block = outer;
}
