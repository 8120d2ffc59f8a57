/* The file system, by path. A function here that takes no Error says why it failed in errno, so
 * that the caller can word the message with error_from_errno. The next call clears that. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef enum { FS_MISSING, FS_FILE, FS_FOLDER, FS_LINK, FS_OTHER } FsKind;

typedef struct {
    int64_t seconds, nanoseconds; /* Since 1970. */
} FsTime;

/* The bits of a file's permissions. In a shared folder, such as /tmp, every user may add files. */
enum { FS_OWNER_RUNS = 0100, FS_OWNER_WRITES = 0200, FS_WRITERS = 0222, FS_SHARED = 01000 };
enum { FS_ACCESS_BITS = 0777 };

/* All zero for a file that is missing, or cannot be reached. */
typedef struct {
    FsKind kind;
    unsigned permissions, owner, group;
    int64_t size;
    uint64_t device, inode;
    uint64_t names; /* How many hard links it has. */
    FsTime accessed, modified, changed;
} FsStatus;

FsStatus fs_status(const char *path);
/* The same, but of a link itself, not of what it leads to. */
FsStatus fs_link_status(const char *path);
bool fs_is_same(FsStatus a, FsStatus b);
/* Mixes in what changes whenever a file is written or replaced. */
uint64_t fs_hash(uint64_t hash, FsStatus status);
bool fs_may_read(const char *path);
bool fs_may_write(const char *path);

/* The names in a folder, in the order of their bytes, without "." and "..". */
bool fs_list(Arena *arena, const char *folder, Strings *names, Error *error);
/* Makes `folder` the current one. */
bool fs_enter(const char *folder);

bool fs_remove(const char *path);
bool fs_rename(const char *from, const char *to);
bool fs_make_link(const char *target, const char *path);
bool fs_set_permissions(const char *path, unsigned permissions);
/* Each gives a file what `model` has. */
bool fs_set_owner(const char *path, FsStatus model);
bool fs_set_times(const char *path, FsStatus model);
/* Returns once a file's bytes, or a folder's names, are on the disk. */
bool fs_sync(const char *path);

/* What these make is for its owner alone. */

/* An empty file, unless there is one. */
bool fs_make_file(const char *path);
/* Fails if the name is taken. */
bool fs_make_folder(const char *path);
/* Each replaces the XXXXXX that ends `path`, to give a name that was free. */
bool fs_make_unique_file(char *path);
bool fs_make_unique_folder(char *path);
/* A file that takes up `size` bytes of its disk. */
bool fs_reserve(const char *path, int64_t size);

/* In bytes. Both are 0 when the system does not say. */
typedef struct {
    int64_t size, free;
} FsDisk;

FsDisk fs_disk(const char *path);
/* A file's bytes, in place until the arena is freed. NULL if it is empty or cannot be read. */
const char *fs_map(Arena *arena, const char *path, size_t *length);

typedef enum { FS_LOCK_TAKEN, FS_LOCK_BUSY, FS_LOCK_FAILED } FsLocking;

/* Locks a whole file against other processes, in the way that SQLite heeds, until the arena is
 * freed. Opening and closing the file meanwhile may drop the lock. */
FsLocking fs_lock(Arena *arena, const char *path);
