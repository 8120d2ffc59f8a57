#include "agent/send/threads.h"

#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/send/collector.h"
#include "agent/send/delivery.h"

/* Preparing takes a millisecond, unless it needs a lock that the waiting thread holds. */
enum { PREPARE_MS = 2000 };

static bool are_apart;
static uint32_t prepared;

static void do_without_collector(void) {
    agent_warn("cannot start a thread; this session is delivered when the game next starts");
    progress_set(PROGRESS_REFUSED, true);
    progress_set(PROGRESS_SPOOLED, true);
}

static void *run_delivery(void *unused) {
    agent_own_thread("gs link");
    STORE(are_apart,
          system_leave_descriptors(recording.folder.disk_lock, recording.folder.memory_lock));
    bool collects = collector_start();
    if (!collects) do_without_collector();
    bool delivers = collects && delivery_prepare();
    STORE(prepared, true);
    system_wake(&prepared);
    if (delivers) delivery_run();
    /* The table, and with it the session's locks, lasts only while it has a thread. */
    for (uint32_t never = 0;; system_wait(&never, 0, LONG_WAIT_MS)) continue;
    return unused;
}

void threads_start(void) {
    are_apart = false;
    prepared = false;
    agent_start_relay();
    if (!system_start_thread(run_delivery)) {
        do_without_collector();
        return;
    }
    /* Preparing changes what SIGPIPE does for a moment, which the game must not see. */
    system_await(&prepared, false, system_steady_ms() + PREPARE_MS);
    if (LOAD(are_apart)) folder_release(&recording.folder);
}
