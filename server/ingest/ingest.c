#include "server/ingest/ingest.h"

#include <string.h>

#include "server/ingest/admission.h"
#include "server/ingest/join.h"
#include "server/ingest/reading.h"

static bool in_turn(const Reporter *reporter, bool is_hello, Error *error) {
    return is_hello == !reporter->session.id ||
           error_set(error, ERROR_INVALID, "hello must be the first message, and be sent once");
}

/* A forgotten session is still acknowledged, so that its spool empties, and still gets values.
 * A `state` may hand it to another player. */
static bool is_wanted(const Reporter *reporter, const char *type) {
    return reporter->session.id != SESSION_FORGOTTEN || strcmp(type, "sync") == 0 ||
           strcmp(type, "state") == 0;
}

static bool dispatch(Reading *reading) {
    const char *type = reading_text(reading, "type");
    return !reading->failed && in_turn(reading->reporter, !strcmp(type, "hello"), reading->error) &&
           (!is_wanted(reading->reporter, type) || reading_message(reading, type));
}

/* Whether it adds about its own size to the store. Hits and counts are measured there. */
static bool is_charged(const Reading *reading, const char *type) {
    if (strcmp(type, "manifest") == 0) return reading->added_part;
    return strcmp(type, "hits") != 0 && strcmp(type, "counts") != 0 && strcmp(type, "sync") != 0;
}

static bool take_json(Ingest *ingest, Reporter *reporter, Bytes bytes, cJSON *replies,
                      Error *error) {
    Arena arena = {0};
    cJSON *json = json_parse(bytes.data, bytes.length, error);
    Reading reading = {ingest, reporter, ingest->store, &reporter->session,
                       json,   replies,  &arena,        .error = error};
    bool ok = json && dispatch(&reading);
    if (ok && is_charged(&reading, json_get_string(json, "type", "")))
        reporter->uncharged += (int64_t)bytes.length;
    cJSON_Delete(json);
    arena_free(&arena);
    return ok;
}

static bool take_one(Ingest *ingest, Reporter *reporter, const Message *message, cJSON *replies,
                     Error *error) {
    if (!message->binary) return take_json(ingest, reporter, message->bytes, replies, error);
    return in_turn(reporter, false, error) &&
           (!is_wanted(reporter, "hits") ||
            store_add_blocks(ingest->store, &reporter->session, &message->bytes, 1, error));
}

/* Blocks and counts are nearly all that a game sends, and their order does not matter. */
static bool is_routine(const Message *message) {
    static const char counts[] = "{\"type\":\"counts\",";
    return message->binary || (message->bytes.length >= strlen(counts) &&
                               memcmp(message->bytes.data, counts, strlen(counts)) == 0);
}

static bool gather_counts(Arena *arena, Bytes bytes, Counts *counts) {
    cJSON *json = json_keep(arena, json_parse(bytes.data, bytes.length, NULL));
    return json && reading_counts(&(Reading){.json = json, .arena = arena}, counts);
}

static bool take_together(Store *store, const Session *session, const Message *messages,
                          size_t count) {
    Arena arena = {0};
    Blocks blocks = {0};
    Counts counts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (messages[i].binary)
            LIST_PUSH(&arena, &blocks, messages[i].bytes);
        else
            ok = gather_counts(&arena, messages[i].bytes, &counts);
    }
    bool has_counts = blocks.count < count;
    blocks = join_blocks(&arena, blocks);
    ok = ok &&
         (!blocks.count || store_add_blocks(store, session, blocks.items, blocks.count, NULL)) &&
         (!has_counts || store_add_counts(store, session, &counts, NULL));
    arena_free(&arena);
    return ok;
}

static size_t take_all(Ingest *ingest, Reporter *reporter, const Message *messages, size_t count,
                       cJSON *replies, Error *error) {
    for (size_t done = 0, goal = 0; done < count;) {
        while (reporter->session.id > 0 && goal < count && is_routine(&messages[goal])) goal++;
        if (goal == done) goal++;
        if (goal > done + 1 &&
            take_together(ingest->store, &reporter->session, messages + done, goal - done))
            done = goal;
        /* After a failure they go in singly, to keep those before the bad one and to say why. */
        for (; done < goal; done++)
            if (!take_one(ingest, reporter, &messages[done], replies, error)) return done;
    }
    return count;
}

size_t ingest_messages(Ingest *ingest, Reporter *reporter, const Message *messages, size_t count,
                       cJSON *replies, Error *error) {
    Session *session = &reporter->session;
    if (session->id > 0 && !store_check_session(ingest->store, session, error)) return 0;
    size_t admitted = admission_count(ingest, reporter, messages, count, error);
    size_t done = take_all(ingest, reporter, messages, admitted, replies, error);
    if (reporter->grant.id && reporter->uncharged && session->id > 0 &&
        store_charge_session(ingest->store, session, reporter->grant.id, reporter->uncharged, NULL))
        reporter->uncharged = 0;
    return done;
}
