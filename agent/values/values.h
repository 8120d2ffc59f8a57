/* When values, the player and the difficulty change. All of it needs the agent's lock, except
 * values_player and values_difficulty. */
#pragma once

#include "base/json.h"

/* `player` is interned, or NULL. `aspects` is the first woven set, or NULL. */
void values_start(const char *player, const cJSON *aspects);
/* Takes over a `values` message, or accepts NULL. */
void values_receive(cJSON *message);
/* Gives newly declared parameters their values. */
void values_follow_declaration(void);
/* Puts all that was waiting into force. `label` is interned, or NULL. */
void values_begin_round(const char *label);

const char *values_player(void);
const char *values_difficulty(void);
/* The player of the next round. */
const char *values_next_player(void);
/* The latest `values` message, or NULL. */
const cJSON *values_latest(void);

/* Adds the members of `round_begin` that say what is in force to the journal's message. */
void values_describe(Text *out);
/* Adds the members that name the revision of a `values` message, which may be NULL. */
void values_print_revision(Text *out, const cJSON *message);
/* Adds the `split` that a message, which may be NULL, puts the player in, and what is `tuned`. */
void values_print_sources(Text *out, const cJSON *message);
/* Sends `state`, if it has changed. */
void values_tell_state(void);
/* Once, names what the settings ask for and no aspect has declared. */
void values_name_unknown(void);
