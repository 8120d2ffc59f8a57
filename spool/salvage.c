/* Recovers the mapped files of a game that crashed. It works on private copies, so it can be cut
 * short, and done again, with the same result. */
#include "spool/drain.h"

#include <errno.h>
#include <stdlib.h>

enum { MAX_LOGS = 1 << 20 };

typedef struct {
    Mapped mapped;
    size_t session_size, table_sizes[MAX_TABLES], ring_sizes[MAX_RINGS];
    const char *path;
    bool failed, is_incomplete;
} CrashedFiles;

/* Gives NULL for a file that the game had not finished making, or had no room for. */
static void *map_file(CrashedFiles *crashed, const char *name, uint32_t number, size_t least,
                      size_t *size) {
    uint64_t *magic = disk_map_copy(crashed->path, name, number, size);
    if (!magic && *size) crashed->failed = true;
    if (magic && *size >= least && *magic == MAPPED_MAGIC) return magic;
    char path[DISK_PATH_SIZE];
    crashed->is_incomplete |= disk_status(disk_name(path, crashed->path, name, number)).exists;
    disk_unmap(magic, *size);
    return NULL;
}

static Ring *map_ring(CrashedFiles *crashed, uint32_t number) {
    size_t *size = &crashed->ring_sizes[number];
    Ring *ring = map_file(crashed, "ring", number, sizeof *ring + sizeof(uint64_t), size);
    if (!ring || ring->writer.mask == (*size - sizeof *ring) / sizeof(uint64_t) - 1) return ring;
    disk_unmap(ring, *size);
    return NULL;
}

static bool salvage_logs(CrashedFiles *crashed, Drain *drain) {
    uint32_t first = 0, last = 0;
    bool ok = folder_survey(crashed->path, "log", &first, &last) != UINT64_MAX;
    for (uint32_t number = first; ok && number <= last && number - first < MAX_LOGS; number++) {
        size_t size;
        Log *log = map_file(crashed, "log", number, sizeof *log, &size);
        if (log && log->capacity <= size - sizeof *log) ok = drain_log(drain, log);
        disk_unmap(log, size);
    }
    return ok;
}

static bool salvage_mapped(CrashedFiles *crashed, Folder *folder) {
    Mapped *mapped = &crashed->mapped;
    mapped->session = map_file(crashed, "board", 0, sizeof(SessionRecord), &crashed->session_size);
    for (uint32_t i = 0; i < MAX_TABLES; i++) {
        mapped->tables[i] =
            map_file(crashed, "sites", i, sizeof(SiteTable), &crashed->table_sizes[i]);
        if (!mapped->tables[i]) break;
    }
    for (uint32_t i = 0; i < MAX_RINGS; i++) mapped->rings[i] = map_ring(crashed, i);

    Drain drain = {.mapped = mapped, .folder = folder};
    bool ok = salvage_logs(crashed, &drain) && !crashed->failed;
    drain.is_incomplete = crashed->is_incomplete;
    ok = ok && (!mapped->session || drain_finish(&drain));
    drain_free(&drain);

    disk_unmap(mapped->session, crashed->session_size);
    for (size_t i = 0; i < MAX_TABLES; i++) disk_unmap(mapped->tables[i], crashed->table_sizes[i]);
    for (size_t i = 0; i < MAX_RINGS; i++) disk_unmap(mapped->rings[i], crashed->ring_sizes[i]);
    return ok;
}

static bool has_ended(const Folder *folder) {
    SegmentCursor cursor = cursor_start(folder, STREAM_END);
    bool found = cursor_next(&cursor, folder, folder->streams[STREAM_END].last);
    cursor_close(&cursor);
    return found;
}

bool salvage(Folder *folder, Error *error) {
    if (!*folder->memory) return true;
    if (!has_ended(folder)) {
        CrashedFiles *crashed = calloc(1, sizeof *crashed);
        if (!crashed) return error_no_memory(error);
        crashed->path = folder->memory;
        bool ok = salvage_mapped(crashed, folder);
        free(crashed);
        errno = folder->disk_errno ? folder->disk_errno : ENOMEM;
        if (!ok) return error_from_errno(error, "cannot recover the session in %s", folder->disk);
    }
    folder_forget_mapped(folder);
    return true;
}
