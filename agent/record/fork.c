#include "agent/record/fork.h"

#include "agent/record/fault.h"
#include "agent/record/hit.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/rings.h"
#include "agent/record/round.h"
#include "agent/record/sites.h"

/* A parent that is gone this soon after its child left the terminal has become that child. */
enum { HAND_OVER_MS = 1000 };

/* The parent at the moment of the fork. Its mapped files are shared, and have moved on since. */
static struct {
    uint64_t time;
    uint32_t site_count;
    int terminal_session;
} parent;

/* The forking thread's. The lock is held across a fork, so that the child finds all in order. */
static SignalHold fork_hold;
static _Thread_local bool forking __attribute__((tls_model("initial-exec")));

static void before_fork(void) {
    SignalHold hold;
    forking = agent_enter(&hold);
    if (!forking) return;
    fork_hold = hold;
    agent_lock_leaf();
    if (!LOAD(recording.is_on)) return;
    round_keep_copy();
    STORE(parent.time, recording_now());
    STORE(recording.has_forked, true);
    parent.site_count = recording.mapped.session->site_count;
    parent.terminal_session = system_terminal_session();
}

static void after_fork(void) {
    if (!forking) return;
    SignalHold hold = fork_hold;
    agent_unlock_leaf();
    agent_leave(&hold);
}

static void detach_child(void) {
    hit_forget_rings();
    if (LOAD(recording.is_on)) round_use_copy();
    recording_detach_child(forking);
    after_fork();
}

void fork_watch(void) { system_watch_forks(before_fork, after_fork, detach_child); }

/* daemon() has the parent call _exit, which would otherwise be taken for a crash. */
static void hand_over(SessionRecord *session) {
    if (system_terminal_session() != parent.terminal_session &&
        LOAD(session->time) < parent.time + HAND_OVER_MS)
        (void)CLAIM(session->ended, ENDING_NONE, ENDING_DAEMON);
}

void fork_outlive_daemon(uint64_t now) {
    SessionRecord *session = recording.mapped.session;
    if (LOAD(session->ended) == ENDING_DAEMON && now > LOAD(parent.time) + HAND_OVER_MS)
        (void)CLAIM(session->ended, ENDING_DAEMON, ENDING_NONE);
}

static void unmap(Mapped *mapped) {
    for (size_t i = 0; i < MAX_RINGS; i++) {
        Ring *ring = mapped->rings[i];
        if (ring) disk_unmap(ring, sizeof *ring + (ring->writer.mask + 1) * sizeof(uint64_t));
    }
    for (size_t i = 0; i < MAX_TABLES; i++) disk_unmap(mapped->tables[i], sizeof(SiteTable));
    disk_unmap(mapped->session, sizeof(SessionRecord));
}

/* The parent's threads were cut off in mid-step, so what they held is dropped, and not freed. */
bool fork_make_files(void) {
    Mapped inherited = recording.mapped;
    recording.mapped = (Mapped){0};
    hand_over(inherited.session);
    round_restart_clock();
    recording_start_clock();
    fault_reset();
    rings_reset();
    progress_reset();

    bool has_files = recording_make_files();
    bool has_sites = has_files && sites_inherit(&inherited, parent.site_count);
    unmap(&inherited);
    if (has_files && !has_sites) recording_discard();
    return has_sites;
}
