#include "agent/record/rings.h"

#include "agent/record/progress.h"
#include "agent/record/recording.h"

static int owners[MAX_RINGS]; /* Thread ids. */
static bool ticking;

/* The first threads to hit are nearly always the busy ones. */
static size_t ring_size(uint32_t index) {
    if (index == 0) return 2 << 20;
    return index < 4 ? 512 << 10 : 64 << 10;
}

/* A ring is free once its thread is gone. Asking the system, rather than having a destructor give
 * the ring back, lets a thread hit until its very last instruction. */
static Ring *take_over(int self, bool however_full) {
    for (uint32_t i = 0; i < LOAD(recording.mapped.ring_count); i++) {
        Ring *ring = LOAD(recording.mapped.rings[i]);
        if (!ring || (!however_full && ring_is_urgent(ring, LOAD(ring->writer.head)))) continue;
        int owner = LOAD(owners[i]);
        if (system_thread_lives(owner) || !CLAIM(owners[i], owner, self)) continue;
        (void)LOAD(ring->writer.head); /* Orders the last owner's writes before ours. */
        STORE(ring->writer.limit, 0);
        return ring;
    }
    return NULL;
}

static Ring *make_ring(int self) {
    uint32_t index;
    do {
        index = LOAD(recording.mapped.ring_count);
        if (index == MAX_RINGS) return NULL;
    } while (!CLAIM(recording.mapped.ring_count, index, index + 1));

    size_t size = ring_size(index);
    Ring *ring = disk_map_new(recording.folder.memory, "ring", index, sizeof *ring + size);
    if (!ring) return NULL;
    ring->writer.mask = size / sizeof(uint64_t) - 1;
    ring->magic = MAPPED_MAGIC;
    STORE(owners[index], self);
    STORE(recording.mapped.rings[index], ring);
    return ring;
}

Ring *rings_claim(void) {
    /* A child of vfork runs no fork handlers. */
    if (system_process_id() != recording.process) return NULL;
    int self = system_thread_id();
    Ring *ring = take_over(self, false);
    if (!ring) ring = make_ring(self);
    return ring ? ring : take_over(self, true);
}

void rings_reserve(Ring *ring, uint64_t limit) {
    STORE(ring->writer.limit, limit);
    if (!LOAD(ticking) && !SWAP(ticking, true)) progress_wake_collector();
}

bool rings_cancel_reserved(void) {
    bool any = false;
    for (uint32_t i = 0; i < LOAD(recording.mapped.ring_count); i++) {
        Ring *ring = LOAD(recording.mapped.rings[i]);
        if (ring && LOAD(ring->writer.limit)) any |= SWAP(ring->writer.limit, 0) != 0;
    }
    return any;
}

bool rings_tick(void) {
    if (rings_cancel_reserved()) return true;
    /* A reservation made just before this store saw no need to wake the collector, so look again.
     */
    STORE(ticking, false);
    return rings_cancel_reserved();
}

void rings_reset(void) { STORE(ticking, false); }
