/* The hits that gs_hit cannot write by itself. This may run in a signal handler or in the game's
 * malloc, so it takes no lock and allocates nothing. */
#include <string.h>

#include "agent/agent.h"
#include "agent/collector.h"
#include "agent/fork.h"
#include "agent/hit.h"
#include "agent/intern.h"
#include "agent/lanes.h"
#include "agent/pace.h"
#include "agent/sites.h"

enum {
    /* A thread's writers: its own, and those for signal handlers that interrupt a hit. */
    MAX_DEPTH = 3,
    LEASE_WORDS = 2048,
    /* Leases keep the collector ticking, which only pays when a thread writes this many words in a
     * window. A slower one reads the clock for each hit. */
    BUSY_WORDS = 1024,
    WINDOW_MS = 4,
    CLAIM_RETRY_MS = 100,
};

typedef struct {
    Ring *ring;
    uint64_t time; /* As last recorded; with no ring, when to ask for one again. */
    uint64_t window_time, window_head;
    uint32_t thread, round;
    bool has_context, busy, in_use;
} Writer;

static _Thread_local Writer writers[MAX_DEPTH] __attribute__((tls_model("initial-exec")));
static uint32_t thread_count;

void hit_forget_rings(void) {
    gs_thread.lane = NULL;
    memset(writers, 0, sizeof writers);
    thread_count = 0;
}

static void claim_ring(Writer *writer) {
    if (agent_now() < writer->time) return;
    Shield shield;
    system_shield(&shield);
    if (!writer->ring && (writer->ring = lanes_claim())) {
        writer->thread = ADD(thread_count, 1);
        writer->window_head = LOAD(writer->ring->lane.head);
        if (writer == writers) gs_thread.lane = &writer->ring->lane;
    } else if (!writer->ring) {
        writer->time = agent_now() + CLAIM_RETRY_MS;
    }
    system_unshield(&shield);
}

/* The first writer is in use while gs_thread.lane is null, which is how gs_hit marks it too. */
static void mark_in_use(Writer *writer, bool in_use) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (writer == writers)
        gs_thread.lane = in_use ? NULL : &writer->ring->lane;
    else
        writer->in_use = in_use;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static Writer *free_writer(void) {
    for (Writer *writer = writers; writer < writers + MAX_DEPTH; writer++) {
        if (!writer->ring) claim_ring(writer);
        if (!writer->ring) break;
        if (writer == writers ? gs_thread.lane != NULL : !writer->in_use) return writer;
    }
    return NULL;
}

/* Moves the head to where `size` words fit in one piece, and returns how many do, or 0. */
static uint64_t make_room(Ring *ring, uint64_t size) {
    uint64_t head = ring->lane.head, capacity = ring->lane.mask + 1;
    uint64_t to_end = capacity - (head & ring->lane.mask), skip = size > to_end ? to_end : 0;
    uint64_t end = head + skip + size;
    if (ring_is_urgent(ring, head)) collector_wake();
    /* Waking the game for each word that comes free would have the two threads take turns. */
    if (end > LOAD(ring->tail) + capacity && !pace_await_room(&ring->tail, end - capacity * 3 / 4))
        return 0;
    if (skip) {
        ring_words(ring)[head & ring->lane.mask] = RECORD_WRAP;
        PUBLISH(ring->lane.head, head += skip);
        to_end = capacity;
    }
    uint64_t free_words = LOAD(ring->tail) + capacity - head;
    return free_words < to_end ? free_words : to_end;
}

static bool is_busy(Writer *writer, uint64_t now) {
    uint64_t head = writer->ring->lane.head, age = now - writer->window_time;
    bool filled = head - writer->window_head >= BUSY_WORDS;
    if (filled || age > WINDOW_MS) {
        writer->busy = filled && age <= WINDOW_MS;
        writer->window_time = now;
        writer->window_head = head;
    }
    return writer->busy;
}

