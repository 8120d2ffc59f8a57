#include "agent/record/progress.h"

#include "agent/core/agent.h"
#include "agent/send/collector.h"

enum {
    LIVE_EXIT_MS = 350,
    CONNECT_MS = 3000,  /* How long lockstep waits for a server that is not there, */
    SILENCE_MS = 10000, /* and for one that says nothing, or for the collector. */
};

Pace pace;

static uint32_t news;
/* After a wait in vain, there is no other until things move again. */
static bool server_given_up;
static uint64_t tail_given_up = UINT64_MAX;

static bool in_lockstep(void) { return agent.settings.mode == MODE_LOCKSTEP; }

void progress_reset(void) {
    pace = (Pace){0};
    server_given_up = false;
    tail_given_up = UINT64_MAX;
}

void progress_announce(void) {
    ADD(news, 1);
    system_wake(&news);
}

void progress_hear_server(void) {
    STORE(pace.heard, agent_now());
    STORE(server_given_up, false);
    progress_announce();
}

void progress_ask(const char *player) {
    if (!LOAD(agent.reporting)) return;
    STORE(pace.player, player);
    ADD(pace.asked, 1);
    collector_wake();
}

/* Returns false once the deadline has passed. `seen` is `news` from before the caller looked. */
static bool wait_for_news(uint32_t seen, uint64_t deadline) {
    uint64_t now = agent_now();
    if (now < deadline) system_wait(&news, seen, deadline - now);
    return now < deadline;
}

static uint64_t server_deadline(uint64_t since) {
    if (LOAD(server_given_up) || LOAD(pace.refused)) return 0;
    return since + (LOAD(pace.connected) ? SILENCE_MS : CONNECT_MS);
}

void progress_await_values(void) {
    if (!LOAD(agent.reporting) || !in_lockstep() || gs_thread.inside) return;
    uint32_t asked = LOAD(pace.asked);
    for (uint64_t began = agent_now();;) {
        uint32_t seen = LOAD(news);
        if (LOAD(pace.answered) >= asked || !LOAD(agent.reporting)) return;
        if (!wait_for_news(seen, server_deadline(began))) break;
    }
    STORE(server_given_up, true);
}

bool progress_await_room(const uint64_t *tail, uint64_t wanted) {
    if (!in_lockstep() || LOAD(*tail) == LOAD(tail_given_up)) return false;
    for (uint64_t deadline = agent_now() + SILENCE_MS;;) {
        uint32_t seen = LOAD(news);
        if (LOAD(*tail) >= wanted) return true;
        if (!LOAD(agent.reporting)) return false;
        collector_wake();
        if (LOAD(pace.heard) + SILENCE_MS > deadline && progress_follows_server())
            deadline = LOAD(pace.heard) + SILENCE_MS;
        if (!wait_for_news(seen, deadline)) break;
    }
    STORE(tail_given_up, LOAD(*tail));
    return false;
}

bool progress_follows_server(void) {
    return in_lockstep() && LOAD(pace.connected) && agent_now() < LOAD(pace.heard) + SILENCE_MS / 2;
}

static uint64_t delivery_deadline(uint64_t began) {
    bool spooled = LOAD(pace.spooled);
    if (spooled && LOAD(pace.stored) && LOAD(pace.idle)) return 0;
    if (!in_lockstep())
        return spooled && (LOAD(pace.unreachable) || LOAD(pace.refused)) ? 0 : began + LIVE_EXIT_MS;
    uint64_t heard = LOAD(pace.heard);
    return spooled ? server_deadline(heard > began ? heard : began) : began + SILENCE_MS;
}

bool progress_await_delivery(void) {
    uint64_t began = agent_now();
    for (uint32_t seen = LOAD(news); wait_for_news(seen, delivery_deadline(began));)
        seen = LOAD(news);
    return LOAD(pace.spooled);
}
