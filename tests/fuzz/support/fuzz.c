#include "tests/fuzz/support/fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"

static char folder[PATH_MAX];

Pieces pieces_split(Arena *arena, const uint8_t *data, size_t size) {
    Pieces pieces = {0};
    for (const uint8_t *end = data + size, *next; data; data = next) {
        next = memmem(data, (size_t)(end - data), PIECE_BREAK, strlen(PIECE_BREAK));
        size_t length = (size_t)((next ? next : end) - data);
        char *bytes = arena_defer(arena, free, calloc(1, length + 1));
        LIST_PUSH(arena, &pieces, (Piece){memcpy(bytes, data, length), length});
        if (next) next += strlen(PIECE_BREAK);
    }
    return pieces;
}

static void remove_folder(void) { folder_remove(folder, NULL); }

const char *fuzz_folder(void) {
    char name[] = "fuzzing-XXXXXX";
    EXPECT(mkdtemp(name) && realpath(name, folder), name);
    atexit(remove_folder);
    return folder;
}

void fuzz_fail(const char *condition, const char *detail) {
    fprintf(stderr, "expected %s: %.2000s\n", condition, detail);
    abort();
}

void expect_json(const char *bytes, size_t length) {
    Error error;
    cJSON *json = json_parse(bytes, length, &error);
    EXPECT(json, error.message);
    cJSON_Delete(json);
}
