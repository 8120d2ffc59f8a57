/* The `hits` message: a block in JSON, which is stored as any other block is. */
#include "base/hash.h"
#include "schemas/block.h"
#include "server/ingest/reading.h"

typedef struct {
    Reading *reading;
    BlockWriter *writer;
    LIST(Site *) sites;
} Packing;

static const Site *find_site(Packing *packing, const char *text) {
    Reading *reading = packing->reading;
    uint64_t key = 0;
    hash_parse(text, &key);
    for (size_t i = 0; i < packing->sites.count; i++)
        if (packing->sites.items[i]->layout.key == key) return packing->sites.items[i];
    Site *site = ARENA_NEW(reading->arena, Site);
    if (!store_site(reading->store, reading->arena, reading->session->game_id, key, site,
                    reading->error))
        return NULL;
    LIST_PUSH(reading->arena, &packing->sites, site);
    return site;
}

static bool pack_hit(Packing *packing) {
    Reading *reading = packing->reading;
    const char *key = reading_hex(reading, "key", HASH_TEXT_SIZE - 1);
    Value values[LAYOUT_MAX_VALUES] = {0};
    Hit hit = {.time = (uint64_t)reading_count(reading, "time"), .values = values};
    reading->json = reading_has(reading, "values") ? reading_object(reading, "values") : NULL;
    const Site *site = reading->failed ? NULL : find_site(packing, key);
    if (!site) return false;

    hit.layout = &site->layout;
    for (int i = 0; i < site->layout.count; i++) {
        const char *name = site->names[i];
        ValueType type = site->layout.types[i];
        if (!reading_has(reading, name))
            hit.absent |= UINT64_C(1) << i;
        else if (!value_from_json(type, json_get(reading->json, name), &values[i]))
            return error_set(reading->error, ERROR_INVALID, "the value %s must be of the type %s",
                             name, value_type_name(type));
    }
    return block_add(packing->writer, &hit) ||
           error_set(reading->error, ERROR_LIMIT, "there are more hits than fit in a block");
}

bool reading_hits(Reading *reading) {
    int64_t thread = reading_count(reading, "thread");
    int64_t round = reading_has(reading, "round") ? reading_count(reading, "round") : 0;
    int64_t first = reading_count(reading, "first");
    const cJSON *hits = reading_array(reading, "hits");
    if (thread < 1 || thread > UINT32_MAX) reading_refuse(reading, "thread", "from 1 to 2^32 - 1");
    if (round > UINT32_MAX) reading_refuse(reading, "round", "below 2^32");
    if (reading->failed || !hits->child) return !reading->failed;

    Packing packing = {.reading = reading, .writer = block_writer_new()};
    if (!packing.writer) return error_no_memory(reading->error);
    block_start(packing.writer, (uint32_t)thread, (uint32_t)round, (uint64_t)first);
    bool ok = true;
    for (const cJSON *hit = hits->child; ok && hit; hit = hit->next) {
        reading->json = hit;
        ok = pack_hit(&packing);
    }
    Text block = {0};
    ok = ok && block_finish(packing.writer, &block, reading->error) &&
         store_add_blocks(reading->store, reading->session, &(Bytes){block.data, block.length}, 1,
                          reading->error);
    text_free(&block);
    block_writer_free(packing.writer);
    return ok;
}
