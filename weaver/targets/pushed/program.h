/* Compiles edited aspects against a build that was woven with --hot, into the `advice` of a
 * `values` message: see docs/protocol.md. Advice that is as it was built stays compiled. */
#pragma once

#include "base/json.h"
#include "weaver/language/model/aspects.h"

typedef struct {
    const cJSON *built;     /* The build's aspect set, from its manifest. */
    const cJSON *fragments; /* The build's. */
    const cJSON *files;     /* [{path, kind, text}]: all of the edited set's. */
    /* A game may not have loaded all of its parts yet, so new advice need not match anything. */
    bool is_partial;
} Push;

typedef struct {
    const AspectSet *set;
    bool is_as_built;
    const cJSON *manifest, *program;
} Pushed;

/* All of the result lives in the diagnostics' arena. */
bool pushed_compile(const Push *push, Diagnostics *diagnostics, Pushed *out);
