/* One session's files. Its folder in the spool holds a lock and each stream's numbered segments.
 * Its folder on tmpfs holds the mapped files, a link `home` to the first folder, and any segments
 * that a full disk refused. */
#pragma once

#include "base/text.h"
#include "spool/disk.h"

/* A session's id and its NUL. */
enum { SPOOL_ID_SIZE = 33 };

/* A session's messages are kept in these streams, and are read in this order. */
typedef enum {
    STREAM_HEAD,   /* `hello` and the manifest, which every connection needs. */
    STREAM_EVENTS, /* Rounds, states and alerts. */
    STREAM_HITS,   /* Blocks and running counts: all that a full spool may drop. */
    STREAM_TOTALS, /* The final counts. */
    STREAM_END,
    STREAM_COUNT
} SpoolStream;

/* The place just after a message. */
typedef struct {
    SpoolStream stream;
    uint32_t segment;
    uint64_t offset;
} SpoolMark;

/* The longest spool path, which leaves room for a session's id and a file's name. */
enum { SPOOL_MAX_PATH = DISK_PATH_SIZE - 128 };

typedef struct {
    uint32_t first, last; /* Segments count from 1. Readers on other threads watch these. */
    uint64_t size;        /* Of the last one, or 0 when no more may be added to it. */
    bool in_memory;       /* Where the last one is. */
    uint32_t recent;      /* The number that stands for the recent frames, or 0. */
} StreamFiles;

typedef struct {
    char id[SPOOL_ID_SIZE];
    char spool[SPOOL_MAX_PATH];
    char disk[DISK_PATH_SIZE];
    char memory[DISK_NAME_SIZE]; /* Empty when there is none. */
    int disk_lock, memory_lock;
    bool is_copy; /* The tmpfs folder belongs to the spool that this one was copied from. */
    uint64_t segment_size;
    uint64_t appends; /* Tried so far. */
    int disk_errno;   /* Why the disk last refused a write, or 0. */
    StreamFiles streams[STREAM_COUNT];
} Folder;

extern const char *const stream_names[STREAM_COUNT];

/* For the game itself, which holds the lock until it ends. */
bool folder_create(Folder *folder, const char *spool, const char *id, Error *error);
/* For a session whose game is gone. Its errors are those of spool_open. */
bool folder_claim(Folder *folder, const char *spool, const char *id, Error *error);
void folder_release(Folder *folder);
/* Removes the mapped files, once all that they held is in segments. */
void folder_forget_mapped(const Folder *folder);
void folder_destroy(const Folder *folder);

/* Makes an empty file whose name is a prefix and a hash. Fails if that is there already. */
bool folder_add_flag(const Folder *folder, const char *prefix, uint64_t hash);

/* Finds the lowest and highest N of the files `name`-N in a folder, widening what `first` and
 * `last` hold unless `last` is 0. Returns their bytes. */
uint64_t folder_survey(const char *path, const char *name, uint32_t *first, uint32_t *last);

/* Removes what is left of sessions that were half made or half removed, or whose spool is gone. */
void folder_sweep(const char *spool);

/* Adds each session's id to `ids`, in SPOOL_ID_SIZE bytes, oldest first. */
bool spool_list(const char *spool, Text *ids, Error *error);

/* How many sessions are in use, and how many are not. */
typedef struct {
    size_t running, over;
} SpoolCensus;
SpoolCensus spool_census(const char *spool);
