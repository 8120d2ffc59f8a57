/* Revisions of a game's values. They count from 1 and never change; 0 is the aspect files' own. */
#pragma once

#include "server/store/store.h"

enum { REVISION_LATEST = -1 };

/* Gives a revision's overrides, [{difficulty, key, value, over, since}], and the moment when it was
 * made. `*number` may be REVISION_LATEST, which is replaced. The caller owns the array. */
cJSON *store_overrides(Store *store, int64_t game_id, int64_t *number, int64_t *published,
                       Error *error);

/* An aspect set that runs in place of the one whose hash is its "base". Zeroed for none. */
typedef struct {
    int64_t id;
    const cJSON *set;
} StoredPush;

/* A revision's, which lives in the arena. */
bool store_push(Store *store, Arena *arena, int64_t game_id, int64_t number, StoredPush *out,
                Error *error);
/* Sets its id, which is the same for the same set. */
bool store_add_push(Store *store, int64_t game_id, StoredPush *push, Error *error);
/* The latest few hundred sets of the kind "aspects" or "pushed". The caller owns the array. */
cJSON *store_sets(Store *store, int64_t game_id, const char *kind, Error *error);

/* The alerts by which games have switched off the latest revision's pushed advice, as
 * [{aspect, line, text, sessions}]. The caller owns the array. */
cJSON *store_switched_off(Store *store, int64_t game_id, int64_t push_id, Error *error);

typedef struct {
    int64_t number; /* From store_next_revision. */
    const char *author, *note;
    const cJSON *changes, *overrides;
    int64_t push_id;
} NewRevision;

bool store_next_revision(Store *store, int64_t game_id, int64_t *out, Error *error);
bool store_add_revision(Store *store, int64_t game_id, const NewRevision *revision, Error *error);
/* A game knows a revision by its number and the moment when it was `published`, or 0 if it does not
 * say. One that this database lacks is lost, as after a restore. It gets a number that no other has
 * or will have, which replaces `*number`. */
bool store_place_revision(Store *store, int64_t game_id, int64_t published, int64_t *number,
                          Error *error);
/* Up to `limit` revisions below `before`, newest first. The caller owns the array. */
cJSON *store_revisions(Store *store, int64_t game_id, int64_t before, int64_t limit, Error *error);
/* The lost ones, newest first, as the API lists them. The caller owns the array. */
cJSON *store_lost_revisions(Store *store, int64_t game_id, Error *error);

/* A build took an override as its default. */
typedef struct {
    int64_t revision; /* The latest at the time. */
    const char *difficulty, *key;
    int64_t built;       /* That build's place in the order. */
    const cJSON *others; /* The defaults that other builds had until then, or NULL. */
} Lapse;

typedef LIST(Lapse) Lapses;

bool store_add_lapse(Store *store, int64_t game_id, int64_t build_id, const Lapse *lapse,
                     const cJSON *value, Error *error);
/* Those up to a revision, oldest first. They live in the arena. */
bool store_lapses(Store *store, Arena *arena, int64_t game_id, int64_t revision, Lapses *out,
                  Error *error);
