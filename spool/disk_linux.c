/* The spool on Linux. */
#include "spool/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

static int open_high(const char *path, int flags) {
    int file = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0600);
    if (file < 0 || file > STDERR_FILENO) return file;
    int high = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    disk_close(file);
    return high;
}

int disk_open(const char *path) { return open_high(path, O_RDONLY | O_NOFOLLOW); }

void disk_close(int file) {
    int cause = errno;
    if (file >= 0) close(file);
    errno = cause;
}

char *disk_name(char out[DISK_PATH_SIZE], const char *folder, const char *name, uint32_t number) {
    snprintf(out, DISK_PATH_SIZE, "%s/%s-%u", folder, name, number);
    return out;
}

char *disk_join(char out[DISK_PATH_SIZE], const char *folder, const char *name) {
    snprintf(out, DISK_PATH_SIZE, "%s/%s", folder, name);
    return out;
}

DiskStatus disk_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (DiskStatus){0};
    int64_t changed = status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000;
    return (DiskStatus){true, (uint64_t)status.st_size, changed};
}

bool disk_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool disk_allows(size_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

bool disk_each(const char *folder, void (*visit)(void *context, const char *name), void *context) {
    int file = open_high(folder, O_RDONLY | O_DIRECTORY);
    DIR *entries = file < 0 ? NULL : fdopendir(file);
    if (!entries) {
        disk_close(file);
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(entries));) visit(context, entry->d_name);
    closedir(entries);
    return true;
}

bool disk_make_folder(const char *path) { return mkdir(path, 0700) == 0; }

bool disk_memory_root(char out[DISK_NAME_SIZE], bool make) {
    snprintf(out, DISK_NAME_SIZE, "/dev/shm/gamespect-%u", (unsigned)geteuid());
    if (make) disk_make_folder(out);
    struct stat status;
    return lstat(out, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

bool disk_link(const char *target, const char *path) { return symlink(target, path) == 0; }
bool disk_rename(const char *from, const char *to) { return rename(from, to) == 0; }
void disk_remove(const char *path) { unlink(path); }

int64_t disk_read(int file, uint64_t offset, void *out, size_t length) {
    return TEMP_FAILURE_RETRY(pread(file, out, length, (off_t)offset));
}

bool disk_write(const char *path, bool create, uint64_t offset, const void *bytes, size_t length) {
    int file = open_high(path, O_WRONLY | O_NOFOLLOW | (create ? O_CREAT | O_EXCL : 0));
    if (file < 0) return false;
    size_t done = 0;
    for (ssize_t count = 1; done < length && count > 0;) {
        const char *rest = (const char *)bytes + done;
        count = TEMP_FAILURE_RETRY(pwrite(file, rest, length - done, (off_t)(offset + done)));
        if (count > 0) done += (size_t)count;
    }
    disk_close(file);
    return done == length;
}

static int lock(int file, short type) {
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
    if (file < 0 || fcntl(file, F_OFD_SETLK, &whole) == 0) return file;
    disk_close(file);
    return -1;
}

int disk_lock_as_owner(const char *path) {
    return lock(open_high(path, O_RDWR | O_CREAT | O_NOFOLLOW), F_WRLCK);
}

int disk_lock_as_reader(const char *path) {
    int file = open_high(path, O_RDWR | O_NOFOLLOW);
    if (file >= 0) return lock(file, F_WRLCK);
    /* A spool may be imported from a medium that cannot be written. */
    return lock(disk_open(path), F_RDLCK);
}

static void *map(int file, size_t size, int flags) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static bool is_still(int file, const char *path) {
    struct stat named, held;
    return stat(path, &named) == 0 && fstat(file, &held) == 0 && named.st_dev == held.st_dev &&
           named.st_ino == held.st_ino;
}

/* This runs on a game's thread. Another may close the descriptor at any moment, and open a file of
 * its own under that number, so each step first checks that it has not. Returns whether it held. */
static bool map_file(const char *path, int flags, size_t size, void **out) {
    int file = open_high(path, O_RDWR | flags);
    if (file < 0) return true;
    bool is_allowed = disk_allows(size);
    if (!is_still(file, path)) return false;
    /* A file that was only sized would kill the game with SIGBUS once tmpfs filled up. */
    bool reserved = is_allowed && posix_fallocate(file, 0, (off_t)size) == 0;
    void *memory = reserved ? map(file, size, MAP_SHARED) : NULL;
    if (!is_still(file, path)) {
        disk_unmap(memory, size);
        return false;
    }
    disk_close(file);
    if (!(*out = memory)) (void)!truncate(path, 0);
    return true;
}

void *disk_map_new(const char *folder, const char *name, uint32_t number, size_t size) {
    enum { ATTEMPTS = 3 };
    char path[DISK_PATH_SIZE];
    disk_name(path, folder, name, number);
    void *memory = NULL;
    for (int i = 0; *folder && i < ATTEMPTS; i++)
        if (map_file(path, i ? O_NOFOLLOW : O_CREAT | O_EXCL, size, &memory)) break;
    return memory ? memory : map(-1, size, MAP_PRIVATE | MAP_ANONYMOUS);
}

void *disk_map_copy(const char *folder, const char *name, uint32_t number, size_t *size) {
    char path[DISK_PATH_SIZE];
    *size = disk_status(disk_name(path, folder, name, number)).size;
    int file = disk_open(path);
    void *memory = file < 0 ? NULL : map(file, *size, MAP_PRIVATE);
    disk_close(file);
    return memory;
}

void disk_unmap(void *memory, size_t size) {
    if (memory) munmap(memory, size);
}

static int64_t read_ms(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static uint64_t read_id(const char *path) {
    char id[64];
    int file = disk_open(path);
    int64_t length = file < 0 ? 0 : disk_read(file, 0, id, sizeof id);
    disk_close(file);
    return length > 0 ? hash_bytes(HASH_START, id, (size_t)length) : 0;
}

ClockReading disk_read_clocks(void) {
    return (ClockReading){read_id("/etc/machine-id"), read_id("/proc/sys/kernel/random/boot_id"),
                          read_ms(CLOCK_BOOTTIME), read_ms(CLOCK_REALTIME)};
}
