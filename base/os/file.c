#include "base/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int file, const char *path, size_t limit, Text *out, Error *error) {
    enum { STEP = 16 * 1024 };
    for (size_t total = 0; total <= limit;) {
        char *room = text_reserve(out, STEP);
        if (!room) return error_no_memory(error);
        ssize_t count = TEMP_FAILURE_RETRY(read(file, room, STEP));
        if (count < 0) return error_from_errno(error, "cannot read %s", path);
        if (count == 0) return true;
        text_commit(out, (size_t)count);
        total += (size_t)count;
    }
    return error_set(error, ERROR_LIMIT, "%s is larger than the limit of %zu bytes", path, limit);
}

bool file_read(const char *path, size_t limit, Text *out, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return error_from_errno(error, "cannot read %s", path);
    bool ok = read_all(file, path, limit, out, error);
    close(file);
    return ok;
}

static bool write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = TEMP_FAILURE_RETRY(write(file, bytes, length));
        if (count < 0) return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    /* The thread's id keeps writers apart. mkstemp would ignore the user's umask. */
    char draft[PATH_MAX + 16];
    snprintf(draft, sizeof draft, "%s.%d~", path, (int)gettid());
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) return error_from_errno(error, "cannot write %s", path);

    struct stat old;
    bool ok = stat(path, &old) != 0 || fchmod(file, old.st_mode & 07777) == 0;
    ok = ok && write_all(file, bytes, length);
    ok = close(file) == 0 && ok && rename(draft, path) == 0;
    if (ok) return true;
    error_from_errno(error, "cannot write %s", path);
    unlink(draft);
    return false;
}

bool folder_make(const char *path, Error *error) {
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial) return error_set(error, ERROR_LIMIT, "%s is too long", path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/') continue;
        memcpy(partial, path, end);
        partial[end] = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            return error_from_errno(error, "cannot make the folder %s", partial);
    }
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return true;
    return error_set(error, ERROR_INVALID, "%s is not a folder", path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

bool folder_remove(const char *path, Error *error) {
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT) return true;
    return error_from_errno(error, "cannot remove %s", path);
}
