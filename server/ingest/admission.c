#include "server/ingest/admission.h"

#include <string.h>

#include "base/os/clock.h"
#include "server/store/room.h"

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

size_t admission_count(Ingest *ingest, const Reporter *reporter, const Message *messages,
                       size_t count, Error *error) {
    if (reporter->grant.id)
        count = count_in_share(ingest, &reporter->grant, messages, count, error);
    if (!count || find_room(ingest) >= PLENTY) return count;
    return store_fits(ingest->store, size_of(messages, count), error) ? count : 0;
}
