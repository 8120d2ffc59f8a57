/* What a request is about: the arguments that many routes take, looked up in the store. All that
 * these give lives as long as the request. */
#pragma once

#include "server/api/api.h"
#include "server/publish/publish.h"
#include "server/store/views/scan.h"
#include "server/tuner/goals.h"

/* The game that `?game=` names, or the only one. */
bool request_game(const Request *request, Game *out, Error *error);
/* The id of the build that `?build=` names, or 0 for the current one. */
bool request_build(const Request *request, const Game *game, int64_t *out, Error *error);

/* The balance of the game's current build. `revision` may be REVISION_LATEST. */
bool request_balance(const Request *request, int64_t revision, Game *game, Balance *out,
                     Error *error);
/* The goals of the request's game and build, with their balance at the latest revision. */
bool request_goals(const Request *request, Goals *out, Error *error);
/* What `?audience=` names. Without it: people if they have played a round, or else bots if
 * there are any. */
bool request_audience(const Request *request, int64_t game_id, Audience *out, Error *error);
/* Reads `game`, `build`, `session`, `player`, `since` and `until`. Naming a game, build or session
 * that does not exist is an error. */
bool request_scope(const Request *request, Scope *out, Error *error);
/* Reads the game, and the body's `author`, `note` and `based_on`. */
bool request_publication(const Request *request, Publication *out, Error *error);

/* Takes over JSON, which may be NULL, and returns it. */
cJSON *request_keep(const Request *request, cJSON *json);
