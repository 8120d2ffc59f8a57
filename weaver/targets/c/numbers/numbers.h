/* Weaves `from` parameters into one compile. A *knob* is one of their origins, and the game takes
 * its value in one of two ways.
 *
 *     read      A literal, or the name of a constant or an enumerator, is wrapped in a call that
 *               gives the value in the same type. Where that text is in a macro, the macro is
 *               redefined around each use, so the header that defines it stays as it is.
 *     written   A global, a static local or a table keeps its initialiser and loses its `const`.
 *               Code after its declaration stores each changed value into it.
 *
 * The files here, in the order of the work:
 *
 *     sightings   walks the syntax tree for literals and names, and notes what is around each
 *     numbers     decides what becomes of each sighting
 *     written     the variables that are written; `cells` finds the places in them
 *     expansions  redefines macros, and finds the uses of them that the tree does not show
 *     knobs       what all of those share */
#pragma once

#include "weaver/targets/c/print/splice.h"

/* What cannot vary goes to the diagnostics. */
void c_numbers_weave(CSplices *splices, Weave *weave);
