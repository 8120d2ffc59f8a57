/* The file is a run of entries in the order of their paths: a CacheEntry, the path and the summary.
 */
#include "weaver/scan/cache.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"

/* Some file systems keep times no finer than this, so a second edit could leave no trace. */
enum { SETTLING_SECONDS = 2 };

typedef struct {
    uint64_t stamp, check;
    uint32_t path_size, summary_size;
} CacheEntry;

static uint64_t stamp_module(Arena *arena, uint64_t seed, const char *name) {
    const char *path = install_path(arena, arena_printf(arena, "lib/gamespect/%s.so", name), NULL);
    return path ? fs_hash(seed, fs_status(path)) : seed;
}

/* A summary also depends on the modules that made it. */
static void stamp_files(Scan *scan) {
    uint64_t program = stamp_module(scan->arena, HASH_START, "scan");
    for (const LanguageTraits *row = language_table; row->name; row++)
        if (row->module) program = stamp_module(scan->arena, program, row->module);
    time_t now = time(NULL);
    for (size_t i = 0; i < scan->files.count; i++) {
        ScanFile *file = &scan->files.items[i];
        FsStatus status = fs_status(file->name);
        if (status.kind != FS_MISSING && llabs(now - status.modified.seconds) > SETTLING_SECONDS)
            file->stamp = fs_hash(program, status);
    }
}

/* NULL for a user with no home. */
static const char *cache_path(const Scan *scan) {
    Arena *arena = scan->arena;
    const char *here = path_real(arena, ".");
    if (!here) return NULL;
    uint64_t key = hash_string(hash_string(HASH_START, here), scan->build ? scan->build : "");
    for (size_t i = 0; i < scan->paths.count; i++) key = hash_string(key, scan->paths.items[i]);
    char name[HASH_TEXT_SIZE];
    return path_in_cache(arena, path_join(arena, "scan", hash_format(key, name)));
}

void cache_load(Scan *scan) {
    stamp_files(scan);
    const char *path = cache_path(scan);
    Text *cache = arena_text(scan->arena);
    if (!path || !file_read(path, UINT32_MAX, cache, NULL)) return;
    ScanFile *file = scan->files.items, *end = file + scan->files.count;
    CacheEntry entry;
    for (size_t at = 0; cache->length - at >= sizeof entry;) {
        memcpy(&entry, cache->data + at, sizeof entry);
        const char *name = cache->data + at + sizeof entry;
        at += sizeof entry + entry.path_size + entry.summary_size;
        if (at > cache->length) return;
        while (file < end && strcmp(file->path, name) < 0) file++;
        const char *summary = name + entry.path_size;
        if (file == end || strcmp(file->path, name) != 0 || !file->stamp ||
            file->stamp != entry.stamp ||
            entry.check != hash_bytes(HASH_START, summary, entry.summary_size))
            continue;
        file->summary = summary;
        file->summary_size = entry.summary_size;
        file->check = entry.check;
    }
}

bool cache_save(const Scan *scan, Error *error) {
    const char *path = cache_path(scan);
    if (!path) return true;
    Text *cache = arena_text(scan->arena);
    for (size_t i = 0; i < scan->files.count; i++) {
        const ScanFile *file = &scan->files.items[i];
        if (!file->summary || !file->stamp) continue;
        CacheEntry entry = {file->stamp, file->check, (uint32_t)strlen(file->path) + 1,
                            (uint32_t)file->summary_size};
        text_add_bytes(cache, &entry, sizeof entry);
        text_add_bytes(cache, file->path, entry.path_size);
        text_add_bytes(cache, file->summary, entry.summary_size);
    }
    if (cache->failed) return error_no_memory(error);
    return folder_make(path_folder(scan->arena, path), error) &&
           file_write(path, text_string(cache), cache->length, error);
}
