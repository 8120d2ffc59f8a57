#include "spool/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/hash.h"
#include "base/number.h"
#include "base/os/file.h"

enum { SEGMENT_SIZE = 1 << 20, MAX_SEGMENTS = 1 << 20, LEFTOVER_SECONDS = 60 };

const char *const stream_names[STREAM_COUNT] = {"head", "events", "hits", "totals", "end"};

static bool is_id(const char *name) {
    return strspn(name, "0123456789abcdef") == SPOOL_ID_SIZE - 1 && !name[SPOOL_ID_SIZE - 1];
}

static bool name_folder(Folder *folder, const char *spool, const char *id, Error *error) {
    *folder = (Folder){.disk_lock = -1, .memory_lock = -1, .segment_size = SEGMENT_SIZE};
    if (strlen(spool) >= sizeof folder->spool)
        return error_set(error, ERROR_LIMIT, "a spool's path has at most %d bytes",
                         SPOOL_MAX_PATH - 1);
    if (!is_id(id)) return error_set(error, ERROR_INVALID, "%s is not a session's id", id);
    memcpy(folder->id, id, SPOOL_ID_SIZE);
    memcpy(folder->spool, spool, strlen(spool) + 1);
    disk_join(folder->disk, spool, id);
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++) folder->streams[stream].first = 1;
    return true;
}

static bool name_memory(Folder *folder, bool make) {
    char root[DISK_NAME_SIZE];
    if (!disk_memory_root(root, make)) return false;
    snprintf(folder->memory, sizeof folder->memory, "%s/%s", root, folder->id);
    return true;
}

/* A folder is hidden while it is made and removed, so no reader sees half a session. */
static char *hidden_name(char out[DISK_PATH_SIZE], const Folder *folder) {
    snprintf(out, DISK_PATH_SIZE, "%s/.%s", folder->spool, folder->id);
    return out;
}

static void create_memory(Folder *folder) {
    char path[DISK_PATH_SIZE];
    if (!name_memory(folder, true)) return;
    if (disk_make_folder(folder->memory) &&
        disk_link(folder->disk, disk_join(path, folder->memory, "home")))
        folder->memory_lock = disk_lock_as_owner(disk_join(path, folder->memory, "lock"));
    if (folder->memory_lock >= 0) return;
    folder_remove(folder->memory, NULL);
    folder->memory[0] = '\0';
}

bool folder_create(Folder *folder, const char *spool, const char *id, Error *error) {
    char hidden[DISK_PATH_SIZE], path[DISK_PATH_SIZE];
    if (!name_folder(folder, spool, id, error) || !folder_make(spool, error)) return false;
    if (disk_make_folder(hidden_name(hidden, folder)))
        folder->disk_lock = disk_lock_as_owner(disk_join(path, hidden, "lock"));
    if (folder->disk_lock < 0 || !disk_rename(hidden, folder->disk)) {
        error_from_errno(error, "cannot write in %s", spool);
        folder_release(folder);
        folder_remove(hidden, NULL);
        return false;
    }
    create_memory(folder);
    return true;
}

typedef struct {
    const char *path, *name;
    uint32_t first, last;
    uint64_t bytes;
} NumberedFiles;

static void count_file(void *context, const char *name) {
    NumberedFiles *files = context;
    size_t length = strlen(files->name);
    uint64_t number;
    if (strncmp(name, files->name, length) != 0 || name[length] != '-') return;
    if (!number_parse_uint(name + length + 1, &number) || number > INT32_MAX) return;
    if (!files->last || number < files->first) files->first = (uint32_t)number;
    if (number > files->last) files->last = (uint32_t)number;
    char path[DISK_PATH_SIZE];
    files->bytes += disk_status(disk_join(path, files->path, name)).size;
}

uint64_t folder_survey(const char *path, const char *name, uint32_t *first, uint32_t *last) {
    NumberedFiles files = {path, name, *first, *last, 0};
    if (*path && !disk_each(path, count_file, &files)) return UINT64_MAX;
    *first = files.first;
    *last = files.last;
    return files.bytes;
}

static bool claim_lock(const Folder *folder, const char *in, int *lock, Error *error) {
    char path[DISK_PATH_SIZE];
    *lock = disk_lock_as_reader(disk_join(path, in, "lock"));
    if (*lock >= 0) return true;
    if (errno == EAGAIN)
        return error_set(error, ERROR_CONFLICT, "session %s is in use", folder->id);
    if (errno == ENOENT) return error_set(error, ERROR_NOT_FOUND, "%s is missing", path);
    return error_from_errno(error, "cannot read %s", path);
}

static bool claim_memory(Folder *folder, Error *error) {
    char path[DISK_PATH_SIZE];
    if (!name_memory(folder, false)) return true;
    if (!disk_status(disk_join(path, folder->memory, "lock")).exists) {
        folder->memory[0] = '\0';
        return true;
    }
    disk_join(path, folder->memory, "home");
    folder->is_copy = disk_status(path).exists && !disk_same(path, folder->disk);
    return claim_lock(folder, folder->memory, &folder->memory_lock, error);
}

static bool survey_streams(Folder *folder, Error *error) {
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++) {
        StreamFiles *files = &folder->streams[stream];
        const char *name = stream_names[stream];
        if (folder_survey(folder->disk, name, &files->first, &files->last) == UINT64_MAX ||
            folder_survey(folder->memory, name, &files->first, &files->last) == UINT64_MAX)
            return error_from_errno(error, "cannot read %s", folder->disk);
        if (files->last > files->first + MAX_SEGMENTS)
            return error_set(error, ERROR_LIMIT, "%s has files numbered more than %d apart",
                             folder->disk, MAX_SEGMENTS);
    }
    return true;
}

