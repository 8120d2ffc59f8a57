/* The `var`s, which all units share by name. */
#pragma once

#include "spool/mapped.h"

/* Gives the place of each entry of a manifest's "vars", or NULL without memory. Needs the lock. */
gs_value **vars_declare(const cJSON *declarations, bool warns);
