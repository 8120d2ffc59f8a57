/* Revisions of a game's values. They count from 1 and never change; 0 is the aspect files' own. */
#pragma once

#include "server/store/store.h"

enum { REVISION_LATEST = -1 };

/* Gives a revision's overrides, [{difficulty, key, value}], less those that had lapsed for a build
 * of the date `built`. `*number` may be REVISION_LATEST, which is replaced. The caller owns the
 * array. */
cJSON *store_overrides(Store *store, int64_t game_id, int64_t *number, int64_t built, Error *error);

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
    int64_t number; /* store_add_revision sets it. */
    const char *author, *note;
    const cJSON *changes, *overrides;
    int64_t push_id;
} NewRevision;

bool store_add_revision(Store *store, int64_t game_id, NewRevision *revision, Error *error);
/* A game knows a revision by its number and the moment when it was `published`, or 0 if it does not
 * say. One that this database lacks is lost, as after a restore. It gets a number that no other has
 * or will have, which replaces `*number`. */
bool store_place_revision(Store *store, int64_t game_id, int64_t published, int64_t *number,
                          Error *error);
/* Up to `limit` revisions below `before`, newest first. The caller owns the array. */
cJSON *store_revisions(Store *store, int64_t game_id, int64_t before, int64_t limit, Error *error);

/* Notes that an override is the default from the build of this date on. */
bool store_add_lapse(Store *store, int64_t game_id, int64_t revision, const char *difficulty,
                     const char *key, int64_t built, Error *error);
