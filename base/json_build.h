/* Building JSON in the tools: whole objects at once, and trees that an arena owns. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

typedef struct {
    const char *name;
    cJSON *item;
} JsonMember;

/* A new object, as in JSON_OBJECT({"x", json_int(1)}, {"y", json_int(2)}). It takes the items over,
 * and leaves out one that is NULL. */
#define JSON_OBJECT(...) json_object((JsonMember[]){__VA_ARGS__, {0}})

static inline cJSON *json_object(const JsonMember *member) {
    cJSON *object = cJSON_CreateObject();
    for (; member->name; member++) json_put(object, member->name, member->item);
    return object;
}

/* Gives a tree, which may be NULL, to an arena, and returns it. */
static inline cJSON *json_keep(Arena *arena, cJSON *json) {
    return arena_defer(arena, json_release, json);
}

/* Returns a tree if the work of filling it went well. Otherwise it frees it, and gives NULL. */
static inline cJSON *json_if(bool ok, cJSON *json) {
    if (!ok) cJSON_Delete(json);
    return ok ? json : NULL;
}
