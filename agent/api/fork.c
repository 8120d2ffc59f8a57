#include "agent/api/fork.h"

#include <pthread.h>

#include "agent/api/session.h"
#include "agent/record/fault.h"
#include "agent/record/hit.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/rings.h"
#include "agent/record/round.h"
#include "agent/record/sites.h"
#include "agent/send/delivery.h"
#include "agent/send/threads.h"
#include "agent/values/values.h"

enum {
    /* Beginning takes a millisecond, unless it needs a lock that the waiting thread holds. */
    LIVE_BEGIN_MS = 2000,
    LOCKSTEP_BEGIN_MS = 10000,
    /* A parent that is gone this soon after its child left the terminal has become that child. */
    HAND_OVER_MS = 1000,
};

/* The parent at the moment of the fork. Its mapped files are shared, and have moved on since. */
static struct {
    uint64_t time;
    uint32_t site_count;
    int terminal_session;
} parent;

static int child_process;
static uint64_t begin_deadline; /* 0 until a thread asks for the session. */

/* The forking thread's. The lock is held across a fork, so that the child finds all in order. */
static SignalHold fork_hold;
static _Thread_local bool forking __attribute__((tls_model("initial-exec")));

static void before_fork(void) {
    SignalHold hold;
    forking = agent_enter(&hold);
    if (!forking) return;
    fork_hold = hold;
    agent_lock_leaf();
    if (!LOAD(agent.reporting)) return;
    round_keep_copy();
    STORE(parent.time, agent_now());
    STORE(agent.has_forked, true);
    parent.site_count = agent.mapped.session->site_count;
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
    bool was_reporting = SWAP(agent.reporting, false);
    if (was_reporting) round_use_copy();
    STORE(agent.awaits_session, forking && (was_reporting || agent.awaits_session));
    child_process = system_process_id();
    begin_deadline = 0;
    after_fork();
}

void fork_watch(void) { pthread_atfork(before_fork, after_fork, detach_child); }

/* daemon() has the parent call _exit, which would otherwise be taken for a crash. */
static void hand_over(SessionRecord *session) {
    if (system_terminal_session() != parent.terminal_session &&
        LOAD(session->time) < parent.time + HAND_OVER_MS)
        (void)CLAIM(session->ended, ENDING_NONE, ENDING_DAEMON);
}

void fork_outlive_daemon(uint64_t now) {
    SessionRecord *session = agent.mapped.session;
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
static void begin_session(void) {
    Mapped inherited = agent.mapped;
    agent.mapped = (Mapped){0};
    hand_over(inherited.session);
    round_restart_clock();
    agent.epoch = system_steady_ns();
    agent.process = child_process;
    delivery_reset();
    fault_reset();
    messages_reset();
    rings_reset();
    progress_reset();

    bool has_files = session_make_files();
    bool has_sites = has_files && sites_inherit(&inherited, parent.site_count);
    unmap(&inherited);
    if (!has_sites || !session_say_hello() || !messages_repeat_head()) {
        if (has_files) session_discard_files();
        return;
    }
    sites_sample_again();
    values_tell_state();
    round_inherit(&agent.mapped.session->round);
    threads_start();
    progress_ask(values_next_player());
}

static void finish_inheriting(void) {
    STORE(agent.awaits_session, false);
    system_wake(&agent.awaits_session);
}

static void *run(void *unused) {
    SignalHold hold;
    agent_enter(&hold);
    begin_session();
    finish_inheriting();
    agent_leave(&hold);
    return unused;
}

/* The first hit may be in a signal handler or in the game's malloc, where allocating would never
 * return. So another thread does the work, and this one waits for a limited time. */
void fork_inherit(void) {
    if (!LOAD(agent.awaits_session) || gs_thread.inside || system_process_id() != child_process)
        return;
    SignalHold hold;
    system_hold_signals(&hold);
    gs_thread.inside = true;
    bool is_patient = agent.settings.mode == MODE_LOCKSTEP;
    uint64_t deadline = system_steady_ms() + (is_patient ? LOCKSTEP_BEGIN_MS : LIVE_BEGIN_MS);
    if (CLAIM(begin_deadline, 0, deadline) &&
        !(system_child_may_thread() && system_start_thread(run))) {
        agent_warn("a forked child cannot start a thread, so it reports nothing");
        finish_inheriting();
    }
    system_await(&agent.awaits_session, true, LOAD(begin_deadline));
    gs_thread.inside = false;
    system_release_signals(&hold);
}
