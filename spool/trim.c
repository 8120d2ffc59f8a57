#include "spool/trim.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

typedef struct {
    uint64_t key, count;
} Loss;

static int compare_losses(const void *a, const void *b) {
    const Loss *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

/* Sorts an array of Loss, and leaves one for each key. */
static void merge_losses(Text *losses) {
    Loss *all = (Loss *)losses->data;
    size_t count = losses->length / sizeof *all, last = 0;
    if (!count) return;
    qsort(all, count, sizeof *all, compare_losses);
    for (size_t i = 1; i < count; i++) {
        if (all[i].key == all[last].key)
            all[last].count += all[i].count;
        else
            all[++last] = all[i];
    }
    losses->length = (last + 1) * sizeof *all;
}

static uint64_t lost(const Text *losses, uint64_t key) {
    if (!losses->length) return 0;
    const Loss *loss = bsearch(&(Loss){key, 0}, losses->data, losses->length / sizeof *loss,
                               sizeof *loss, compare_losses);
    return loss ? loss->count : 0;
}

/* Counts the hits of the oldest segment that no server has stored, and gives its number, or 0. */
static uint32_t count_oldest(const Folder *folder, Text *losses) {
    SegmentCursor cursor = cursor_start(folder, STREAM_HITS);
    uint32_t oldest = cursor.mark.segment;
    if (oldest > folder->streams[STREAM_HITS].last) return 0;
    BlockReader *reader = block_reader_new();
    if (!reader) return 0;
    Error error = {0};
    while (error.kind != ERROR_SYSTEM && cursor_next(&cursor, folder, oldest)) {
        if (!block_open(reader, cursor.message.data, cursor.message.length, &error)) continue;
        for (size_t i = 0; i < block_layout_count(reader); i++) {
            uint32_t count;
            Loss loss = {.key = block_layout(reader, i, &count)->key};
            loss.count = count;
            text_add_bytes(losses, &loss, sizeof loss);
        }
    }
    bool failed = cursor.failed || losses->failed || error.kind == ERROR_SYSTEM;
    block_reader_free(reader);
    cursor_close(&cursor);
    merge_losses(losses);
    return failed ? 0 : oldest;
}

static bool charge_running(Drain *drain, const Text *losses) {
    SiteRecord *site;
    for (uint32_t id = 1; (site = mapped_site(drain->mapped, id)); id++) {
        uint64_t count = lost(losses, site->layout.key);
        site->stored -= count;
        ADD(site->dropped, count);
    }
    drain_forget_counts(drain);
    return true;
}

static bool amend_counts(Drain *drain, const Text *message, const Text *losses) {
    cJSON *counts = json_parse(message->data, message->length, NULL), *site;
    bool ok = counts != NULL;
    const cJSON *sites = json_get(counts, "sites");
    cJSON_ArrayForEach(site, sites) {
        uint64_t key, dropped;
        if (hash_parse(json_get_string(site, "key", ""), &key) &&
            json_as_uint(json_get(site, "dropped"), &dropped))
            ok &= json_put(site, "dropped", json_uint(dropped + lost(losses, key)));
    }
    if (ok) json_print(drain_begin(drain), counts);
    cJSON_Delete(counts);
    return ok && drain_put(drain, STREAM_TOTALS);
}

/* Writes the final counts anew. Should that fail, the old ones stay. */
static bool charge_finished(Drain *drain, const Text *losses) {
    Folder *folder = drain->folder;
    StreamFiles *files = &folder->streams[STREAM_TOTALS];
    uint32_t first = files->first, last = files->last;
    segment_seal(folder, STREAM_TOTALS);
    SegmentCursor cursor = cursor_start(folder, STREAM_TOTALS);
    bool ok = true;
    while (ok && cursor_next(&cursor, folder, last))
        ok = amend_counts(drain, &cursor.message, losses);
    ok = ok && !cursor.failed;
    cursor_close(&cursor);
    for (uint32_t number = ok ? first : last + 1; number <= (ok ? last : files->last); number++)
        segment_remove(folder, STREAM_TOTALS, number);
    return ok;
}

/* Returns how much of `excess` is left. */
static uint64_t drop_hits(Drain *drain, uint64_t excess) {
    Folder *folder = drain->folder;
    Text losses = {0};
    for (uint32_t oldest; excess && (oldest = count_oldest(folder, &losses)); text_clear(&losses)) {
        if (!(drain->mapped ? charge_running : charge_finished)(drain, &losses)) break;
        if (oldest == folder->streams[STREAM_HITS].last) segment_seal(folder, STREAM_HITS);
        uint64_t freed = segment_remove(folder, STREAM_HITS, oldest);
        excess -= freed < excess ? freed : excess;
    }
    text_free(&losses);
    return excess;
}

static uint64_t drop_finished(const char *spool, const char *id, uint64_t excess) {
    Folder folder;
    Drain drain = {.folder = &folder};
    if (!folder_claim(&folder, spool, id, NULL)) return excess;
    if (!folder.is_copy && segment_check_version(&folder, NULL) && salvage(&folder, NULL))
        excess = drop_hits(&drain, excess);
    drain_free(&drain);
    folder_release(&folder);
    return excess;
}

static uint64_t size_of(const char *path, const char *name) {
    uint32_t first = 0, last = 0;
    uint64_t size = folder_survey(path, name, &first, &last);
    return size == UINT64_MAX ? 0 : size;
}

void trim_spool(Drain *own, uint64_t limit) {
    const char *spool = own->folder->spool;
    char path[DISK_PATH_SIZE];
    Text ids = {0};
    spool_list(spool, &ids, NULL);
    uint64_t size = 0;
    for (size_t at = 0; at < ids.length; at += SPOOL_ID_SIZE)
        size += size_of(disk_join(path, spool, ids.data + at), stream_names[STREAM_HITS]);

    uint64_t excess = size > limit ? size - limit : 0;
    for (size_t at = 0; excess && at < ids.length; at += SPOOL_ID_SIZE)
        if (strcmp(ids.data + at, own->folder->id) != 0 &&
            size_of(disk_join(path, spool, ids.data + at), stream_names[STREAM_HITS]))
            excess = drop_finished(spool, ids.data + at, excess);
    text_free(&ids);
    drop_hits(own, excess);
}

void trim_spill(Drain *own, uint64_t limit) {
    uint64_t size = size_of(own->folder->memory, stream_names[STREAM_HITS]);
    if (size > limit) drop_hits(own, size - limit);
}