bool folder_claim(Folder *folder, const char *spool, const char *id, Error *error) {
    if (name_folder(folder, spool, id, error) &&
        claim_lock(folder, folder->disk, &folder->disk_lock, error) &&
        claim_memory(folder, error) && survey_streams(folder, error))
        return true;
    folder_release(folder);
    return false;
}

void folder_release(Folder *folder) {
    disk_close(folder->disk_lock);
    disk_close(folder->memory_lock);
    folder->disk_lock = folder->memory_lock = -1;
}

bool folder_add_flag(const Folder *folder, const char *prefix, uint64_t hash) {
    char path[DISK_PATH_SIZE], digits[HASH_TEXT_SIZE];
    snprintf(path, sizeof path, "%s/%s%s", folder->disk, prefix, hash_format(hash, digits));
    return disk_write(path, true, 0, NULL, 0);
}

static void remove_mapped(void *context, const char *name) {
    char path[DISK_PATH_SIZE];
    if (!strncmp(name, "ring-", 5) || !strncmp(name, "sites-", 6) || !strncmp(name, "log-", 4) ||
        !strncmp(name, "board-", 6))
        disk_remove(disk_join(path, context, name));
}

void folder_forget_mapped(const Folder *folder) {
    if (!*folder->memory || folder->is_copy) return;
    uint32_t first = 0, last = 0;
    uint64_t spilled = 0;
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        spilled |= folder_survey(folder->memory, stream_names[stream], &first, &last);
    if (spilled)
        disk_each(folder->memory, remove_mapped, (void *)folder->memory);
    else
        folder_remove(folder->memory, NULL);
}

void folder_destroy(const Folder *folder) {
    char hidden[DISK_PATH_SIZE];
    if (!disk_rename(folder->disk, hidden_name(hidden, folder))) return;
    if (*folder->memory && !folder->is_copy) folder_remove(folder->memory, NULL);
    folder_remove(hidden, NULL);
}

static void remove_if_left(const char *folder) {
    char path[DISK_PATH_SIZE];
    if (disk_status(folder).changed / 1000 + LEFTOVER_SECONDS > time(NULL)) return;
    int lock = disk_lock_as_reader(disk_join(path, folder, "lock"));
    if (lock >= 0 || errno == ENOENT) folder_remove(folder, NULL);
    disk_close(lock);
}

static void sweep_hidden(void *spool, const char *name) {
    char path[DISK_PATH_SIZE];
    if (name[0] == '.' && is_id(name + 1)) remove_if_left(disk_join(path, spool, name));
}

static void sweep_homeless(void *root, const char *name) {
    char folder[DISK_PATH_SIZE], home[DISK_PATH_SIZE];
    if (!is_id(name)) return;
    disk_join(home, disk_join(folder, root, name), "home");
    if (!disk_status(home).exists) remove_if_left(folder);
}

void folder_sweep(const char *spool) {
    char root[DISK_NAME_SIZE];
    disk_each(spool, sweep_hidden, (void *)spool);
    if (disk_memory_root(root, false)) disk_each(root, sweep_homeless, root);
}

typedef struct {
    int64_t made;
    char id[SPOOL_ID_SIZE];
} Listed;

typedef struct {
    const char *spool;
    Text found;
} SessionListing;

static void list_session(void *context, const char *name) {
    SessionListing *listing = context;
    char folder[DISK_PATH_SIZE], lock[DISK_PATH_SIZE];
    if (!is_id(name)) return;
    disk_join(lock, disk_join(folder, listing->spool, name), "lock");
    Listed listed = {.made = disk_status(lock).changed};
    memcpy(listed.id, name, SPOOL_ID_SIZE);
    text_add_bytes(&listing->found, &listed, sizeof listed);
}

static int compare_age(const void *a, const void *b) {
    const Listed *first = a, *second = b;
    return (first->made > second->made) - (first->made < second->made);
}

bool spool_list(const char *spool, Text *ids, Error *error) {
    SessionListing listing = {.spool = spool};
    if (!disk_each(spool, list_session, &listing))
        return errno == ENOENT ? error_set(error, ERROR_NOT_FOUND, "there is no folder %s", spool)
                               : error_from_errno(error, "cannot read %s", spool);
    Listed *sessions = (Listed *)listing.found.data;
    size_t count = listing.found.length / sizeof *sessions;
    if (count) qsort(sessions, count, sizeof *sessions, compare_age);
    for (size_t i = 0; i < count; i++) text_add_bytes(ids, sessions[i].id, SPOOL_ID_SIZE);
    bool failed = listing.found.failed || ids->failed;
    text_free(&listing.found);
    return !failed || error_no_memory(error);
}

SpoolCensus spool_census(const char *spool) {
    SpoolCensus census = {0};
    Text ids = {0};
    spool_list(spool, &ids, NULL);
    for (size_t at = 0; at < ids.length; at += SPOOL_ID_SIZE) {
        Folder folder;
        Error error = {0};
        census.over += folder_claim(&folder, spool, ids.data + at, &error);
        census.running += error.kind == ERROR_CONFLICT;
        folder_release(&folder);
    }
    text_free(&ids);
    return census;
}
