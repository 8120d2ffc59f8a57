/* A function that is woven with --hot lists its *operations*: each is one small thing that pushed
 * advice may do to the game, such as reading a field. The woven code performs them by number, and
 * the agent lets none be given what it does not take. docs/manifest.md has the JSON. */
#pragma once

#include <stdbool.h>

enum {
    REACH_MAX_INPUTS = 12,
    REACH_MAX_REGISTERS = 256, /* The objects that one run of advice can hold. */
    REACH_MAX_CACHED = 32,     /* The values that it is handed as it starts. */
};

/* What an operation takes or gives. From REACH_OBJECT up, it is an object of some class. */
enum { REACH_NOTHING, REACH_BOOL, REACH_INT, REACH_FLOAT, REACH_TEXT, REACH_OBJECT = 8 };
enum { REACH_OR_NULL = 1, REACH_OR_TEXT = 2 };

static inline int reach_object(int class, int flags) { return REACH_OBJECT + 4 * class + flags; }
static inline bool reach_is_object(int code) { return code >= REACH_OBJECT; }
static inline int reach_class(int code) { return (code - REACH_OBJECT) / 4; }
