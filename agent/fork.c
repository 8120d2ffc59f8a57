#include "agent/fork.h"

#include <pthread.h>

#include "agent/delivery.h"
#include "agent/fault.h"
#include "agent/hit.h"
#include "agent/journal.h"
#include "agent/lanes.h"
#include "agent/pace.h"
#include "agent/round.h"
#include "agent/session.h"
#include "agent/sites.h"
#include "agent/threads.h"
#include "agent/values.h"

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

static int heir_process;
static uint64_t begin_deadline; /* 0 until a thread asks for the session. */

/* The forking thread's. The lock is held across a fork, so that the child finds all in order. */
static Shield fork_shield;
static _Thread_local bool forking __attribute__((tls_model("initial-exec")));

static void before_fork(void) {
    Shield shield;
    forking = agent_enter(&shield);
    if (!forking) return;
    fork_shield = shield;
    agent_lock_leaf();
    if (!LOAD(agent.reporting)) return;
    round_keep_copy();
    STORE(parent.time, agent_now());
    STORE(agent.has_forked, true);
    parent.site_count = agent.mapped.board->site_count;
    parent.terminal_session = system_terminal_session();
}

static void after_fork(void) {
    if (!forking) return;
    Shield shield = fork_shield;
    agent_unlock_leaf();
    agent_leave(&shield);
}

static void detach_child(void) {
    hit_forget_rings();
    bool was_reporting = SWAP(agent.reporting, false);
    if (was_reporting) round_use_copy();
    STORE(agent.is_heir, forking && (was_reporting || agent.is_heir));
    heir_process = system_process_id();
    begin_deadline = 0;
    after_fork();
}

void fork_watch(void) { pthread_atfork(before_fork, after_fork, detach_child); }

/* daemon() has the parent call _exit, which would otherwise be taken for a crash. */
static void hand_over(Board *board) {
    if (system_terminal_session() != parent.terminal_session &&
        LOAD(board->time) < parent.time + HAND_OVER_MS)
        (void)CLAIM(board->ended, ENDING_NONE, ENDING_DAEMON);
}

void fork_outlive_daemon(uint64_t now) {
    Board *board = agent.mapped.board;
    if (LOAD(board->ended) == ENDING_DAEMON && now > LOAD(parent.time) + HAND_OVER_MS)
        (void)CLAIM(board->ended, ENDING_DAEMON, ENDING_NONE);
}

static void unmap(Mapped *mapped) {
    for (size_t i = 0; i < MAX_RINGS; i++) {
        Ring *ring = mapped->rings[i];
        if (ring) disk_unmap(ring, sizeof *ring + (ring->lane.mask + 1) * sizeof(uint64_t));
    }
    for (size_t i = 0; i < MAX_TABLES; i++) disk_unmap(mapped->tables[i], sizeof(SiteTable));
    disk_unmap(mapped->board, sizeof(Board));
}

/* The parent's threads were cut off in mid-step, so what they held is dropped, and not freed. */
static void begin_session(void) {
    Mapped inherited = agent.mapped;
    agent.mapped = (Mapped){0};
    hand_over(inherited.board);
    round_restart_clock();
    agent.epoch = system_steady_ns();
    agent.process = heir_process;
    delivery_reset();
    fault_reset();
    journal_reset();
    lanes_reset();
    pace_reset();

    bool has_files = session_make_files();
    bool has_sites = has_files && sites_inherit(&inherited, parent.site_count);
    unmap(&inherited);
    if (!has_sites || !session_say_hello() || !journal_repeat_head()) {
        if (has_files) session_discard_files();
        return;
    }
    sites_sample_again();
    values_tell_state();
    round_inherit(&agent.mapped.board->round);
    threads_start();
    pace_ask(values_next_player());
}

static void finish_inheriting(void) {
    STORE(agent.is_heir, false);
    system_wake(&agent.is_heir);
}

static void *run(void *unused) {
    Shield shield;
    agent_enter(&shield);
    begin_session();
    finish_inheriting();
    agent_leave(&shield);
    return unused;
}

/* The first hit may be in a signal handler or in the game's malloc, where allocating would never
 * return. So another thread does the work, and this one waits for a limited time. */
void fork_inherit(void) {
    if (!LOAD(agent.is_heir) || gs_thread.inside || system_process_id() != heir_process) return;
    Shield shield;
    system_shield(&shield);
    gs_thread.inside = true;
    bool is_patient = agent.settings.mode == MODE_LOCKSTEP;
    uint64_t deadline = system_steady_ms() + (is_patient ? LOCKSTEP_BEGIN_MS : LIVE_BEGIN_MS);
    if (CLAIM(begin_deadline, 0, deadline) &&
        !(system_child_may_thread() && system_start_thread(run))) {
        agent_warn("a forked child cannot start a thread, so it reports nothing");
        finish_inheriting();
    }
    system_await(&agent.is_heir, true, LOAD(begin_deadline));
    gs_thread.inside = false;
    system_unshield(&shield);
}
