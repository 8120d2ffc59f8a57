/* Memory that is freed all at once: a run of the weaver, a command, a request.
 *
 * An arena ends the process when memory runs out, so its callers need no checks. For that reason
 * the agent, and the parts of base/ and schemas/ that it links, never use one. */
#pragma once

#include <stddef.h>

#include "base/text.h"

/* A zeroed Arena is empty and ready. */
typedef struct {
    struct ArenaChunk *chunk;
    struct ArenaCleanup *cleanups;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))

char *arena_strdup(Arena *arena, const char *string);
/* Copies exactly `length` bytes, and adds a NUL. */
char *arena_copy(Arena *arena, const void *bytes, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Has `release(object)` called when the arena is freed, latest first. Returns the object. */
void *arena_defer(Arena *arena, void (*release)(void *), void *object);
/* An empty Text that the arena frees. */
Text *arena_text(Arena *arena);
void arena_free(Arena *arena);

/* A growing array in an arena. A zeroed one is empty. Pushing may move the items. */
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none. */                  \
        size_t count, capacity;                                                                    \
    }
#define LIST_PUSH(arena, list, ...)                                                                \
    ((list)->items = arena_grow(arena, (list)->items, (list)->count, &(list)->capacity,            \
                                sizeof *(list)->items),                                            \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)
/* Just past the last item. C lets nothing be added to an empty list's NULL, not even 0. */
#define LIST_END(list) ((list)->count ? (list)->items + (list)->count : (list)->items)
#define LIST_SORT(list, order)                                                                     \
    ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, order) : (void)0)
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef LIST(const char *) Strings;

bool strings_have(const Strings *strings, const char *string);
void strings_append(Arena *arena, Strings *strings, Strings more);
/* Adds a string unless it is there. */
void strings_include(Arena *arena, Strings *strings, const char *string);

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
