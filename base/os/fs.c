#include "base/os/fs.h"

#include <string.h>
#include <uv.h>

#include "base/hash.h"
#include "base/os/port.h"

/* Makes one of libuv's calls at once, with no loop, and gives whether it succeeded. It needs a
 * `uv_fs_t request` in scope. */
#define CALL(function, ...) finish(&request, function(NULL, &request, __VA_ARGS__, NULL))

static bool finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return port_check(result);
}

static FsKind kind_of(uint64_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG: return FS_FILE;
    case S_IFDIR: return FS_FOLDER;
    case S_IFLNK: return FS_LINK;
    default: return FS_OTHER;
    }
}

static FsStatus read_status(const uv_stat_t *status) {
    return (FsStatus){.kind = kind_of(status->st_mode),
                      .permissions = (unsigned)(status->st_mode & ~S_IFMT),
                      .owner = (unsigned)status->st_uid,
                      .group = (unsigned)status->st_gid,
                      .size = (int64_t)status->st_size,
                      .device = status->st_dev,
                      .inode = status->st_ino,
                      .names = status->st_nlink,
                      .accessed = {status->st_atim.tv_sec, status->st_atim.tv_nsec},
                      .modified = {status->st_mtim.tv_sec, status->st_mtim.tv_nsec},
                      .changed = {status->st_ctim.tv_sec, status->st_ctim.tv_nsec}};
}

FsStatus fs_status(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_stat, path) ? read_status(&request.statbuf) : (FsStatus){0};
}

FsStatus fs_link_status(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_lstat, path) ? read_status(&request.statbuf) : (FsStatus){0};
}

bool fs_is_same(FsStatus a, FsStatus b) {
    return a.kind && b.kind && a.device == b.device && a.inode == b.inode;
}

uint64_t fs_hash(uint64_t hash, FsStatus status) {
    int64_t parts[] = {status.size,
                       (int64_t)status.inode,
                       status.modified.seconds,
                       status.modified.nanoseconds,
                       status.changed.seconds,
                       status.changed.nanoseconds};
    return hash_bytes(hash, parts, sizeof parts);
}

bool fs_may_read(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_access, path, R_OK);
}

bool fs_may_write(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_access, path, W_OK);
}

bool fs_list(Arena *arena, const char *folder, Strings *names, Error *error) {
    *names = (Strings){0};
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;)
        LIST_PUSH(arena, names, arena_strdup(arena, entry.name));
    return finish(&request, count) || error_from_errno(error, "cannot read %s", folder);
}

bool fs_enter(const char *folder) { return port_check(uv_chdir(folder)); }

bool fs_remove(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_unlink, path);
}

bool fs_rename(const char *from, const char *to) {
    uv_fs_t request;
    return CALL(uv_fs_rename, from, to);
}

bool fs_make_link(const char *target, const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_symlink, target, path, 0);
}

bool fs_set_permissions(const char *path, unsigned permissions) {
    uv_fs_t request;
    return CALL(uv_fs_chmod, path, (int)permissions);
}

bool fs_set_owner(const char *path, FsStatus model) {
    uv_fs_t request;
    return CALL(uv_fs_chown, path, model.owner, model.group);
}

static double in_seconds(FsTime time) {
    int64_t microseconds = time.nanoseconds / 1000; /* More could round up to the next second. */
    return (double)time.seconds + (double)microseconds / 1e6;
}

bool fs_set_times(const char *path, FsStatus model) {
    uv_fs_t request;
    return CALL(uv_fs_utime, path, in_seconds(model.accessed), in_seconds(model.modified));
}

/* Returns the open file, or libuv's error. */
static int open_file(const char *path, int flags) {
    uv_fs_t request;
    int file = uv_fs_open(NULL, &request, path, flags, 0600, NULL);
    uv_fs_req_cleanup(&request);
    return file;
}

/* Some file systems cannot sync a folder, and say so with EINVAL. */
bool fs_sync(const char *path) {
    uv_fs_t request;
    bool is_folder = fs_status(path).kind == FS_FOLDER;
    int file = open_file(path, is_folder ? UV_FS_O_RDONLY : UV_FS_O_RDWR);
    if (!port_check(file)) return false;
    int result = uv_fs_fsync(NULL, &request, file, NULL);
    return CALL(uv_fs_close, file) && ((is_folder && result == UV_EINVAL) || port_check(result));
}

bool fs_make_file(const char *path) {
    uv_fs_t request;
    /* Closing a file that is there would drop the locks that this process has on it. */
    if (fs_status(path).kind) return true;
    int file = open_file(path, UV_FS_O_WRONLY | UV_FS_O_CREAT);
    return port_check(file) && CALL(uv_fs_close, file);
}

bool fs_make_folder(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_mkdir, path, 0700);
}

bool fs_make_unique_file(char *path) {
    uv_fs_t request;
    int file = uv_fs_mkstemp(NULL, &request, path, NULL);
    if (file >= 0) memcpy(path, request.path, strlen(path));
    return finish(&request, file) && CALL(uv_fs_close, file);
}

bool fs_make_unique_folder(char *path) {
    uv_fs_t request;
    int result = uv_fs_mkdtemp(NULL, &request, path, NULL);
    if (result == 0) memcpy(path, request.path, strlen(path));
    return finish(&request, result);
}
