/* Every route, and calling one. Commands do that in process, and server/net/ does it for HTTP, each
 * on a thread that may wait. */
#pragma once

#include "server/api/api.h"

/* The tables of routes, and then NULL. */
extern const Route *const api_areas[];

/* Finds the route, checks the role and runs it. `*answer` is NULL when the route streamed. */
bool api_call(Request *request, cJSON **answer, Error *error);
