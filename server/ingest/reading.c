#include "server/ingest/reading.h"

#include <string.h>

void reading_refuse(Reading *reading, const char *name, const char *wanted) {
    if (!reading->failed) error_set(reading->error, ERROR_INVALID, "%s must be %s", name, wanted);
    reading->failed = true;
}

bool reading_has(const Reading *reading, const char *name) {
    const cJSON *member = json_get(reading->json, name);
    return member && !cJSON_IsNull(member);
}

int64_t reading_count(Reading *reading, const char *name) {
    int64_t count = json_get_int(reading->json, name, -1);
    if (count >= 0 && count <= INT64_C(1) << 53) return count;
    reading_refuse(reading, name, "a whole number from 0 to 2^53");
    return 0;
}

int64_t reading_count_or(Reading *reading, const char *name, int64_t fallback) {
    return reading_has(reading, name) ? reading_count(reading, name) : fallback;
}

double reading_float(Reading *reading, const char *name) {
    double value = 0;
    if (!json_as_float(json_get(reading->json, name), &value))
        reading_refuse(reading, name, "a number");
    return value;
}

const char *reading_text(Reading *reading, const char *name) {
    const char *text = json_get_string(reading->json, name, NULL);
    if (text && strlen(text) <= MESSAGE_MAX_TEXT) return text;
    reading_refuse(reading, name,
                   arena_printf(reading->arena, "text of up to %d bytes", MESSAGE_MAX_TEXT));
    return "";
}

const char *reading_optional_text(Reading *reading, const char *name) {
    return reading_has(reading, name) ? reading_text(reading, name) : NULL;
}

const char *reading_word(Reading *reading, const char *name, const char *words) {
    const char *word = json_get_string(reading->json, name, "");
    for (const char *at = words; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (strlen(word) == length && strncmp(word, at, length) == 0) return word;
        at += length;
    }
    reading_refuse(reading, name, arena_printf(reading->arena, "one of %s", words));
    return "";
}

const char *reading_hex(Reading *reading, const char *name, size_t digits) {
    const char *text = json_get_string(reading->json, name, "");
    if (strlen(text) != digits || strspn(text, "0123456789abcdef") != digits)
        reading_refuse(reading, name,
                       arena_printf(reading->arena, "%zu lower-case hexadecimal digits", digits));
    return text;
}

const cJSON *reading_object(Reading *reading, const char *name) {
    const cJSON *member = json_get(reading->json, name);
    if (cJSON_IsObject(member)) return member;
    reading_refuse(reading, name, "an object");
    return NULL;
}

const cJSON *reading_array(Reading *reading, const char *name) {
    const cJSON *member = json_get(reading->json, name);
    if (cJSON_IsArray(member)) return member;
    reading_refuse(reading, name, "an array");
    return NULL;
}

void reading_at_most(Reading *reading, const char *name, int most) {
    int count = 0;
    bool fits = true;
    const cJSON *item;
    cJSON_ArrayForEach(item, json_get(reading->json, name)) {
        fits &= ++count <= most && (!item->string || strlen(item->string) <= MESSAGE_MAX_TEXT);
    }
    if (!fits)
        reading_refuse(reading, name,
                       arena_printf(reading->arena, "up to %d items, with names of up to %d bytes",
                                    most, MESSAGE_MAX_TEXT));
}
