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
/* Once the first values are known: reports them, and opens the one round of a game with none. */
void values_settle(void);
/* Reports what is in force to a forked child's new session, and goes on with the parent's round. */
void values_inherit(void);
/* Puts all that was waiting into force, and opens a round. `label` is interned, or NULL. */
void values_begin_round(const char *label);

/* Returns whether the new player's values apply as soon as the server has sent them. */
bool values_set_player(const char *name);
/* Returns whether there is such a difficulty. */
bool values_set_difficulty(const char *name);

const char *values_player(void);
const char *values_difficulty(void);
/* The player of the next round. */
const char *values_next_player(void);
/* The latest `values` message, or NULL. */
const cJSON *values_latest(void);

/* Once, names what the settings ask for and no aspect has declared. */
void values_name_unknown(void);
