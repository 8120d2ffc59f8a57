/* What a baked file has in place of its manifest: the values, and the game's shared state. */
#pragma once

#include "weaver/language/lower/bake.h"
#include "weaver/print/code.h"

/* Comes between runtime/baked_types.h and runtime/baked.h, which reads what it defines. */
void c_baked_print(CCode *code, const AspectSet *set);
