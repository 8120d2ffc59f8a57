/* Takes a connection's messages in their order. */
#include <string.h>

#include "server/ingest/reading.h"

static bool in_turn(const Reporter *reporter, bool is_hello, Error *error) {
    return is_hello == !reporter->session.id ||
           error_set(error, ERROR_INVALID, "hello must be the first message, and be sent once");
}

/* A forgotten session is still acknowledged, so that its spool empties, and still gets values. */
static bool is_wanted(const Reporter *reporter, const char *type) {
    return reporter->session.id != SESSION_FORGOTTEN || strcmp(type, "sync") == 0;
}

static bool dispatch(Reading *reading) {
    const char *type = reading_text(reading, "type");
    return !reading->failed && in_turn(reading->reporter, !strcmp(type, "hello"), reading->error) &&
           (!is_wanted(reading->reporter, type) || reading_message(reading, type));
}

static bool take_json(Ingest *ingest, Reporter *reporter, Bytes bytes, cJSON *replies,
                      Error *error) {
    Arena arena = {0};
    cJSON *json = json_parse(bytes.data, bytes.length, error);
    bool ok = json && dispatch(&(Reading){ingest, reporter, json, replies, &arena, error, false});
    cJSON_Delete(json);
    arena_free(&arena);
    return ok;
}

/* Blocks go in together. When that fails they go in singly, to keep those before the bad one. */
static size_t take_blocks(Ingest *ingest, const Reporter *reporter, const Message *messages,
                          size_t count, Error *error) {
    if (!in_turn(reporter, false, error)) return 0;
    if (!is_wanted(reporter, "hits")) return count;
    Arena arena = {0};
    Bytes *blocks = arena_alloc(&arena, count, sizeof *blocks);
    for (size_t i = 0; i < count; i++) blocks[i] = messages[i].bytes;
    const Session *session = &reporter->session;
    size_t done = store_add_blocks(ingest->store, session, blocks, count, error) ? count : 0;
    while (done < count && store_add_blocks(ingest->store, session, &blocks[done], 1, error))
        done++;
    arena_free(&arena);
    return done;
}

size_t ingest_messages(Ingest *ingest, Reporter *reporter, const Message *messages, size_t count,
                       cJSON *replies, Error *error) {
    if (reporter->session.id > 0 && !store_check_session(ingest->store, &reporter->session, error))
        return 0;
    size_t done = 0, goal = 0;
    while (done == goal && done < count) {
        while (goal < count && messages[goal].binary) goal++;
        if (goal > done)
            done += take_blocks(ingest, reporter, messages + done, goal - done, error);
        else
            done += take_json(ingest, reporter, messages[goal++].bytes, replies, error);
    }
    return done;
}
