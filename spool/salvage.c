/* Recovers the mapped files of a game that crashed. It works on private copies, so it can be cut
 * short, and done again, with the same result. */
#include "spool/harvest.h"

#include <errno.h>
#include <stdlib.h>

enum { MAX_LOGS = 1 << 20 };

typedef struct {
    Mapped mapped;
    size_t board_size, table_sizes[MAX_TABLES], ring_sizes[MAX_RINGS];
    const char *path;
    bool failed, is_incomplete;
} Remains;

/* Gives NULL for a file that the game had not finished making, or had no room for. */
static void *map_file(Remains *remains, const char *name, uint32_t number, size_t least,
                      size_t *size) {
    uint64_t *magic = disk_map_copy(remains->path, name, number, size);
    if (!magic && *size) remains->failed = true;
    if (magic && *size >= least && *magic == MAPPED_MAGIC) return magic;
    char path[DISK_PATH_SIZE];
    remains->is_incomplete |= disk_status(disk_name(path, remains->path, name, number)).exists;
    disk_unmap(magic, *size);
    return NULL;
}

static Ring *map_ring(Remains *remains, uint32_t number) {
    size_t *size = &remains->ring_sizes[number];
    Ring *ring = map_file(remains, "ring", number, sizeof *ring + sizeof(uint64_t), size);
    if (!ring || ring->lane.mask == (*size - sizeof *ring) / sizeof(uint64_t) - 1) return ring;
    disk_unmap(ring, *size);
    return NULL;
}

static bool salvage_logs(Remains *remains, Harvest *harvest) {
    uint32_t first = 0, last = 0;
    bool ok = folder_survey(remains->path, "log", &first, &last) != UINT64_MAX;
    for (uint32_t number = first; ok && number <= last && number - first < MAX_LOGS; number++) {
        size_t size;
        Log *log = map_file(remains, "log", number, sizeof *log, &size);
        if (log && log->capacity <= size - sizeof *log) ok = harvest_log(harvest, log);
        disk_unmap(log, size);
    }
    return ok;
}

static bool salvage_mapped(Remains *remains, Folder *folder) {
    Mapped *mapped = &remains->mapped;
    mapped->board = map_file(remains, "board", 0, sizeof(Board), &remains->board_size);
    for (uint32_t i = 0; i < MAX_TABLES; i++) {
        mapped->tables[i] =
            map_file(remains, "sites", i, sizeof(SiteTable), &remains->table_sizes[i]);
        if (!mapped->tables[i]) break;
    }
    for (uint32_t i = 0; i < MAX_RINGS; i++) mapped->rings[i] = map_ring(remains, i);

    Harvest harvest = {.mapped = mapped, .folder = folder};
    bool ok = salvage_logs(remains, &harvest) && !remains->failed;
    harvest.is_incomplete = remains->is_incomplete;
    ok = ok && (!mapped->board || harvest_finish(&harvest));
    harvest_free(&harvest);

    disk_unmap(mapped->board, remains->board_size);
    for (size_t i = 0; i < MAX_TABLES; i++) disk_unmap(mapped->tables[i], remains->table_sizes[i]);
    for (size_t i = 0; i < MAX_RINGS; i++) disk_unmap(mapped->rings[i], remains->ring_sizes[i]);
    return ok;
}

static bool has_ended(const Folder *folder) {
    Cursor cursor = cursor_start(folder, STREAM_END);
    bool found = cursor_next(&cursor, folder, folder->streams[STREAM_END].last);
    cursor_close(&cursor);
    return found;
}

bool salvage(Folder *folder, Error *error) {
    if (!*folder->memory) return true;
    if (!has_ended(folder)) {
        Remains *remains = calloc(1, sizeof *remains);
        if (!remains) return error_no_memory(error);
        remains->path = folder->memory;
        bool ok = salvage_mapped(remains, folder);
        free(remains);
        errno = folder->disk_errno ? folder->disk_errno : ENOMEM;
        if (!ok) return error_from_errno(error, "cannot recover the session in %s", folder->disk);
    }
    folder_forget_mapped(folder);
    return true;
}
