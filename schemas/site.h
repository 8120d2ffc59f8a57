/* A site is one piece of advice on one function: the source of one kind of hit. */
#pragma once

#include "schemas/value.h"

enum { LAYOUT_MAX_VALUES = 64 };

/* What a site's hits hold. The key is a hash of all that identifies the site, its values' names
 * and types included, so a key means the same in every unit, session and build. */
typedef struct {
    uint64_t key;
    uint8_t count;
    uint8_t types[LAYOUT_MAX_VALUES]; /* Each a ValueType. */
} Layout;

/* A view of one entry of a fragment's "sites", which must outlive it. */
typedef struct {
    const cJSON *json;
    const char *aspect, *pointcut, *phase;
    const char *function, *file, *signature;
    const char *names[LAYOUT_MAX_VALUES];
    Layout layout;
} Site;

bool site_read(const cJSON *json, Site *out, Error *error);
