/* Where the rest of the server meets goals and cohorts. docs/tuning.md has the rules. */
#pragma once

#include "server/store/play/session.h"
#include "server/tuner/memory.h"

enum { TUNER_NOTICE_SIZE = 512 };

#define TUNER_DAMAGE                                                                               \
    "some of what it has stored cannot be read; restore a backup, or start the goal again"

/* Lets each goal learn from a round whose result has just been stored, and decide what comes next.
 * Call it once for a round, in the transaction that stored the result. It writes `notice` when
 * a goal is out of reach, in the same words whichever member that is for. */
bool tuner_decide(Store *store, const Balance *balance, int64_t round_id,
                  char notice[TUNER_NOTICE_SIZE], Error *error);

/* Adds the `split` and `cohort`, and the cohort's and the tuner's layers, to a player's `values`
 * message. */
bool tuner_add_layers(Store *store, const Balance *balance, const Session *session,
                      const char *player, cJSON *message, Error *error);
/* The places of the key's goal and audience that a player's game is sent, weakest first. */
bool tuner_placements(Store *store, Arena *arena, MemberKey key, const char *player,
                      Placements *out, Error *error);
/* Whether one of those is for this difficulty and level. A label of NULL is a level not yet played.
 */
bool tuner_placement_holds(const Placement *placement, const Goal *goal, const char *difficulty,
                           const char *label);

/* Adds a warning for each parameter among a revision's changes that a goal or a cohort hides. */
bool tuner_warn(Store *store, const Balance *balance, const cJSON *changes, cJSON *warnings,
                Error *error);
