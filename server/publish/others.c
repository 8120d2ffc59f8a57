/* Reads other builds' aspect sets one by one. */
#include "server/publish/others.h"

/* Once this many are in memory, older sets are left out. */
enum { MAX_CELLS = 4000000 };

static void read_next(Others *others) {
    cJSON *parts = json_keep(others->arena, cJSON_CreateArray());
    Balance *balance = ARENA_NEW(others->arena, Balance);
    cJSON_AddItemReferenceToArray(parts, (cJSON *)others->next);
    others->next = others->next->next;
    if (!balance_read_parts(others->arena, parts, balance, NULL)) return;
    others->cells += balance->cell_count * balance->layers.count;
    LIST_PUSH(others->arena, &others->read, balance);
}

Balance *others_get(Others *others, size_t index) {
    if (!others->sets && others->error.kind == ERROR_NONE) {
        others->sets = json_keep(
            others->arena, store_sets(others->store, others->game_id, "aspects", &others->error));
        others->next = others->sets ? others->sets->child : NULL;
    }
    while (index >= others->read.count && others->next && others->cells < MAX_CELLS)
        read_next(others);
    return index < others->read.count ? others->read.items[index] : NULL;
}

cJSON *others_defaults(Others *others, const char *difficulty, const char *key,
                       const cJSON *value) {
    cJSON *defaults = cJSON_CreateArray();
    const Balance *other;
    for (size_t i = 0; (other = others_get(others, i)); i++) {
        CellPlace place;
        if (!balance_place(other, difficulty, key, &place, NULL)) continue;
        cJSON *file = balance_file_json(other, place), *listed;
        bool is_new = !cJSON_Compare(file, value, true);
        cJSON_ArrayForEach(listed, defaults) {
            is_new &= !cJSON_Compare(file, listed, true);
        }
        if (is_new)
            json_push(defaults, file);
        else
            cJSON_Delete(file);
    }
    return defaults;
}

bool others_end(const Others *others, Error *error) {
    return others->error.kind == ERROR_NONE ||
           error_set(error, others->error.kind, "%s", others->error.message);
}
