/* What the routes of goals and cohorts share. */
#pragma once

#include "server/api/api.h"
#include "server/tuner/goals.h"

/* The goals of the request's game and build, with their balance at the latest revision. */
bool request_goals(Request *request, Goals *out, Error *error);
