/* A table's value for people to read, and for keeping with a round. An axis with named rows is an
 * object there, so the value means the same whatever order a later build gives them. */
#pragma once

#include "schemas/param.h"

/* Of a value that has an array for each axis. The caller owns the result. */
cJSON *named_rows_of(const Param *param, const cJSON *value);
/* The part of such a value that a key names, or NULL. */
const cJSON *named_rows_find(const Param *param, const cJSON *named, const ParamKey *key);
