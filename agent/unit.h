/* Takes in the parts of the manifest. Both need the agent's lock, and give NULL on failure. */
#pragma once

#include "agent/params.h"

/* Starts the agent if need be. A set that was declared before is found again. */
AspectSet *unit_declare(const char *aspects, Error *error);
/* The same for a set that is pushed in place of `base`. The server has it already. */
AspectSet *unit_declare_pushed(const char *aspects, const AspectSet *base, Error *error);
gs_binding *unit_bind(const AspectSet *set, const char *fragment, Error *error);
