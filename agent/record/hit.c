/* The hits that gs_hit cannot write by itself. This may run in a signal handler or in the game's
 * malloc, so it takes no lock and allocates nothing. */
#include <string.h>

#include "agent/core/intern.h"
#include "agent/record/hit.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/rings.h"
#include "agent/record/sites.h"

enum {
    /* A thread's rings: its first, and those for signal handlers that interrupt a hit. */
    MAX_DEPTH = 3,
    RESERVED_WORDS = 2048,
    /* Reservations keep the collector ticking, which only pays when a thread writes this many words
     * in a window. A slower one reads the clock for each hit. */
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
} OwnRing;

static _Thread_local OwnRing own_rings[MAX_DEPTH] __attribute__((tls_model("initial-exec")));
static uint32_t thread_count;

void hit_forget_rings(void) {
    gs_thread.writer = NULL;
    memset(own_rings, 0, sizeof own_rings);
    thread_count = 0;
}

static void claim_ring(OwnRing *own) {
    if (recording_now() < own->time) return;
    SignalHold hold;
    system_hold_signals(&hold);
    if (!own->ring && (own->ring = rings_claim())) {
        own->thread = ADD(thread_count, 1);
        own->window_head = LOAD(own->ring->writer.head);
        if (own == own_rings) gs_thread.writer = &own->ring->writer;
    } else if (!own->ring) {
        own->time = recording_now() + CLAIM_RETRY_MS;
    }
    system_release_signals(&hold);
}

/* The first ring is in use while gs_thread.writer is null, which is how gs_hit marks it too. */
static void mark_in_use(OwnRing *own, bool in_use) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (own == own_rings)
        gs_thread.writer = in_use ? NULL : &own->ring->writer;
    else
        own->in_use = in_use;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static OwnRing *unused_ring(void) {
    for (OwnRing *own = own_rings; own < own_rings + MAX_DEPTH; own++) {
        if (!own->ring) claim_ring(own);
        if (!own->ring) break;
        if (own == own_rings ? gs_thread.writer != NULL : !own->in_use) return own;
    }
    return NULL;
}

/* Moves the head to where `size` words fit in one piece, and returns how many do, or 0. */
static uint64_t make_room(Ring *ring, uint64_t size) {
    uint64_t head = ring->writer.head, capacity = ring->writer.mask + 1;
    uint64_t to_end = capacity - (head & ring->writer.mask), skip = size > to_end ? to_end : 0;
    uint64_t end = head + skip + size;
    if (ring_is_urgent(ring, head)) progress_wake_collector();
    /* Waking the game for each word that comes free would have the two threads take turns. */
    if (end > LOAD(ring->tail) + capacity &&
        !progress_await_room(&ring->tail, end - capacity * 3 / 4))
        return 0;
    if (skip) {
        ring_words(ring)[head & ring->writer.mask] = RECORD_WRAP;
        PUBLISH(ring->writer.head, head += skip);
        to_end = capacity;
    }
    uint64_t free_words = LOAD(ring->tail) + capacity - head;
    return free_words < to_end ? free_words : to_end;
}

static bool is_busy(OwnRing *own, uint64_t now) {
    uint64_t head = own->ring->writer.head, age = now - own->window_time;
    bool filled = head - own->window_head >= BUSY_WORDS;
    if (filled || age > WINDOW_MS) {
        own->busy = filled && age <= WINDOW_MS;
        own->window_time = now;
        own->window_head = head;
    }
    return own->busy;
}

/* Readies the ring for a record of `size` words, with the true time and round before it. */
static bool prepare(OwnRing *own, uint64_t size, uint32_t round) {
    Ring *ring = own->ring;
    if (LOAD(ring->writer.limit)) PUBLISH(ring->writer.limit, 0);
    uint64_t room = make_room(ring, CONTEXT_WORDS + size);
    if (!room) return false;

    uint64_t head = ring->writer.head, now = recording_now();
    /* Reserving comes before the round is read: a change after that will cancel it. */
    if (is_busy(own, now) && !round)
        rings_reserve(ring, head + (room < RESERVED_WORDS ? room : RESERVED_WORDS));
    if (!round) round = LOAD(recording.round);
    if (own->has_context && now == own->time && round == own->round) return true;

    uint64_t *words = ring_words(ring) + (head & ring->writer.mask);
    words[0] = RECORD_CONTEXT | (uint64_t)round << 32;
    words[1] = own->time = now;
    words[2] = own->thread;
    own->round = round;
    own->has_context = true;
    PUBLISH(ring->writer.head, head + CONTEXT_WORDS);
    return true;
}

static bool write_hit(OwnRing *own, uint32_t id, const Layout *layout, uint64_t absent,
                      const gs_value *values, uint32_t round) {
    uint8_t lengths[LAYOUT_MAX_VALUES];
    uint64_t first = layout->count > SHORT_ABSENT_BITS ? 2 : 1, size = first + layout->count;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->types[i] != VALUE_STRING) continue;
        lengths[i] = absent >> i & 1 ? 0 : (uint8_t)text_fit_length(values[i].s);
        size += record_string_words(lengths[i]);
    }
    gs_ring_writer *writer = &own->ring->writer;
    if ((round || writer->head + size > LOAD(writer->limit)) && !prepare(own, size, round))
        return false;

    uint64_t *words = ring_words(own->ring) + (writer->head & writer->mask);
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
    PUBLISH(writer->head, writer->head + size);
    return true;
}

/* Of each run of `every` hits, one is stored. Were it always the first, a game whose fighters take
 * turns would show only one of them. So its place in the run is drawn afresh, from a hash that
 * differs with the session and the site. */
static bool is_sampled(SiteRecord *record, uint32_t every) {
    uint64_t turn = ADD(record->turns, 1) - 1;
    uint64_t draw = (turn / every + recording.epoch) ^ record->layout.key;
    for (int i = 0; i < 2; i++) draw = (draw ^ draw >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return turn % every == (draw >> 32) * every >> 32;
}

void gs_hit_any(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                gs_int round) {
    if (!recording_is_wanted() || gs_thread.inside) return;
    uint32_t id = sites_id(binding, site);
    SiteRecord *record = mapped_site(&recording.mapped, id);
    if (!record) return;

    /* Even a muted site gets the thread a ring, so that gs_hit can tally its next hits there. */
    OwnRing *own = unused_ring();
    uint32_t sampling = LOAD(record->sampling);
    if (sampling == 0 || (sampling > 1 && !is_sampled(record, sampling))) {
        ADD(record->skipped, 1);
        return;
    }
    bool written = false;
    if (own) {
        mark_in_use(own, true);
        written = write_hit(own, id, &record->layout, absent, values, (uint32_t)round);
        mark_in_use(own, false);
    }
    if (!written) ADD(record->dropped, 1);
}
