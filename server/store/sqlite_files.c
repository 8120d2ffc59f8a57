#include "server/store/sqlite_files.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>

#include "base/os/clock.h"
#include "base/os/fs.h"
#include "server/store/room.h"

enum { PAUSE_MS = 100 };

typedef struct {
    bool uses_log;
    uint32_t changes; /* Never falls in one database. */
} Header;

/* This reads through SQLite's own descriptor, since closing another would drop its locks. */
static Header read_header(Store *store) {
    enum { WRITE_VERSION = 18, WITH_LOG = 2, CHANGE_COUNTER = 24 };
    sqlite3_file *file;
    unsigned char bytes[CHANGE_COUNTER + 4] = {0};
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    file->pMethods->xRead(file, bytes, sizeof bytes, 0);
    Header header = {.uses_log = bytes[WRITE_VERSION] == WITH_LOG};
    for (int i = 0; i < 4; i++) header.changes = header.changes << 8 | bytes[CHANGE_COUNTER + i];
    return header;
}

/* SQLite applies any log that it finds to whatever file has the name, and so corrupts that. */
static void set_log_aside(Store *store) {
    if (fs_status(store->files.log).size)
        fs_rename(store->files.log, arena_printf(&store->arena, "%s.stale", store->files.log));
    else
        fs_remove(store->files.log);
    fs_remove(arena_printf(&store->arena, "%s-shm", store->files.path));
}

/* A backup uses no log, so one beside it was left by the database that it was copied over. */
void files_opened(Store *store) {
    store->files.path = sqlite3_db_filename(store->db, "main");
    store->files.log = sqlite3_filename_wal(store->files.path);
    if (fs_status(store->files.log).size && !read_header(store).uses_log) set_log_aside(store);
    room_to_open(store);
}

void files_remember(Store *store) {
    store->files.inode = fs_status(store->files.path).inode;
    store->files.log_inode = fs_status(store->files.log).inode;
}

/* With a log, SQLite counts a change only when the header's own page is written. */
void sql_age_files(Store *store) {
    if (store->files.path) store->driver->set_version(store, sql_read_version(store));
}

static bool is_overwritten(Store *store) {
    Header header = read_header(store);
    if (!header.uses_log || header.changes < store->files.changes) return true;
    store->files.changes = header.changes;
    return false;
}

/* A file that was only renamed gets what its log holds, and so is whole under its new name. The
 * pause lets a command like `rm gamespect.db*` finish with the files that it has listed. */
static void let_go(Store *store, bool is_whole) {
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (is_whole) sql_empty_log(store);
    clock_sleep_ms(PAUSE_MS);
    if (fs_status(store->files.log).inode == store->files.log_inode) set_log_aside(store);
}

static const char *find_loss(Store *store) {
    FsStatus status = fs_status(store->files.path);
    bool is_gone = status.kind == FS_MISSING;
    if (is_gone && errno != ENOENT && errno != ENOTDIR) return NULL;
    bool overwritten = is_overwritten(store);
    const char *loss = is_gone                              ? "was deleted or moved"
                       : status.inode != store->files.inode ? "was replaced"
                       : overwritten                        ? "was overwritten"
                       : fs_status(store->files.log).inode != store->files.log_inode
                           ? "lost its -wal file"
                           : NULL;
    if (loss) let_go(store, !overwritten);
    return loss;
}

void files_check(Store *store) {
    if (store->files.log_inode && !store->files.loss) store->files.loss = find_loss(store);
    if (store->files.loss)
        sql_fail(store, ERROR_SYSTEM,
                 "%s %s while it was open; nothing more is stored until gamespect is started again",
                 store->name, store->files.loss);
}
