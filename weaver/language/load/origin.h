/* A parameter's origins as JSON, and what their types allow. */
#pragma once

#include "weaver/language/model/aspects.h"

/* For a manifest or, `for_weaving`, with all that a target needs too. The caller owns it. */
cJSON *origins_to_json(const Variable *variable, bool for_weaving);
/* Gives a `from` parameter the type, axes and origins of an entry like those of a manifest's
 * "params", which must outlive it. False when that is not whole. */
bool origins_from_json(Arena *arena, const cJSON *entry, Variable *variable);

/* Gives its value the parameter's type. False when that would change the value. */
bool origin_convert(Origin *origin, ValueType type);
/* Narrows `min` and `max` to what the integer types of a parameter's origins can hold. */
void origins_narrow(const Variable *variable, int64_t *min, int64_t *max);
