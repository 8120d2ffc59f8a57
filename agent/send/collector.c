#include "agent/send/collector.h"

#include <string.h>

#include "agent/record/fault.h"
#include "agent/record/fork.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/rings.h"
#include "agent/send/delivery.h"
#include "agent/values/numbers.h"
#include "spool/trim.h"

enum {
    TICK_MS = 2,   /* Between ticks, while rings have reservations. */
    FLUSH_MS = 50, /* The longest that a hit stays in its ring. */
    COUNTS_MS = 250,
    OFFLINE_COUNTS_MS = 10000,
    LOCKSTEP_SEGMENTS = 4, /* How far a game in lockstep may get ahead of its server. */
};

static Drain drain;
static bool any_reserved;
static uint32_t trimmed_for;          /* The latest segment that room was made for. */
static uint64_t alerts_at, counts_at; /* When each was last collected. */

static bool is_ahead_of_server(void) {
    const StreamFiles *hits = &recording.folder.streams[STREAM_HITS];
    return hits->last >= LOAD(hits->first) + LOCKSTEP_SEGMENTS && progress_follows_server();
}

/* Room is made as each segment starts, for the whole of it. */
static void keep_within_limit(void) {
    const StreamFiles *hits = &recording.folder.streams[STREAM_HITS];
    if (hits->last == trimmed_for) return;
    trimmed_for = hits->last;
    if (hits->in_memory) trim_spill(&drain, SPILL_LIMIT);
    trim_spool(&drain, recording.spool_limit - recording.folder.segment_size);
}

static bool collect_ring(Ring *ring, bool however_little) {
    uint64_t head = LOAD(ring->writer.head);
    if (head == ring->tail || !(however_little || ring_is_urgent(ring, head))) return true;
    /* The logs have the manifest and the round of every hit before `head`. */
    if (!messages_drain(&drain)) return false;
    while (ring->tail < head && !is_ahead_of_server()) {
        if (!drain_ring(&drain, ring, head)) return false;
        any_reserved = rings_tick();
        progress_announce();
        keep_within_limit();
    }
    return true;
}

static bool collect(bool everything) {
    uint32_t asked = progress_get(PROGRESS_ASKED);
    if (!messages_drain(&drain)) return false;
    progress_set(PROGRESS_READY, asked);
    for (uint32_t i = 0; i < LOAD(recording.mapped.ring_count); i++) {
        Ring *ring = LOAD(recording.mapped.rings[i]);
        if (ring && !collect_ring(ring, everything)) return false;
    }
    return true;
}

static void collect_counts(uint64_t now) {
    if (now < alerts_at + COUNTS_MS) return;
    alerts_at = now;
    if (numbers_have_news()) {
        agent_lock();
        numbers_report_reads();
        agent_unlock();
    }
    uint64_t alerts = fault_seal_alerts();
    if (!messages_drain(&drain)) return;
    drain_alerts(&drain, alerts);
    if (!progress_get(PROGRESS_CONNECTED) && now < counts_at + OFFLINE_COUNTS_MS) return;
    counts_at = now;
    drain_counts(&drain, STREAM_HITS);
}

static void tell_of_disk(void) {
    if (recording.folder.disk_errno)
        AGENT_WARN_ONCE("cannot write in %s: %s; what is not delivered is kept in memory",
                        recording.folder.spool, strerror(recording.folder.disk_errno));
}

static void finish(void) {
    fault_seal_alerts();
    STORE(recording.mapped.session->time, recording_now());
    /* Collecting first lets the final counts include whatever the spool drops to make room. */
    if (collect(true) && drain_finish(&drain)) folder_forget_mapped(&recording.folder);
    tell_of_disk();
    progress_set(PROGRESS_SPOOLED, true);
    progress_announce();
    /* The delivery thread still needs a clock, for as long as the game waits for it. */
    for (uint32_t never = 0;; system_wait(&never, 0, FLUSH_MS)) delivery_wake();
}

static void *run(void *unused) {
    agent_own_thread("gs collector");
    bool stuck = false; /* After a failure, it tries again only at the next flush. */
    for (uint64_t flush_at = 0; !LOAD(recording.exiting);) {
        uint64_t now = recording_now(), appended = recording.folder.appends;
        uint32_t ready = progress_get(PROGRESS_READY);
        STORE(recording.mapped.session->time, now);
        fork_outlive_daemon(now);
        any_reserved = rings_tick();
        bool due = now >= flush_at;
        if (due) flush_at = now + FLUSH_MS;
        if (due || !stuck) stuck = !collect(due);
        if (due) collect_counts(now);
        if (due) messages_keep_recent_ready();
        tell_of_disk();
        if (appended != recording.folder.appends || ready != progress_get(PROGRESS_READY) ||
            delivery_is_due(now))
            delivery_wake();
        if (stuck || is_ahead_of_server())
            system_wait(&(uint32_t){0}, 0, TICK_MS);
        else
            progress_await_work(any_reserved ? TICK_MS : flush_at - now);
    }
    finish();
    return unused;
}

bool collector_start(void) {
    drain = (Drain){.mapped = &recording.mapped, .folder = &recording.folder};
    alerts_at = counts_at = trimmed_for = 0;
    return system_start_thread(run);
}
