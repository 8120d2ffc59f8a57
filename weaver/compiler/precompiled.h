/* A precompiled header holds unwoven code, in a form that only its own compiler reads. So weaving
 * goes back to the header that it was made from. */
#pragma once

#include "weaver/compiler/invocation.h"

/* Rewrites the invocation's arguments to include that header. Where the compiler cannot say which
 * it was, they stay as they are. */
void precompiled_undo(Arena *arena, Invocation *invocation, const char *source);
/* Adds the words with which gcc notes, in a header that it precompiles, where that came from. */
void precompiled_add_origin(Arena *arena, const Invocation *invocation, Strings *words);
