/* The only calls that go up the agent's layers. A layer above defines each, and it is made with the
 * agent's lock. They are bound by the linker, so they work before any constructor has run. */
#pragma once

#include "base/json.h"

/* From record to api: a forked child has something to report, and needs a session of its own. */
void event_child_reports(void);

/* Pushed advice, as far as values knows it. Both are NULL for none. */
typedef struct {
    struct Program *program;
    const struct DeclaredSet *set; /* The parameters that it declares. */
} PushedAdvice;

/* From values to sandbox: a `values` message, or NULL, is being read. Gives the advice in it, if
 * that is for this game. */
PushedAdvice event_advice_arrives(const cJSON *message);
/* From values to sandbox: this advice is in force from now on. */
void event_advice_applies(PushedAdvice advice);
