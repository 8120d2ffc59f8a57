#include "agent/record/recording.h"

#include <inttypes.h>
#include <stdio.h>

#include "agent/core/events.h"
#include "agent/core/settings.h"

/* A child's session begins in a millisecond, unless it needs a lock that the waiting thread holds.
 */
enum { LIVE_BEGIN_MS = 2000, LOCKSTEP_BEGIN_MS = 10000 };

Recording recording;

static int child_process;
static uint64_t begin_deadline; /* 0 until a thread asks for the child's session. */

void recording_start_clock(void) {
    recording.epoch = system_steady_ns();
    recording.process = system_process_id();
}

char *recording_random_id(char out[SPOOL_ID_SIZE]) {
    uint64_t random[2] = {recording.epoch, (uint64_t)recording.process};
    system_random(random, sizeof random);
    snprintf(out, SPOOL_ID_SIZE, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    return out;
}

/* Without a spool the session goes to tmpfs, where it at least outlasts a crash. */
static bool create_folder(void) {
    char id[SPOOL_ID_SIZE], root[DISK_NAME_SIZE], spare[DISK_PATH_SIZE];
    recording_random_id(id);
    recording.spool_limit = settings.spool_limit;
    Error error = {.message = "there is no state folder; set GAMESPECT_SPOOL"};
    if (settings.spool && folder_create(&recording.folder, settings.spool, id, &error)) return true;
    bool made = disk_memory_root(root, true) &&
                folder_create(&recording.folder, disk_join(spare, root, "spool"), id, NULL);
    agent_warn("%s; %s", error.message,
               made ? "what is not delivered is kept in memory" : "this session is not recorded");
    if (recording.spool_limit > SPILL_LIMIT) recording.spool_limit = SPILL_LIMIT;
    return made;
}

bool recording_make_files(void) {
    if (!create_folder()) return false;
    uint64_t eighth = recording.spool_limit / 8;
    if (recording.folder.segment_size > eighth) recording.folder.segment_size = eighth;
    SessionRecord *session = disk_map_new(recording.folder.memory, "board", 0, sizeof *session);
    if (session)
        session->magic = MAPPED_MAGIC;
    else
        recording_discard();
    return (recording.mapped.session = session) != NULL;
}

void recording_switch_on(void) { STORE(recording.is_on, true); }

void recording_stop_at_exit(void) {
    STORE(recording.mapped.session->ended, ENDING_EXIT);
    STORE(recording.is_on, false);
    STORE(recording.exiting, true);
}

void recording_discard(void) {
    STORE(recording.is_on, false);
    folder_destroy(&recording.folder);
    folder_release(&recording.folder);
}

void recording_detach_child(bool may_report) {
    bool was_on = SWAP(recording.is_on, false);
    STORE(recording.awaits_session, may_report && (was_on || recording.awaits_session));
    child_process = system_process_id();
    begin_deadline = 0;
}

static void stop_awaiting(void) {
    STORE(recording.awaits_session, false);
    system_wake(&recording.awaits_session);
}

static void *begin_session(void *unused) {
    SignalHold hold;
    agent_enter(&hold);
    event_child_reports();
    stop_awaiting();
    agent_leave(&hold);
    return unused;
}

/* The first hit may be in a signal handler or in the game's malloc, where allocating would never
 * return. So another thread does the work, and this one waits for a limited time. */
void recording_begin_in_child(void) {
    if (!LOAD(recording.awaits_session) || gs_thread.inside || system_process_id() != child_process)
        return;
    SignalHold hold;
    system_hold_signals(&hold);
    gs_thread.inside = true;
    bool is_patient = settings.mode == MODE_LOCKSTEP;
    uint64_t deadline = system_steady_ms() + (is_patient ? LOCKSTEP_BEGIN_MS : LIVE_BEGIN_MS);
    if (CLAIM(begin_deadline, 0, deadline) &&
        !(system_child_may_thread() && system_start_thread(begin_session))) {
        agent_warn("a forked child cannot start a thread, so it reports nothing");
        stop_awaiting();
    }
    system_await(&recording.awaits_session, true, LOAD(begin_deadline));
    gs_thread.inside = false;
    system_release_signals(&hold);
}
