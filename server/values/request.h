/* What the routes that make a revision share. */
#pragma once

#include "server/api/api.h"
#include "server/publish/publish.h"

/* Reads the game, and the body's `author`, `note` and `based_on`. */
bool request_publication(const Request *request, Publication *out, Error *error);