/* Readies the ring for a record of `size` words, with the true time and round before it. */
static bool prepare(Writer *writer, uint64_t size, uint32_t round) {
    Ring *ring = writer->ring;
    if (LOAD(ring->lane.limit)) PUBLISH(ring->lane.limit, 0);
    uint64_t room = make_room(ring, CONTEXT_WORDS + size);
    if (!room) return false;

    uint64_t head = ring->lane.head, now = agent_now();
    /* The lease comes before the round is read: a change after that will end it. */
    if (is_busy(writer, now) && !round)
        lanes_lease(ring, head + (room < LEASE_WORDS ? room : LEASE_WORDS));
    if (!round) round = LOAD(agent.round);
    if (writer->has_context && now == writer->time && round == writer->round) return true;

    uint64_t *words = ring_words(ring) + (head & ring->lane.mask);
    words[0] = RECORD_CONTEXT | (uint64_t)round << 32;
    words[1] = writer->time = now;
    words[2] = writer->thread;
    writer->round = round;
    writer->has_context = true;
    PUBLISH(ring->lane.head, head + CONTEXT_WORDS);
    return true;
}

static bool write_hit(Writer *writer, uint32_t id, const Layout *layout, uint64_t absent,
                      const gs_value *values, uint32_t round) {
    uint8_t lengths[LAYOUT_MAX_VALUES];
    uint64_t first = layout->count > SHORT_ABSENT_BITS ? 2 : 1, size = first + layout->count;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->types[i] != VALUE_STRING) continue;
        lengths[i] = absent >> i & 1 ? 0 : (uint8_t)text_fit_length(values[i].s);
        size += record_string_words(lengths[i]);
    }
    gs_lane *lane = &writer->ring->lane;
    if ((round || lane->head + size > LOAD(lane->limit)) && !prepare(writer, size, round))
        return false;

    uint64_t *words = ring_words(writer->ring) + (lane->head & lane->mask);
    uint64_t *strings = words + first + layout->count;
    words[0] = id | absent << 32;
    if (first == 2) words[1] = absent;
    for (size_t i = 0; i < layout->count; i++) {
        words[first + i] = layout->types[i] == VALUE_STRING ? lengths[i] : values[i].u;
        if (layout->types[i] != VALUE_STRING) continue;
        strings[lengths[i] / 8] = 0;
        if (lengths[i]) memcpy(strings, values[i].s, lengths[i]);
        strings += record_string_words(lengths[i]);
    }
    PUBLISH(lane->head, lane->head + size);
    return true;
}

/* Of each run of `every` hits, one is stored. Were it always the first, a game whose fighters take
 * turns would show only one of them. So its place in the run is drawn afresh, from a hash that
 * differs with the session and the site. */
static bool is_sampled(SiteRecord *record, uint32_t every) {
    uint64_t turn = ADD(record->turns, 1) - 1;
    uint64_t draw = (turn / every + agent.epoch) ^ record->layout.key;
    for (int i = 0; i < 2; i++) draw = (draw ^ draw >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return turn % every == (draw >> 32) * every >> 32;
}

void gs_hit_any(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                gs_int round) {
    if (!fork_is_reporting() || gs_thread.inside) return;
    uint32_t id = sites_id(binding, site);
    SiteRecord *record = mapped_site(&agent.mapped, id);
    if (!record) return;

    /* Even a muted site gets the thread a ring, so that gs_hit can tally its next hits there. */
    Writer *writer = free_writer();
    uint32_t sampling = LOAD(record->sampling);
    if (sampling == 0 || (sampling > 1 && !is_sampled(record, sampling))) {
        ADD(record->skipped, 1);
        return;
    }
    bool written = false;
    if (writer) {
        mark_in_use(writer, true);
        written = write_hit(writer, id, &record->layout, absent, values, (uint32_t)round);
        mark_in_use(writer, false);
    }
    if (!written) ADD(record->dropped, 1);
}
