#include "server/store/room.h"

#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>

#include "base/os/fs.h"
#include "server/store/connection.h"

enum {
    PAGE = 4096,
    MAX_FLOOR = 16 << 20,
    MAX_LOG = STORE_LOG_PAGES * PAGE,
    MAX_STEP = 5 << 20, /* Enough to delete the largest block. */
    TO_OPEN = 128 << 10,
};

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static FsDisk find_disk(const Store *store) {
    return store->files.path ? fs_disk(store->files.path) : (FsDisk){0};
}

static int64_t floor_of(FsDisk disk) { return least(MAX_FLOOR, disk.size / 32); }

/* Pages that the log holds need room again when they move into the database. So on a disk with
 * little left, they move sooner. */
static int64_t longest_log(FsDisk disk) { return least(MAX_LOG, disk.free / 16 + PAGE); }

static int64_t size_of(const char *path) { return fs_status(path).size; }

static const char *name_beside(const Store *store, const char *suffix, char out[PATH_MAX]) {
    snprintf(out, PATH_MAX, "%s%s", store->files.path, suffix);
    return out;
}

/* What is free, less what the file has yet to grow by for the pages in the log. */
static int64_t unclaimed(Store *store, FsDisk disk) {
    store_begin(store, STORE_READ);
    int64_t whole = SQL_INT(store, "PRAGMA page_count") * PAGE;
    store_end(store, true, NULL);
    return disk.free - (whole - least(whole, size_of(store->files.path)));
}

int64_t store_room(Store *store) {
    FsDisk disk = find_disk(store);
    if (!disk.size) return INT64_MAX;
    sqlite3_wal_autocheckpoint(store->db, (int)(longest_log(disk) / PAGE));
    int64_t room = unclaimed(store, disk) - floor_of(disk);
    return room > 0 ? room : 0;
}

/* Each byte is written twice: to the log, and then to the database. */
bool store_fits(Store *store, int64_t bytes, Error *error) {
    return store_room(store) / 2 > bytes ||
           error_set(error, ERROR_SYSTEM, STORE_IS_FULL, store->name);
}

/* It covers one step of pruning, and the pages that may be waiting in the log. */
static void grow_spare(Store *store, int times_over) {
    FsDisk disk = find_disk(store);
    if (!disk.size || store->files.loss) return;
    char path[PATH_MAX];
    int64_t log = least(size_of(store->files.log), longest_log(disk));
    int64_t step = least(size_of(store->files.path) + TO_OPEN, least(MAX_STEP, disk.size / 16));
    int64_t wanted = TO_OPEN + step + log, has = size_of(name_beside(store, "-spare", path));
    if (has >= wanted || disk.free < floor_of(disk) + times_over * wanted) return;
    fs_reserve(path, wanted);
}

/* Unless the disk has room twice over, it may be the room that a prune has just made for itself. */
void store_keep_spare(Store *store) { grow_spare(store, 2); }

void room_after_deleting(Store *store) { grow_spare(store, 1); }

int64_t room_to_delete(Store *store) {
    FsDisk disk = find_disk(store);
    if (!disk.size || unclaimed(store, disk) > 4 * (int64_t)MAX_LOG) return INT64_MAX;
    char path[PATH_MAX];
    fs_remove(name_beside(store, "-spare", path));
    store->empties_log = true;
    return unclaimed(store, find_disk(store)) / 4;
}

void room_to_open(Store *store) {
    FsDisk disk = find_disk(store);
    char path[PATH_MAX];
    if (disk.size && disk.free < TO_OPEN && !size_of(name_beside(store, "-shm", path)))
        fs_remove(name_beside(store, "-spare", path));
}
