/* The game's variables that hold a knob from the start, and so are written when it changes. */
#pragma once

#include "weaver/targets/c/numbers/sightings.h"

/* Adds, after the variable's definition, the code that writes these knobs into it. */
void written_watch(CKnobs *knobs, const Sighting *definition, CKnobList held);
/* Takes `const` and `constexpr` from one declaration, so that the variable is in memory that can be
 * written, and the compiler does not take its values for known. */
void written_thaw(CKnobs *knobs, CXCursor declaration, const CKnob *knob);
/* Makes a constexpr local a const one. */
void written_relax(CKnobs *knobs, CXCursor local, const CKnob *knob);
/* A global whose fields' defaults are now read needs code to initialise it. If it needed none
 * before, this has that code run first, so the game's other initialisers still find it filled. */
void written_build_early(CKnobs *knobs, CXCursor global);
