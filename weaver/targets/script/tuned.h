/* The literals in a script that parameters stand for. */
#pragma once

#include "weaver/targets/script/tree.h"
#include "weaver/targets/target.h"

typedef struct {
    const Variable *variable;
    const Origin *origin;
    TSNode node; /* The literal, with its sign. */
} TunedNumber;

typedef LIST(TunedNumber) TunedNumbers;

/* Those in one file, in the order of its text. */
TunedNumbers tuned_numbers_in(Weave *weave, const WeaveSource *file, TSNode root);
/* The one that is this very node, or NULL. */
const TunedNumber *tuned_number_at(TunedNumbers numbers, TSNode node);

void tuned_note_use(Weave *weave, const Variable *variable, Span span);
/* Reports a use that would keep the old value. `why` follows "since". */
void tuned_refuse(Weave *weave, const Variable *variable, Span span, const char *why);
/* Reports a use of a variable in a file that the parameter's `in` leaves out. */
void tuned_refuse_outside(Weave *weave, const Variable *variable, Span span);
