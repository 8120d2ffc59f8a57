/* The aspect files of a game's other builds. A revision is for all of them: testers stay on old
 * builds, and branches share a server. */
#pragma once

#include "server/values/balance.h"

/* They are read as they are needed. Start with the first three members. */
typedef struct {
    Store *store;
    Arena *arena;
    int64_t game_id;

    const cJSON *sets, *next;
    LIST(Balance *) read;
    size_t cells;
    Error error; /* Of the store. Whoever asks then hears of no more builds. */
} Others;

/* The balance of the game's `index`th aspect set, from the latest, with no overrides; or NULL past
 * the last. The build in hand is among them. */
Balance *others_get(Others *others, size_t index);
/* The distinct defaults that they give a cell, apart from `value`. The caller owns the array. */
cJSON *others_defaults(Others *others, const char *difficulty, const char *key, const cJSON *value);
/* False if the store failed. */
bool others_end(const Others *others, Error *error);
