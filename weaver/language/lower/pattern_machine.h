/* What the files that lower patterns share.
 *
 * Advice that touches a pattern ends in a *pump*, a loop of which each turn does one thing:
 *
 *     if a goto is pending:  exit the state, and enter the next
 *     otherwise:             hand the call, or else the box's next message, to its instance
 *
 * So each block is lowered at most once for a function, and only if that function can run it. */
#pragma once

#include "weaver/language/lower/lowering.h"

/* The pump's work for one pattern. */
typedef struct {
    const Pattern *pattern;
    StateSet from, to; /* The transitions that may happen here. */
    bool *hears;       /* By number: the messages that may arrive here. */

    /* What has been lowered so far, and where more goes. */
    bool *lowered, *heard; /* By handler, and by message. */
    Block *exits, *starts, *enters, *triggers;
} Part;

typedef struct PatternMachine {
    /* Int locals: the instance, its pattern's index, the state that it is to go to or 0, the kind
     * of what it is to be handed, and the box or 0. */
    const Node *self, *which, *next, *kind, *box;
    Part **parts;      /* By index. Each is NULL until it is needed. */
    bool posts, moves; /* It has a box; it may start an instance or goto. */
} PatternMachine;

/* What triggers are tried on: the advised call, which may be a tick too, or a message. */
typedef struct {
    const Pattern *pattern;
    const Term *clock;
    const PatternMessage *message;
} PatternEvent;

/* pattern_machine.c */
PatternMachine *machine_of(Lowering *lowering);
Part *machine_part(Lowering *lowering, const Pattern *pattern);
void machine_may_start(Lowering *lowering, const Pattern *pattern);
const Node *machine_slot(Lowering *lowering, size_t slot, Type type);
/* Sends further steps to where the instance is in one of the states. */
void machine_in(Lowering *lowering, const Pattern *pattern, StateSet states);
/* Sends further steps to where no goto is pending. */
void machine_staying(Lowering *lowering);
void machine_report(Lowering *lowering, const Pattern *pattern, const Node *to);
/* Clears a handler's timers, half-met triggers and sequence. */
void machine_forget(Lowering *lowering, const Handler *handler);
void machine_pump(Lowering *lowering);

/* pattern_adopt.c. Both do nothing without --hot. */
void adopt_instance(Lowering *lowering, const Pattern *pattern);
/* Follows a change of state. */
void adopt_note_state(Lowering *lowering, const Pattern *pattern);

/* pattern_instance.c. A null object has the identity 0. */
const Node *instance_identity(Lowering *lowering, const Pattern *pattern, Operand object);
const Node *instance_get(Lowering *lowering, const Pattern *pattern, const Node *identity,
                         Lookup lookup);
/* The value of this type in a slot of an instance or a box. */
Operand instance_value(Lowering *lowering, const Node *record, size_t slot, TypeName type,
                       Span span);

/* pattern_trigger.c */
BlockFrame trigger_frame(const Pattern *pattern, const Handler *handler, const Term *term);
/* Lowers a handler's block in the current frame, from its start or else from after a wait. */
void trigger_run(Lowering *lowering, const Handler *handler, const Wait *wait);
void trigger_choose(Lowering *lowering, PatternEvent event);
void trigger_call(Lowering *lowering);

/* pattern_send.c */
void send_open(Lowering *lowering, int64_t kind, const Node *delay);
/* To the instance, or with NULL to each of the pattern's. */
void send_post(Lowering *lowering, const Pattern *pattern, const Node *instance);
void send_bind_values(Lowering *lowering, const Term *term);

/* pattern_sequence.c */
void sequence_continue(Lowering *lowering, const Wait *wait);
void sequence_tick(Lowering *lowering, PatternEvent event, const Handler *handler);
/* A nanosecond more, since a sum of steps such as 0.1 falls just short of where it should be. */
const Node *sequence_time(Lowering *lowering, const Node *time);
const Node *sequence_reached(Lowering *lowering, const Node *time, const Node *mark);
