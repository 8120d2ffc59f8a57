/* Takes in the parts of the manifest. Both need the agent's lock, and give NULL on failure. */
#pragma once

#include "agent/values/params.h"

/* Starts the agent if need be. A set that was declared before is found again. */
DeclaredSet *unit_declare(const char *aspects, Error *error);
gs_binding *unit_bind(const DeclaredSet *set, const char *fragment, Error *error);
