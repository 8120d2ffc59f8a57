/* All that the spool asks of the system, in one file disk_SYSTEM.c for each. None may use libuv,
 * since games link this. Every descriptor is closed on exec and is above 2, so that a game without
 * standard streams never prints into one. Failure leaves its cause in errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DISK_PATH_SIZE = 1024, DISK_NAME_SIZE = 96 };

typedef struct {
    bool exists;
    uint64_t size;
    int64_t changed; /* Unix milliseconds. */
} DiskStatus;

DiskStatus disk_status(const char *path);
bool disk_same(const char *a, const char *b);
/* Whether writing a file of this size would stay within the process's limit, and raise no signal.
 */
bool disk_allows(size_t size);

/* Calls `visit` with each name in a folder. */
bool disk_each(const char *folder, void (*visit)(void *context, const char *name), void *context);
/* Makes a folder that only this user can enter. */
bool disk_make_folder(const char *path);
/* The user's folder on tmpfs. False if it is missing and not to be made, or is someone else's. */
bool disk_memory_root(char out[DISK_NAME_SIZE], bool make);
bool disk_link(const char *target, const char *path);
bool disk_rename(const char *from, const char *to);
void disk_remove(const char *path);

int disk_open(const char *path);
void disk_close(int file);
/* Returns how many bytes there were, or -1. */
int64_t disk_read(int file, uint64_t offset, void *out, size_t length);
/* Writes into a file that exists, or with `create` into one that does not. */
bool disk_write(const char *path, bool create, uint64_t offset, const void *bytes, size_t length);

/* A lock lasts until the last copy of its descriptor closes, and also keeps out other threads. The
 * owner, a running game, makes the file. Both fail with EAGAIN when the lock is taken. */
int disk_lock_as_owner(const char *path);
int disk_lock_as_reader(const char *path);

/* Zeroed memory that outlives the process in the file `folder`/`name`-`number`. Where no such file
 * can be had it is plain memory, and the file is left empty to show that. Safe in a signal handler.
 */
void *disk_map_new(const char *folder, const char *name, uint32_t number, size_t size);
/* A private copy of such a file. */
void *disk_map_copy(const char *folder, const char *name, uint32_t number, size_t *size);
void disk_unmap(void *memory, size_t size);
/* The path of a numbered file. */
char *disk_name(char out[DISK_PATH_SIZE], const char *folder, const char *name, uint32_t number);
char *disk_join(char out[DISK_PATH_SIZE], const char *folder, const char *name);

/* The machine's clocks, by which spool/age.h tells how old a session is. */
typedef struct {
    uint64_t machine, boot; /* Hashes of their ids, or 0 where those cannot be read. */
    int64_t uptime, date;   /* Milliseconds. */
} ClockReading;

ClockReading disk_read_clocks(void);
