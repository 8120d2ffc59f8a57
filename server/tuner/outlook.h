/* How a goal's members stand now. A decision speaks of the round that it was made after. Since then
 * people may have changed the target, the mode or a pin, so a member's *outlook* is worked out
 * afresh: the values that its next round will run with, and its status at those. */
#pragma once

#include "server/store/tuning/cohorts.h"
#include "server/tuner/memory.h"

/* One goal, audience and difficulty. */
typedef struct {
    Store *store;
    Arena *arena;
    MemberKey key;
    Decision start;         /* Has the target, the designer's place and their basis. */
    const cJSON *designers; /* The designer's values of the goal's parameters. */
    Split split;            /* The one in force, if the members are players. */
    TunerState shared;      /* The population and the newcomers. */
} Outlook;

/* The key's member is not used. */
bool outlook_open(Store *store, Arena *arena, const Goals *goals, MemberKey key, Outlook *out,
                  Error *error);
/* Adds `now` to each of store_members. */
bool outlook_describe(const Outlook *outlook, cJSON *members, Error *error);
/* Brings the counts in an entry of store_goal_progress up to date. Sets `*damaged` if any member
 * cannot be read. */
bool outlook_count(const Outlook *outlook, cJSON *progress, bool *damaged, Error *error);

/* If a goal is on, takes a step toward its target for all whose values were chosen for another. */
bool outlook_follow_targets(Store *store, Arena *arena, const Goals *goals, const Tuning *tuning,
                            Error *error);
