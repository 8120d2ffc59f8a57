#include "agent/record/progress.h"

#include <string.h>

#include "agent/core/settings.h"
#include "agent/record/recording.h"

enum {
    LIVE_EXIT_MS = 350,
    CONNECT_MS = 3000,  /* How long lockstep waits for a server that is not there, */
    SILENCE_MS = 10000, /* and for one that says nothing, or for the collector. */
};

static uint32_t facts[PROGRESS_COUNT];
static const char *asked_player;
static uint64_t heard_at;       /* When the server last answered. */
static uint32_t news, has_work; /* The game sleeps on the first, and the collector on the second. */
/* After a wait in vain, there is no other until things move again. */
static bool server_given_up;
static uint64_t tail_given_up = UINT64_MAX;

static bool in_lockstep(void) { return settings.mode == MODE_LOCKSTEP; }

uint32_t progress_get(ProgressFact fact) { return LOAD(facts[fact]); }
void progress_set(ProgressFact fact, uint32_t value) { STORE(facts[fact], value); }
const char *progress_asked_player(void) { return LOAD(asked_player); }

void progress_wake_collector(void) {
    if (!LOAD(has_work) && !SWAP(has_work, 1)) system_wake(&has_work);
}

void progress_await_work(uint64_t ms) {
    system_wait(&has_work, 0, ms);
    STORE(has_work, 0);
}

void progress_reset(void) {
    memset(facts, 0, sizeof facts);
    heard_at = 0;
    server_given_up = false;
    tail_given_up = UINT64_MAX;
}

void progress_announce(void) {
    ADD(news, 1);
    system_wake(&news);
}

void progress_hear_server(void) {
    STORE(heard_at, recording_now());
    STORE(server_given_up, false);
    progress_announce();
}

void progress_ask(const char *player) {
    if (!LOAD(recording.is_on)) return;
    STORE(asked_player, player);
    ADD(facts[PROGRESS_ASKED], 1);
    progress_wake_collector();
}

/* Returns false once the deadline has passed. `seen` is `news` from before the caller looked. */
static bool wait_for_news(uint32_t seen, uint64_t deadline) {
    uint64_t now = recording_now();
    if (now < deadline) system_wait(&news, seen, deadline - now);
    return now < deadline;
}

static uint64_t server_deadline(uint64_t since) {
    if (LOAD(server_given_up) || progress_get(PROGRESS_REFUSED)) return 0;
    return since + (progress_get(PROGRESS_CONNECTED) ? SILENCE_MS : CONNECT_MS);
}

void progress_await_values(void) {
    if (!LOAD(recording.is_on) || !in_lockstep() || gs_thread.inside) return;
    uint32_t asked = progress_get(PROGRESS_ASKED);
    for (uint64_t began = recording_now();;) {
        uint32_t seen = LOAD(news);
        if (progress_get(PROGRESS_ANSWERED) >= asked || !LOAD(recording.is_on)) return;
        if (!wait_for_news(seen, server_deadline(began))) break;
    }
    STORE(server_given_up, true);
}

bool progress_await_room(const uint64_t *tail, uint64_t wanted) {
    if (!in_lockstep() || LOAD(*tail) == LOAD(tail_given_up)) return false;
    for (uint64_t deadline = recording_now() + SILENCE_MS;;) {
        uint32_t seen = LOAD(news);
        if (LOAD(*tail) >= wanted) return true;
        if (!LOAD(recording.is_on)) return false;
        progress_wake_collector();
        if (LOAD(heard_at) + SILENCE_MS > deadline && progress_follows_server())
            deadline = LOAD(heard_at) + SILENCE_MS;
        if (!wait_for_news(seen, deadline)) break;
    }
    STORE(tail_given_up, LOAD(*tail));
    return false;
}

bool progress_follows_server(void) {
    return in_lockstep() && progress_get(PROGRESS_CONNECTED) &&
           recording_now() < LOAD(heard_at) + SILENCE_MS / 2;
}

static uint64_t delivery_deadline(uint64_t began) {
    bool spooled = progress_get(PROGRESS_SPOOLED);
    if (spooled && progress_get(PROGRESS_STORED) && progress_get(PROGRESS_IDLE)) return 0;
    if (!in_lockstep())
        return spooled && (progress_get(PROGRESS_UNREACHABLE) || progress_get(PROGRESS_REFUSED))
                   ? 0
                   : began + LIVE_EXIT_MS;
    uint64_t heard = LOAD(heard_at);
    return spooled ? server_deadline(heard > began ? heard : began) : began + SILENCE_MS;
}

bool progress_await_delivery(void) {
    uint64_t began = recording_now();
    for (uint32_t seen = LOAD(news); wait_for_news(seen, delivery_deadline(began));)
        seen = LOAD(news);
    return progress_get(PROGRESS_SPOOLED);
}
