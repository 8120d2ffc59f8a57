/* Commands whose first operand says what to do, as in `gamespect goal pause`. */
#pragma once

#include "cli/data.h"

typedef struct {
    const Args *args;
    Arena *arena;
    Client *client;
    const char *verb;
    Strings words; /* The operands after the verb. */
} VerbCall;

typedef struct {
    const char *name;
    const char *takes; /* Its words, as in "PARAMETER...", for when there are too few or many. */
    size_t least, most;
    bool (*run)(const VerbCall *call, Error *error);
} Verb;

/* An empty verb ends the table, and the first is for when none is given. Returns the exit status.
 */
int verbs_run(const Verb *verbs, const Args *args, Error *error);
/* A query with `--audience` in it, if that was given. */
cJSON *verbs_query(const VerbCall *call);
