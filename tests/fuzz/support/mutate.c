/* Changing bytes at random seldom leaves JSON that parses, or a block that unpacks. So most changes
 * are made inside those forms. */
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "schemas/block_format.h"
#include "tests/fuzz/support/fuzz.h"

enum { GROWTH = 256 };

typedef LIST(cJSON *) Nodes;

static unsigned state;

static size_t below(size_t limit) { return (size_t)rand_r(&state) % limit; }

static Piece mutate_bytes(Arena *arena, Piece piece) {
    char *bytes =
        memcpy(arena_alloc(arena, piece.length + GROWTH + 1, 1), piece.bytes, piece.length);
    size_t length = LLVMFuzzerMutate((uint8_t *)bytes, piece.length, piece.length + GROWTH);
    bytes[length] = '\0';
    return (Piece){bytes, length};
}

static Piece mutate_block(Arena *arena, Piece block) {
    enum { HEADER = sizeof(StoredHeader), MOST = 1 << 16 };
    Piece columns = {arena_alloc(arena, MOST, 1), 0};
    columns.length =
        ZSTD_decompress(columns.bytes, MOST, block.bytes + HEADER, block.length - HEADER);
    if (ZSTD_isError(columns.length)) return mutate_bytes(arena, block);
    columns = mutate_bytes(arena, columns);
    size_t room = ZSTD_compressBound(columns.length);
    char *bytes = memcpy(arena_alloc(arena, HEADER + room, 1), block.bytes, HEADER);
    return (Piece){bytes,
                   HEADER + ZSTD_compress(bytes + HEADER, room, columns.bytes, columns.length, 1)};
}

static void list_parents(Arena *arena, cJSON *json, Nodes *out) {
    for (cJSON *child = json->child; child; child = child->next) {
        LIST_PUSH(arena, out, json);
        list_parents(arena, child, out);
    }
}

static cJSON *any_child(const cJSON *parent) {
    return cJSON_GetArrayItem(parent, (int)below((size_t)cJSON_GetArraySize(parent)));
}

static cJSON *odd_value(void) {
    static const char *const values[] = {"0",
                                         "1",
                                         "2",
                                         "-1",
                                         "0.5",
                                         "65536",
                                         "4294967296",
                                         "9007199254740991",
                                         "[]",
                                         "{}",
                                         "null",
                                         "true",
                                         "false",
                                         "1e308",
                                         "-1e308",
                                         "9223372036854775807",
                                         "\"\"",
                                         "\"NaN\"",
                                         "\"Infinity\"",
                                         "1e-320",
                                         "18446744073709551615",
                                         "-9223372036854775808"};
    return cJSON_CreateRaw(values[below(COUNT_OF(values))]);
}

static char *mutate_string(Arena *arena, char *string) {
    return mutate_bytes(arena, (Piece){string, strlen(string)}).bytes;
}

static Piece mutate_json(Arena *arena, cJSON *json) {
    Nodes parents = {0};
    list_parents(arena, json, &parents);
    cJSON *parent = parents.items[below(parents.count)], *old = any_child(parent), *made = NULL;
    const char *name = old->string ? arena_strdup(arena, old->string) : "";
    switch (below(8)) {
    case 0: break;
    case 1: made = cJSON_Duplicate(any_child(parents.items[below(parents.count)]), true); break;
    case 2: name = mutate_string(arena, (char *)name); /* fall through */
    case 3: made = cJSON_Duplicate(old, true), old = NULL; break;
    case 4:
        if (cJSON_IsString(old)) made = json_string(mutate_string(arena, old->valuestring));
        break;
    default: made = odd_value();
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
    if (made) cJSON_AddItemToObject(parent, name, made);

    Text text = {0};
    json_print(&text, json);
    Piece piece = {arena_copy(arena, text_string(&text), text.length), text.length};
    text_free(&text);
    return piece;
}

static Piece mutate_piece(Arena *arena, Piece piece) {
    if (!below(4)) return mutate_bytes(arena, piece);
    if (piece.length > sizeof(StoredHeader) && block_is(piece.bytes, piece.length))
        return mutate_block(arena, piece);
    cJSON *json = arena_defer(arena, json_release, json_parse(piece.bytes, piece.length, NULL));
    return json && json->child ? mutate_json(arena, json) : mutate_bytes(arena, piece);
}

size_t pieces_mutate(uint8_t *data, size_t size, size_t room, unsigned seed) {
    state = seed;
    Arena arena = {0};
    Pieces pieces = pieces_split(&arena, data, size);
    Piece *chosen = &pieces.items[below(pieces.count)], other = pieces.items[below(pieces.count)];
    switch (below(16)) {
    case 0: *chosen = other; break;
    case 1: LIST_PUSH(&arena, &pieces, mutate_piece(&arena, other)); break;
    default: *chosen = mutate_piece(&arena, *chosen);
    }

    Text joined = {0};
    for (size_t i = 0; i < pieces.count; i++) {
        if (i) text_add(&joined, PIECE_BREAK);
        text_add_bytes(&joined, pieces.items[i].bytes, pieces.items[i].length);
    }
    size = joined.length < room ? joined.length : room;
    memcpy(data, text_string(&joined), size);
    text_free(&joined);
    arena_free(&arena);
    return size;
}
