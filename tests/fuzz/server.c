/* The server's end of the wire. The pieces are one connection's messages. Whatever is stored must
 * then be readable through the API, and sending it all again must add no hit. */
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "schemas/block.h"
#include "server/ingest/ingest.h"
#include "server/routes/routes.h"
#include "tests/fuzz/support/fuzz.h"

/* An input tries one route in this many, since they cost far more than storing it. */
enum { ROUTE_STRIDE = 6 };

typedef struct {
    Sink sink;
    Text text;
} Collected;

static Ingest ingest = {.server = "fuzz"};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return pieces_mutate(data, size, room, seed);
}

static bool collect(Sink *sink, const char *bytes, size_t length, Error *error) {
    (void)error;
    text_add_bytes(&((Collected *)sink)->text, bytes, length);
    return true;
}

static const char *get(Arena *arena, const char *path, const cJSON *query) {
    Collected got = {.sink.write = collect};
    Request request = {"GET",
                       path,
                       query,
                       .role = ROLE_VIEW,
                       .store = ingest.store,
                       .arena = arena,
                       .sink = &got.sink};
    cJSON *answer = NULL;
    Error error;
    if (!api_call(&request, &answer, &error)) EXPECT(error.kind != ERROR_SYSTEM, error.message);
    if (answer) {
        json_print(&got.text, answer);
        expect_json(text_string(&got.text), got.text.length);
    }
    const char *text = arena_strdup(arena, text_string(&got.text));
    cJSON_Delete(answer);
    text_free(&got.text);
    return text;
}

/* Asks about the session, and about the first site that it names. */
static cJSON *make_query(Arena *arena, Pieces pieces) {
    static const char usual[] =
        "{\"value\":\"amount\",\"x\":\"amount\",\"y\":\"result\",\"round\":\"1\",\"by\":\"label\","
        "\"a\":\"0\",\"b\":\"1\",\"param\":\"damage\",\"outcome\":\"metric.hull\"}";
    static const char *const members[][2] = {{"session", "\"session\":\""}, {"site", "\"key\":\""}};
    cJSON *query = arena_defer(arena, json_release, json_parse(usual, strlen(usual), NULL));
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *at = NULL;
        for (size_t j = 0; !at && j < pieces.count; j++)
            at = strstr(pieces.items[j].bytes, members[i][1]);
        at = at ? at + strlen(members[i][1]) : "";
        json_put(query, members[i][0], json_string(arena_copy(arena, at, strcspn(at, "\""))));
    }
    return query;
}

/* Gives how many messages were stored. */
static size_t deliver(Arena *arena, Pieces pieces) {
    Message *messages = arena_alloc(arena, pieces.count, sizeof *messages);
    for (size_t i = 0; i < pieces.count; i++) {
        Piece piece = pieces.items[i];
        messages[i] = (Message){{piece.bytes, piece.length}, block_is(piece.bytes, piece.length)};
    }
    Error error = {0};
    cJSON *replies = arena_defer(arena, json_release, cJSON_CreateArray());
    size_t stored =
        ingest_messages(&ingest, &(Reporter){0}, messages, pieces.count, replies, &error);
    /* An agent answers such an error by trying again, for ever. */
    if (stored < pieces.count)
        EXPECT(error.kind != ERROR_NONE && error.kind != ERROR_SYSTEM, error.message);
    return stored;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    if (!ingest.store)
        ingest.store =
            store_open(arena_printf(&arena, "%s/db", fuzz_folder()), STORE_CREATE, &error);
    EXPECT(ingest.store, error.message);

    Pieces pieces = pieces_split(&arena, data, size);
    store_begin(ingest.store, STORE_WRITE);
    pieces.count = deliver(&arena, pieces);
    const cJSON *query = make_query(&arena, pieces);
    uint64_t turn = hash_bytes(HASH_START, data, size) >> 8;
    for (const Route *const *area = api_areas; *area; area++)
        for (const Route *route = *area; route->path; route++)
            if (!strcmp(route->method, "GET") && turn++ % ROUTE_STRIDE == 0)
                get(&arena, route->path, query);

    if (pieces.count && turn % ROUTE_STRIDE == 0) {
        const char *hits = get(&arena, "/api/export/hits", NULL);
        deliver(&arena, pieces);
        EXPECT(!strcmp(hits, get(&arena, "/api/export/hits", NULL)), hits);
    }
    store_end(ingest.store, false, NULL);
    balance_cache_clear(&ingest.balances);
    arena_free(&arena);
    return 0;
}
