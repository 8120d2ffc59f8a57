/* Learns how the game's compiler reads a source: its target, its macros and its include folders.
 * The command line cannot tell, since the compiler and any wrapper around it add their own. */
#pragma once

#include "weaver/compiler/invocation.h"

/* Fills in the invocation's toolchain for this source's language, unless the compiler fails. */
void toolchain_learn(Arena *arena, Invocation *invocation, const char *source);
