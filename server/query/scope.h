/* The arguments with which exports, queries and reports choose what they cover. */
#pragma once

#include "server/api/api.h"
#include "server/store/views/scan.h"

/* Reads `game`, `build`, `session`, `player`, `since` and `until`. Naming a game, build or session
 * that does not exist is an error. */
bool request_scope(const Request *request, Scope *out, Error *error);
