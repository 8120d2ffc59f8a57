/* A file of the cache is {key, watched: [{path, status, contents}], files, params}, where the
 * params are like a manifest's. */
#include "weaver/origins/cache.h"

#include <string.h>

#include "base/json_build.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "weaver/language/load/origin.h"

/* Answers share this many files, so the cache never needs to be cleaned. */
enum { CACHE_FILES = 61 };

static const char *path_of(Arena *arena, uint64_t key) {
    return path_in_cache(arena, arena_printf(arena, "numbers/%d", (int)(key % CACHE_FILES)));
}

uint64_t cache_key(Arena *arena, const char *root, const AspectSet *set) {
    /* Another gamespect may list other numbers. */
    const char *program = install_path(arena, "bin/gamespect", NULL);
    uint64_t key = fs_hash(hash_string(HASH_START, root), fs_status(program ? program : ""));
    for (size_t i = 0; i < set->sources.count; i++) {
        const char *path = path_real(arena, set->sources.items[i]->path);
        key = hash_string(hash_string(key, path ? path : ""), set->sources.items[i]->text);
    }
    return key;
}

static bool is_fresh(Arena *arena, const cJSON *kept, uint64_t key) {
    uint64_t kept_key;
    if (!json_as_uint(json_get(kept, "key"), &kept_key) || kept_key != key) return false;
    const cJSON *item;
    cJSON_ArrayForEach(item, json_get(kept, "watched")) {
        Watched watched = {.path = json_get_string(item, "path", "")};
        json_as_uint(json_get(item, "contents"), &watched.contents);
        if (!json_as_uint(json_get(item, "status"), &watched.status) ||
            !watched_is_fresh(arena, watched))
            return false;
    }
    return true;
}

bool cache_recall(Arena *arena, uint64_t key, AspectSet *set) {
    const char *path = path_of(arena, key);
    const Text *text = path ? path_read(arena, path, NULL) : NULL;
    const cJSON *kept =
        text ? json_keep(arena, json_parse(text_string(text), text->length, NULL)) : NULL;
    if (!is_fresh(arena, kept, key)) return false;
    const cJSON *item = cJSON_GetArrayItem(json_get(kept, "params"), 0);
    for (size_t i = 0; i < set->params.count; i++) {
        if (!set->params.items[i]->from) continue;
        if (!item || !origins_from_json(arena, item, set->params.items[i])) return false;
        item = item->next;
    }
    cJSON_ArrayForEach(item, json_get(kept, "files")) {
        if (cJSON_IsString(item)) LIST_PUSH(arena, &set->game_files, item->valuestring);
    }
    return true;
}

static cJSON *describe(const Variable *variable) {
    const Param *param = &variable->param;
    cJSON *axes = param->axis_count ? cJSON_CreateArray() : NULL;
    for (const Axis *axis = param->axes; axis < param->axes + param->axis_count; axis++)
        json_push(axes, JSON_OBJECT({"name", json_string(axis->name)},
                                    {"from", json_int(axis->from)}, {"to", json_int(axis->to)},
                                    {"names", cJSON_Duplicate(axis->names, true)}));
    return JSON_OBJECT({"name", json_string(variable->name.text)},
                       {"type", json_string(value_type_name(param->type))},
                       {"default", json_int(0)}, {"axes", axes},
                       {"origins", origins_to_json(variable, true)});
}

void cache_keep(const Catalog *catalog, uint64_t key, const AspectSet *set) {
    Arena *arena = catalog->arena;
    cJSON *watched = cJSON_CreateArray(), *files = cJSON_CreateArray(),
          *params = cJSON_CreateArray();
    const cJSON *kept = json_keep(arena, JSON_OBJECT({"key", json_uint(key)}, {"watched", watched},
                                                     {"files", files}, {"params", params}));
    for (size_t i = 0; i < catalog->watched.count; i++) {
        const Watched *item = &catalog->watched.items[i];
        json_push(watched,
                  JSON_OBJECT({"path", json_string(item->path)},
                              {"status", json_uint(item->status)},
                              {"contents", item->contents ? json_uint(item->contents) : NULL}));
    }
    for (size_t i = 0; i < set->game_files.count; i++)
        json_push(files, json_string(set->game_files.items[i]));
    for (size_t i = 0; i < set->params.count; i++)
        if (set->params.items[i]->from) json_push(params, describe(set->params.items[i]));
    Text *text = arena_text(arena);
    json_print(text, kept);
    const char *path = path_of(arena, key);
    if (path && !text->failed && folder_make(path_folder(arena, path), NULL))
        file_write(path, text->data, text->length, NULL);
}
