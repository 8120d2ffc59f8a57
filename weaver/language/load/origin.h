/* A parameter's origins as JSON, and what their types allow. */
#pragma once

#include "weaver/language/model/aspects.h"

/* As a manifest has them. The caller owns it. */
cJSON *origins_to_json(const Variable *variable);

/* Gives its value the parameter's type. False when that would change the value. */
bool origin_convert(Origin *origin, ValueType type);
/* Narrows `min` and `max` to what the integer types of a parameter's origins can hold. */
void origins_narrow(const Variable *variable, int64_t *min, int64_t *max);
