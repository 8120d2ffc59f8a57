/* Puts reads into the text. One that is typed in a macro's definition goes into a copy of the
 * definition, which is in force only around the use:
 *
 *     #pragma push_macro("RANGE")
 *     #undef RANGE
 *     #define RANGE (gs_int_as_int(3, -1, 64) * FRACUNIT)
 *     RANGE
 *     #pragma pop_macro("RANGE") */
#pragma once

#include "weaver/targets/c/numbers/sightings.h"

/* Text to wrap, so that a knob is read there. */
typedef struct {
    CKnob *knob;
    CPlace start; /* Where the text was typed. */
    size_t end;
    const char *open, *close;
} Read;

typedef struct {
    const char *name;
    CPlace start; /* Of its name. */
    size_t end;
    CKnobList reached; /* Those in its text, or in that of the macros which it names. */
} MacroText;

/* The use of a macro that is in no other's arguments. */
typedef struct {
    CXCursor cursor;
    CPlace start;
    size_t end;
    CKnobList seen; /* Those whose literal it brings into the syntax tree. */
    LIST(Read) reads;
} Expansion;

typedef struct {
    CKnobs *knobs;
    const SightingLists *found;
    LIST(MacroText) macros; /* The project's. */
    LIST(Expansion) all;
    LIST(Read) plain; /* Those that are typed in no definition. */
} Expansions;

Expansions expansions_gather(CKnobs *knobs, const SightingLists *found);
/* The definition that holds a place, or NULL. */
const MacroText *expansions_macro_at(const Expansions *expansions, CPlace place);
/* `use` is where the text comes to stand, once macros are expanded. */
void expansions_note_literal(Expansions *expansions, CKnob *knob, CPlace use);
void expansions_add_read(Expansions *expansions, Read read, CPlace use);
/* Refuses the uses of macros that only the preprocessor sees, and edits the files. */
void expansions_finish(Expansions *expansions);
