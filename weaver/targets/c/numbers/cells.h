/* Where in a variable each knob of its initialiser ends up. */
#pragma once

#include "weaver/targets/c/numbers/knobs.h"

typedef struct {
    CKnob *knob;
    CXType type;
    long long offset; /* In bytes. */
    Formula formula;  /* Both of its parts are NULL when the knob is all of the value. */
} WrittenCell;

typedef LIST(WrittenCell) WrittenCells;

/* Follows the initialiser as the compiler does, through designators and braces that are left out.
 * Each of `wanted` gets a cell, or else an error. */
WrittenCells cells_find(CKnobs *knobs, CXCursor variable, CKnobList wanted);
