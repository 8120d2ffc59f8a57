/* A goal by itself, as someone types it on a command line. */
#pragma once

#include "base/json.h"
#include "weaver/language/model/diagnostics.h"

/* Takes the words of an aspect file, where "goal" and ";" may be left out. Gives only the members
 * that they state, as a manifest names them, or NULL after an error. The caller owns the object. */
cJSON *goal_line_parse(const char *text, Diagnostics *diagnostics);
