/* Linked into a game, this fails the Nth allocation, mapping or write made by the agent or by a
 * library for it. N is FAIL_AT. It says so on standard output. */
#define _GNU_SOURCE
#include <errno.h>
#include <gamespect_abi.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);

static long calls;

static int fails(int cause) {
    const char *at = gs_thread.inside ? getenv("FAIL_AT") : NULL;
    if (!at || __atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) != atol(at)) return 0;
    (void)!write(STDOUT_FILENO, "failed\n", 7);
    errno = cause;
    return 1;
}

void *malloc(size_t size) { return fails(ENOMEM) ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) {
    return fails(ENOMEM) ? NULL : __libc_calloc(count, size);
}
void *realloc(void *old, size_t size) { return fails(ENOMEM) ? NULL : __libc_realloc(old, size); }

void *mmap(void *at, size_t size, int access, int flags, int file, off_t offset) {
    if (fails(ENOMEM)) return MAP_FAILED;
    return (void *)syscall(SYS_mmap, at, size, access, flags, file, offset);
}

ssize_t pwrite(int file, const void *bytes, size_t length, off_t offset) {
    return fails(ENOSPC) ? -1 : syscall(SYS_pwrite64, file, bytes, length, offset);
}

int posix_fallocate(int file, off_t offset, off_t length) {
    return fails(ENOSPC) || syscall(SYS_fallocate, file, 0, offset, length) ? ENOSPC : 0;
}
