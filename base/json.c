/* Making and reading nodes. json_text.c turns them to and from text. */
#include "base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

void json_release(void *json) { cJSON_Delete(json); }

cJSON *json_int(int64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    return cJSON_CreateRaw(digits);
}

cJSON *json_uint(uint64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    return cJSON_CreateRaw(digits);
}

cJSON *json_float(double value) {
    char digits[NUMBER_TEXT_SIZE];
    number_format(value, digits);
    return isfinite(value) ? cJSON_CreateRaw(digits) : cJSON_CreateString(digits);
}

cJSON *json_string(const char *string) {
    if (!string) return cJSON_CreateNull();
    size_t length = strlen(string);
    if (utf8_valid_length(string, length) == length) return cJSON_CreateString(string);
    Text mended = {0};
    text_add_utf8(&mended, string, length);
    cJSON *json = mended.failed ? NULL : cJSON_CreateString(mended.data);
    text_free(&mended);
    return json;
}

bool json_put(cJSON *object, const char *name, cJSON *item) {
    /* The old member goes last, since `name` may be its own. */
    cJSON *old = json_get(object, name);
    if (!cJSON_IsObject(object) || !cJSON_AddItemToObject(object, name, item)) {
        cJSON_Delete(item);
        return false;
    }
    if (old) cJSON_ReplaceItemViaPointer(object, old, cJSON_DetachItemViaPointer(object, item));
    return true;
}

bool json_push(cJSON *array, cJSON *item) {
    if (cJSON_IsArray(array) && cJSON_AddItemToArray(array, item)) return true;
    cJSON_Delete(item);
    return false;
}

cJSON *json_get(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

bool json_is_number(const cJSON *json) { return cJSON_IsRaw(json); }

/* A number spelt with a point or an exponent counts as whole only while doubles are exact. */
static bool as_whole_float(const cJSON *json, int64_t *out) {
    double value;
    if (!number_parse_float(json->valuestring, &value)) return false;
    if (value != floor(value) || fabs(value) >= 0x1p53) return false;
    *out = (int64_t)value;
    return true;
}

bool json_as_int(const cJSON *json, int64_t *out) {
    if (!json_is_number(json)) return false;
    return number_parse_int(json->valuestring, out) || as_whole_float(json, out);
}

bool json_as_uint(const cJSON *json, uint64_t *out) {
    if (!json_is_number(json)) return false;
    if (number_parse_uint(json->valuestring, out)) return true;
    int64_t whole;
    if (!as_whole_float(json, &whole) || whole < 0) return false;
    *out = (uint64_t)whole;
    return true;
}

bool json_as_float(const cJSON *json, double *out) {
    double value;
    if (!json_is_number(json) && !cJSON_IsString(json)) return false;
    if (!number_parse_float(json->valuestring, &value)) return false;
    if (cJSON_IsString(json) && isfinite(value)) return false;
    *out = value;
    return true;
}

const char *json_get_string(const cJSON *object, const char *name, const char *fallback) {
    const cJSON *member = json_get(object, name);
    return cJSON_IsString(member) ? member->valuestring : fallback;
}

int64_t json_get_int(const cJSON *object, const char *name, int64_t fallback) {
    json_as_int(json_get(object, name), &fallback);
    return fallback;
}

double json_get_float(const cJSON *object, const char *name, double fallback) {
    json_as_float(json_get(object, name), &fallback);
    return fallback;
}

bool json_get_bool(const cJSON *object, const char *name, bool fallback) {
    const cJSON *member = json_get(object, name);
    return cJSON_IsBool(member) ? cJSON_IsTrue(member) : fallback;
}
