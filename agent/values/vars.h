/* The `var`s, which all units share by name. */
#pragma once

#include "spool/mapped.h"

/* Gives the place of each cell of a manifest's "vars", or NULL for a bad one or without memory.
 * Needs the lock. */
gs_value **vars_declare(const cJSON *declarations, bool warns);
/* How many cells they have in all, and so how many places. */
size_t vars_count(const cJSON *declarations);
