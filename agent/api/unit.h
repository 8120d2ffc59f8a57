/* Takes in the parts of the manifest. Both need the agent's lock, and give NULL on failure. */
#pragma once

#include "agent/values/params.h"

/* Starts the agent if need be. A set that was declared before is found again. */
DeclaredSet *unit_declare(const char *aspects, Error *error);
/* The same for a set that is pushed in place of `base`. The server has it already. */
DeclaredSet *unit_declare_pushed(const char *aspects, const DeclaredSet *base, Error *error);
gs_binding *unit_bind(const DeclaredSet *set, const char *fragment, Error *error);
