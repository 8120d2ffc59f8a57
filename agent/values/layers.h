/* Works a parameter's value out from its layers. All of it needs the agent's lock. */
#pragma once

#include "agent/core/events.h"
#include "agent/values/params.h"

/* What decides which layers hold. */
typedef struct {
    const cJSON *message; /* The server's `values`, or NULL. */
    const char *player, *difficulty, *label;
    PushedAdvice pushed; /* The message's. */
    bool no_tuner;
} Circumstances;

/* Reads GAMESPECT_SET, the strongest layer, which may be NULL. */
void layers_start(const char *text);
/* Names each assignment of GAMESPECT_SET that no parameter has taken. */
void layers_name_unknown(void);

/* Gives the interned cells; without memory, those that the parameter has now. */
const Value *layers_resolve(const Slot *slot, const Circumstances *circumstances);
/* Whether the parameter's cells would be different without the tuner. */
bool layers_are_tuned(const Slot *slot, Circumstances circumstances);
