/* cJSON, with exact numbers.
 *
 * cJSON keeps every number as a double and prints some of them wrongly. Here a number is a raw
 * node that holds its own digits, so make and read numbers only through this file. JSON has no NaN
 * or infinities: they travel as the strings "NaN", "Infinity" and "-Infinity". */
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

#include "base/error.h"
#include "base/text.h"

enum { JSON_MAX_DEPTH = 32 };

/* Refuses bad UTF-8, "\u0000", trailing junk and nesting past JSON_MAX_DEPTH. */
cJSON *json_parse(const char *bytes, size_t length, Error *error);
/* Adds `json` on one line. Failure shows in `out->failed`. */
void json_print(Text *out, const cJSON *json);
/* cJSON_Delete, in the shape that arena_defer takes. */
void json_release(void *json);

/* For writers that stream and build no tree. */
void json_print_string(Text *out, const char *string);
void json_print_float(Text *out, double value);

/* New nodes, or NULL without memory. json_string mends bad UTF-8, and gives null for NULL. */
cJSON *json_int(int64_t value);
cJSON *json_uint(uint64_t value);
cJSON *json_float(double value);
cJSON *json_string(const char *string);

/* These take `item` over, also when they fail, and accept NULL for it or its container, so a run
 * of them can be checked once. json_put replaces a member of the same name. */
bool json_put(cJSON *object, const char *name, cJSON *item);
bool json_push(cJSON *array, cJSON *item);

/* Readers accept NULL. Names are matched with their case. */
cJSON *json_get(const cJSON *object, const char *name);
bool json_is_number(const cJSON *json);
/* A whole number may also be spelt 3.0 or 3e2. */
bool json_as_int(const cJSON *json, int64_t *out);
bool json_as_uint(const cJSON *json, uint64_t *out);
bool json_as_float(const cJSON *json, double *out);

/* A member's value, or `fallback` when it is missing or of another type. */
const char *json_get_string(const cJSON *object, const char *name, const char *fallback);
int64_t json_get_int(const cJSON *object, const char *name, int64_t fallback);
double json_get_float(const cJSON *object, const char *name, double fallback);
bool json_get_bool(const cJSON *object, const char *name, bool fallback);
