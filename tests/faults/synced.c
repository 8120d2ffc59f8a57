/* Preloaded into a server, this keeps a twin of the database and of its log, named FILE.synced. A
 * write reaches the twin only when the file is synced, so the twins are what a power cut leaves. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The part of a file that has been written since it was last synced. */
typedef struct {
    const char *name;
    off_t begin, end;
} Unsynced;

static Unsynced files[] = {{.name = "/gamespect.db"}, {.name = "/gamespect.db-wal"}};
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static Unsynced *find(int file, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    const char *name = strrchr(path, '/');
    for (size_t i = 0; name && i < sizeof files / sizeof *files; i++)
        if (strcmp(name, files[i].name) == 0) return &files[i];
    return NULL;
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t at) {
    char path[PATH_MAX];
    Unsynced *unsynced = find(file, path);
    pthread_mutex_lock(&lock);
    if (unsynced) {
        if (!unsynced->end || at < unsynced->begin) unsynced->begin = at;
        if (at + (off_t)length > unsynced->end) unsynced->end = at + (off_t)length;
    }
    ssize_t written = syscall(SYS_pwrite64, file, bytes, length, at);
    pthread_mutex_unlock(&lock);
    return written;
}

/* The real disk is spared, since nothing here loses power. */
int fsync(int file) {
    char path[PATH_MAX], twin_path[PATH_MAX + 8];
    Unsynced *unsynced = find(file, path);
    if (!unsynced) return 0;
    snprintf(twin_path, sizeof twin_path, "%s.synced", path);
    pthread_mutex_lock(&lock);
    int twin = open(twin_path, O_WRONLY | O_CREAT, 0600);
    struct stat status;
    if (fstat(file, &status) != 0) abort();
    off64_t from = unsynced->begin, to = from;
    off64_t end = unsynced->end < status.st_size ? unsynced->end : status.st_size;
    while (from < end)
        if (copy_file_range(file, &from, twin, &to, (size_t)(end - from), 0) <= 0) abort();
    if (ftruncate(twin, status.st_size) != 0) abort();
    close(twin);
    unsynced->begin = unsynced->end = 0;
    pthread_mutex_unlock(&lock);
    return 0;
}

int fdatasync(int file) { return fsync(file); }
