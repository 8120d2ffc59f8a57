/* Linked into a game, this fails a call that the agent, or a library for it, makes for memory, a
 * file, a thread or a write. FAIL_IN names a thread, and FAIL_AT counts that thread's calls from 1.
 * With FAIL_ON, every later call fails too, on any thread. It says so by making the folder
 * `failed`, since the agent's threads have no standard output. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <gamespect_abi.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);

static long calls;
static _Atomic int failing;

static int fails(int cause) {
    const char *at = gs_thread.inside ? getenv("FAIL_AT") : NULL;
    if (!at) return 0;
    if (!failing) {
        char thread[16];
        prctl(PR_GET_NAME, thread);
        if (strcmp(thread, getenv("FAIL_IN")) != 0 || ++calls != atol(at)) return 0;
        syscall(SYS_mkdirat, AT_FDCWD, "failed", 0700);
        failing = getenv("FAIL_ON") != NULL;
    }
    errno = cause;
    return 1;
}

#define UNLESS(cause, ...) (fails(cause) ? -1 : syscall(__VA_ARGS__))

void *malloc(size_t size) { return fails(ENOMEM) ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) {
    return fails(ENOMEM) ? NULL : __libc_calloc(count, size);
}
void *realloc(void *old, size_t size) {
    return size && fails(ENOMEM) ? NULL : __libc_realloc(old, size);
}

void *mmap(void *at, size_t size, int access, int flags, int file, off_t offset) {
    return (void *)UNLESS(ENOMEM, SYS_mmap, at, size, access, flags, file, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *with) {
    __typeof__(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
    return fails(EAGAIN) ? EAGAIN : real(thread, how, run, with);
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int mode = flags & O_CREAT ? va_arg(more, int) : 0;
    va_end(more);
    return UNLESS(EMFILE, SYS_openat, AT_FDCWD, path, flags, mode);
}

int socket(int family, int type, int protocol) {
    return UNLESS(EMFILE, SYS_socket, family, type, protocol);
}

int mkdir(const char *path, mode_t mode) {
    return UNLESS(ENOSPC, SYS_mkdirat, AT_FDCWD, path, mode);
}

int rename(const char *from, const char *to) {
    return UNLESS(ENOSPC, SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int symlink(const char *target, const char *path) {
    return UNLESS(ENOSPC, SYS_symlinkat, target, AT_FDCWD, path);
}

ssize_t write(int file, const void *bytes, size_t length) {
    return UNLESS(ENOSPC, SYS_write, file, bytes, length);
}

/* A disk that fills up takes part of the write. */
ssize_t pwrite(int file, const void *bytes, size_t length, off_t offset) {
    if (!fails(ENOSPC)) return syscall(SYS_pwrite64, file, bytes, length, offset);
    if (length > sizeof(gs_uint)) syscall(SYS_pwrite64, file, bytes, length / 2, offset);
    return -1;
}

ssize_t send(int socket, const void *bytes, size_t length, int flags) {
    return UNLESS(ENOBUFS, SYS_sendto, socket, bytes, length, flags, NULL, 0);
}

int posix_fallocate(int file, off_t offset, off_t length) {
    return UNLESS(ENOSPC, SYS_fallocate, file, 0, offset, length) ? ENOSPC : 0;
}
