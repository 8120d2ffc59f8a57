#include "agent/send/delivery.h"

#include <string.h>

#include "agent/core/agent.h"
#include "agent/record/progress.h"
#include "agent/send/courier.h"
#include "agent/send/destination.h"
#include "spool/spool.h"

enum { FIRST_RETRY_MS = 50, LAST_RETRY_MS = 1000, DENIED_RETRY_MS = 30000, SAVE_MS = 500 };

static Courier own, earlier;
static size_t address, address_count;
static uint64_t connect_at, save_at, due;
static uint64_t retry_ms = FIRST_RETRY_MS;
static bool spool_grew;
static bool was_open;     /* The present connection got that far. */
static bool last_attempt; /* It began after the game's exit did. */

static Text backlog; /* The ids of the spool's sessions. */
static size_t backlog_done;

void delivery_wake(void) {
    STORE(spool_grew, true);
    link_wake();
}

bool delivery_is_due(uint64_t now) { return now >= LOAD(due); }

void delivery_reset(void) {
    own = earlier = (Courier){0};
    backlog = (Text){0};
    address_count = connect_at = save_at = due = 0;
    retry_ms = FIRST_RETRY_MS;
    last_attempt = false;
    link_reset();
}

static void list_backlog(void) {
    text_clear(&backlog);
    backlog_done = 0;
    spool_list(agent.folder.spool, &backlog, NULL);
}

static void retry_later(uint64_t now, bool denied) {
    /* The spread keeps many games from coming back to a restarted server in one instant. */
    connect_at = now + (denied ? DENIED_RETRY_MS : retry_ms - system_steady_ns() % (retry_ms / 4));
    retry_ms = retry_ms * 2 < LAST_RETRY_MS ? retry_ms * 2 : LAST_RETRY_MS;
    address_count = 0;
    destination_is_away();
    STORE(pace.refused, denied || own.link.is_misplaced || !agent.settings.has_server);
    STORE(pace.unreachable, last_attempt);
    progress_announce();
}

static void after_closing(uint64_t now) {
    if (own.acknowledged) retry_ms = FIRST_RETRY_MS;
    courier_stop(&own);
    STORE(pace.connected, false);
    if (own.done) return;
    if (!was_open && !own.link.denied && !own.link.is_misplaced && ++address < address_count)
        connect_at = now;
    else
        retry_later(now, own.link.denied);
}

static void connect_own(void) {
    if (!address_count && agent.settings.has_server) {
        address = 0;
        address_count = link_resolve();
    }
    was_open = false;
    SpoolReader *reader = address_count ? spool_follow(&agent.folder) : NULL;
    if (reader)
        courier_start(&own, reader, address);
    else
        retry_later(agent_now(), false);
}

static void tend_own(uint64_t now) {
    if (own.reader && own.link.state == LINK_CLOSED) after_closing(now);
    if (!own.reader && !own.done) {
        bool hurry = LOAD(agent.exiting) && !last_attempt && !own.link.denied;
        last_attempt |= hurry;
        if (hurry || now >= connect_at) connect_own();
    }
    if (own.link.state == LINK_OPEN && !was_open) {
        was_open = true;
        STORE(pace.connected, true);
        STORE(pace.refused, false);
        STORE(pace.unreachable, false);
        progress_announce();
        if (!earlier.reader) list_backlog();
    }
    if (SWAP(spool_grew, false)) link_send(&own.link);
}

/* Takes one session at a time, so that the running one is never kept waiting for long. Opening a
 * session recovers it, which is worth doing for every game, and with no server. */
static void tend_earlier(void) {
    if (earlier.reader && earlier.link.state == LINK_CLOSED) courier_stop(&earlier);
    if (earlier.reader || backlog_done >= backlog.length) return;
    const char *id = backlog.data + backlog_done;
    backlog_done += SPOOL_ID_SIZE;
    link_wake();
    if (strcmp(id, agent.folder.id) == 0) return;
    SpoolReader *reader = spool_open(agent.folder.spool, id, NULL);
    bool reachable = own.link.state == LINK_OPEN || own.done;
    if (reader && reachable && destination_takes(reader))
        courier_start(&earlier, reader, address);
    else
        spool_close(reader, false);
}

static void tend_saved_values(uint64_t now) {
    if (!own.has_new_values || (now < save_at && !LOAD(agent.exiting))) return;
    own.has_new_values = false;
    save_at = now + SAVE_MS;
    destination_save_values();
}

void delivery_run(void) {
    bool saw_exit = false;
    folder_sweep(agent.folder.spool);
    for (list_backlog();; link_serve()) {
        uint64_t now = agent_now();
        /* Workers that have come and gone since the start may have left sessions behind. */
        if (!saw_exit && (saw_exit = LOAD(agent.exiting)) && LOAD(agent.has_forked)) list_backlog();
        tend_own(now);
        tend_earlier();
        tend_saved_values(now);

        uint64_t next = own.reader || own.done ? UINT64_MAX : connect_at;
        STORE(due, own.has_new_values && save_at < next ? save_at : next);
        STORE(pace.idle, !earlier.reader && backlog_done >= backlog.length);
        STORE(pace.stored, own.done);
        if (own.done) progress_announce();
    }
}

bool delivery_prepare(void) {
    own.is_own = true;
    own.link.admit = destination_admit;
    earlier.link.admit = destination_is;
    if (link_prepare()) return true;
    destination_is_away();
    STORE(due, UINT64_MAX);
    STORE(pace.refused, true);
    return false;
}
