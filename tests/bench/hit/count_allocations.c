/* Preloaded, it says at exit how often the game's own threads have asked for memory. */
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

void *__libc_malloc(size_t size), *__libc_realloc(void *old, size_t size);

static long count;

static void note(void) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    if (strncmp(name, "gs", 2) != 0 && strncmp(name, "gamespect", 9) != 0) count++;
}

void *malloc(size_t size) { return note(), __libc_malloc(size); }
void *realloc(void *old, size_t size) { return note(), __libc_realloc(old, size); }

__attribute__((destructor)) static void tell(void) { fprintf(stderr, "allocations %ld\n", count); }
