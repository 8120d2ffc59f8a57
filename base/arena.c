#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is a chunk of its own, so that an overrun shows. */
#ifdef __SANITIZE_ADDRESS__
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 32 * 1024 };
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaChunk;

typedef struct ArenaCleanup {
    struct ArenaCleanup *previous;
    void (*release)(void *);
    void *object;
} ArenaCleanup;

static _Noreturn void out_of_memory(void) {
    fputs("gamespect: out of memory\n", stderr);
    abort();
}

static ArenaChunk *add_chunk(Arena *arena, size_t wanted) {
    size_t size = wanted > CHUNK_SIZE ? wanted : CHUNK_SIZE;
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) out_of_memory();
    chunk->size = size;
    chunk->previous = arena->chunk;
    return arena->chunk = chunk;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t wanted;
    if (__builtin_mul_overflow(count, size, &wanted) || wanted > (size_t)-1 / 2) out_of_memory();

    ArenaChunk *chunk = arena->chunk;
    size_t start = chunk ? (chunk->used + alignof(max_align_t) - 1) & -alignof(max_align_t) : 0;
    if (!chunk || start + wanted > chunk->size) {
        chunk = add_chunk(arena, wanted);
        start = 0;
    }
    chunk->used = start + wanted;
    return chunk->bytes + start;
}

char *arena_strdup(Arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string));
}

char *arena_copy(Arena *arena, const void *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length) memcpy(copy, bytes, length);
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    char *string;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    if (length < 0) out_of_memory();
    char *copy = arena_copy(arena, string, (size_t)length);
    free(string);
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) return items;
    *capacity = count < 4 ? 8 : 2 * count;
    void *grown = arena_alloc(arena, *capacity, size);
    if (items) memcpy(grown, items, count * size);
    return grown;
}

void *arena_defer(Arena *arena, void (*release)(void *), void *object) {
    ArenaCleanup *cleanup = ARENA_NEW(arena, ArenaCleanup);
    *cleanup = (ArenaCleanup){arena->cleanups, release, object};
    arena->cleanups = cleanup;
    return object;
}

void arena_free(Arena *arena) {
    for (ArenaCleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->previous)
        if (cleanup->object) cleanup->release(cleanup->object);
    for (ArenaChunk *chunk = arena->chunk, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}

static void release_text(void *text) { text_free(text); }

Text *arena_text(Arena *arena) { return arena_defer(arena, release_text, ARENA_NEW(arena, Text)); }

bool strings_have(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0) return true;
    return false;
}

void strings_append(Arena *arena, Strings *strings, Strings more) {
    for (size_t i = 0; i < more.count; i++) LIST_PUSH(arena, strings, more.items[i]);
}

void strings_include(Arena *arena, Strings *strings, const char *string) {
    if (!strings_have(strings, string)) LIST_PUSH(arena, strings, string);
}
