/* Games, their builds, and the parts and sites of their manifests. */
#pragma once

#include "schemas/site.h"
#include "server/store/store.h"

typedef struct {
    int64_t id;
    const char *name;
} Game;

typedef struct {
    int64_t id; /* 0 when the game has no build that sent an aspect set. */
    const char *hash;
    const char *name;        /* Or NULL. */
    int64_t built;           /* Its place in the order of builds, as a moment. */
    int64_t revision_before; /* The latest revision when it was made or first heard of. */
} Build;

/* Every game as the API lists it. The caller owns the array. */
cJSON *store_games(Store *store, Error *error);
/* Finds a game by name, or with NULL, the only one. The error says what there is to choose. */
bool store_find_game(Store *store, Arena *arena, const char *name, Game *out, Error *error);
/* A number that grows whenever the game's values or advice may have changed. */
bool store_game_version(Store *store, int64_t game_id, int64_t *out, Error *error);

/* Finds a build by id, or with 0 the game's current one, which is the one that was built last. */
bool store_build(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Build *out,
                 Error *error);
/* The id of the build that was current when a revision was made, or 0. */
bool store_build_of_revision(Store *store, int64_t game_id, int64_t revision, int64_t *out,
                             Error *error);
/* Finds the id of the newest build with this hash or name. */
bool store_find_build(Store *store, int64_t game_id, const char *name, int64_t *out, Error *error);
/* The game's builds, newest first, as the API lists them. The caller owns the array. */
cJSON *store_builds(Store *store, int64_t game_id, Error *error);

/* A build's parts of one kind, "aspects" or "fragment". The caller owns the array. */
cJSON *store_parts(Store *store, int64_t build_id, const char *kind, Error *error);
/* Adds a part, with its sites, to a build. `added` is false when the build had it already. */
bool store_add_part(Store *store, int64_t game_id, int64_t build_id, const cJSON *part, bool *added,
                    Error *error);

/* Finds a site by key. It lives in the arena. */
bool store_site(Store *store, Arena *arena, int64_t game_id, uint64_t key, Site *out, Error *error);
