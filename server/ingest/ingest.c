#include "server/ingest/ingest.h"

#include <string.h>

#include "base/os/clock.h"
#include "server/ingest/join.h"
#include "server/ingest/reading.h"
#include "server/ingest/reporter.h"
#include "server/store/room.h"

/* Whether there is room for what a game sends: on the disk, and in its key's share of the disk.
 *
 * A key's hits may take as much as is still free. So one key stops at half of the disk, the next at
 * half of the rest, and there is always room for another. Its other messages may take twice that,
 * so that a game which is past its share still gets values and reports its rounds. */

/* Adding up a key's sessions takes long, so between two sums its bytes are counted as they arrive.
 * Other servers add to them too, and pruning takes away. */
enum { SUM_MS = 30000, SUM_WHEN_FULL_MS = 1000 };
enum { PLENTY = 1 << 30, MEASURE_MS = 100 };

static Share *find_share(Ingest *ingest, int64_t grant_id) {
    for (size_t i = 0; i < ingest->shares.count; i++)
        if (ingest->shares.items[i].grant_id == grant_id) return &ingest->shares.items[i];
    LIST_PUSH(&ingest->arena, &ingest->shares, (Share){.grant_id = grant_id});
    return &ingest->shares.items[ingest->shares.count - 1];
}

/* Measuring costs as much as storing a small message, so a disk with plenty is measured seldom. */
static int64_t find_room(Ingest *ingest) {
    if (ingest->room < PLENTY || clock_steady_ms() - ingest->room_at > MEASURE_MS) {
        ingest->room = store_room(ingest->store);
        ingest->room_at = clock_steady_ms();
    }
    return ingest->room;
}

static int64_t find_limit(Ingest *ingest) {
    if (ingest->key_size) return ingest->key_size;
    int64_t room = find_room(ingest);
    return room == INT64_MAX ? INGEST_BLIND_KEY_SIZE : room;
}

static bool is_hits(const Message *message) {
    static const char start[] = "{\"type\":\"hits\",";
    return message->binary || (message->bytes.length >= strlen(start) &&
                               memcmp(message->bytes.data, start, strlen(start)) == 0);
}

static size_t count_within(int64_t used, int64_t limit, const Message *messages, size_t count) {
    for (size_t i = 0; i < count; i++) {
        used += (int64_t)messages[i].bytes.length;
        if ((is_hits(&messages[i]) ? used : used / 2) > limit) return i;
    }
    return count;
}

static int64_t size_of(const Message *messages, size_t count) {
    int64_t size = 0;
    for (size_t i = 0; i < count; i++) size += (int64_t)messages[i].bytes.length;
    return size;
}

static size_t count_in_share(Ingest *ingest, const Grant *grant, const Message *messages,
                             size_t count, Error *error) {
    Share *share = find_share(ingest, grant->id);
    int64_t limit = find_limit(ingest), age = clock_steady_ms() - share->summed_at;
    bool seems_full = count_within(share->summed + share->since, limit, messages, count) < count;
    if (!share->summed_at || age > SUM_MS ||
        (seems_full && (share->since || age > SUM_WHEN_FULL_MS))) {
        if (!store_grant_size(ingest->store, grant->id, &share->summed, error)) return 0;
        share->since = 0;
        share->summed_at = clock_steady_ms();
    }
    size_t allowed = count_within(share->summed + share->since, limit, messages, count);
    share->since += size_of(messages, allowed);
    if (allowed == count) return count;
    /* When the disk is full for everyone, that is the better thing to say. */
    if (store_fits(ingest->store, 0, error))
        error_set(error, ERROR_LIMIT,
                  "'%s' has used its share of the server's disk; gamespect prune makes room, and"
                  " serve --max-key-size sets another share",
                  grant->name);
    return allowed;
}

/* How many of the messages may be stored. Says why, when that is not all of them. */
static size_t admission_count(Ingest *ingest, const Reporter *reporter, const Message *messages,
                              size_t count, Error *error) {
    if (reporter->grant.id)
        count = count_in_share(ingest, &reporter->grant, messages, count, error);
    if (!count || find_room(ingest) >= PLENTY) return count;
    return store_fits(ingest->store, size_of(messages, count), error) ? count : 0;
}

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
