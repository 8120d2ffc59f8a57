/* The agent's end of the wire. The pieces are what a server sends on one connection, and the game
 * plays between them. Its values must stay within their ranges, and what it reports must be JSON.
 *
 * This file stands in for the socket and for the collector's thread, so that a run can repeat. */
#include "agent/core/agent.h"

#include <stdlib.h>
#include <string.h>

#include "agent/include/gamespect.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/send/collector.h"
#include "agent/send/courier.h"
#include "spool/spool.h"
#include "tests/fuzz/support/fuzz.h"
#include "weaver/language/load/load.h"
#include "weaver/language/manifest/manifest.h"

enum { DAMAGE, SHIELDS, WEATHER, MOTTO, HEALTH };

static gs_unit unit = {GS_ABI, .fragment = "{\"kind\":\"fragment\",\"sites\":[]}"};
static Drain drain = {.mapped = &agent.mapped, .folder = &agent.folder};
static Courier courier = {.is_own = true};

void link_reset(void) {}
bool link_prepare(void) { return false; }
size_t link_resolve(void) { return 0; }
void link_connect(Link *link, size_t address) { (void)link, (void)address; }
void link_send(Link *link) { (void)link; }
void link_serve(void) {}
void link_wake(void) {}
bool collector_start(void) { return true; }
void collector_wake(void) {}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return pieces_mutate(data, size, room, seed);
}

static void forget_session(void) { folder_destroy(&agent.folder); }

static void start_game(void) {
    static Arena arena;
    Strings paths = {0};
    LIST_PUSH(&arena, &paths, SOURCE_FOLDER "/tests/fuzz/game/game.gs");
    const AspectSet *set = aspects_load(paths, (Strings){0}, &(Diagnostics){.arena = &arena});
    EXPECT(set, paths.items[0]);
    unit.aspects = manifest_aspects(&arena, set);
    clearenv();
    setenv("XDG_STATE_HOME", fuzz_folder(), true);
    setenv("GAMESPECT_PLAYER", "bot", true);
    EXPECT(gs_bind(&unit), "a binding");
    atexit(forget_session);
}

static void play(size_t turn) {
    if (turn % 2) gs_round_begin(turn % 4 == 1 ? "1" : "2");
    gs_report("tick", NULL, 0);
    const gs_value *values = gs_params(unit.binding);
    EXPECT(values[DAMAGE].f >= 0.25 && values[DAMAGE].f <= 4, "damage");
    EXPECT(values[SHIELDS].u <= 1 && values[WEATHER].u <= 1, "a bool or an enum");
    EXPECT(strlen(values[MOTTO].s) < TEXT_SIZE, values[MOTTO].s);
    for (int i = 0; i < 6; i++) EXPECT(values[HEALTH].cells[i].u <= 100, "health");
    if (turn % 3 == 0) gs_round_end(true);
    gs_set_difficulty(turn % 5 == 3 ? "Easy" : "Normal");
}

static void send_all(void) {
    EXPECT(messages_drain(&drain), "room in the spool");
    pace.ready = pace.asked;
    const char *bytes;
    for (size_t length; courier.link.next(&courier.link, &bytes, &length);)
        expect_json(bytes, length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!unit.binding) start_game();
    Arena arena = {0};
    Pieces messages = pieces_split(&arena, data, size);
    courier_start(&courier, spool_follow(&agent.folder), 0);
    for (size_t i = 0; i < messages.count; i++) {
        cJSON *message = json_parse(messages.items[i].bytes, messages.items[i].length, NULL);
        if (message) courier.link.receive(&courier.link, message);
        play(i);
        if (i % 4 == 0 || i == messages.count - 1) send_all();
    }

    /* An honest answer empties the spool for the next input. */
    const char *ack =
        arena_printf(&arena, "{\"type\":\"ack\",\"count\":%zu}", (size_t)courier.sent);
    courier.link.receive(&courier.link, json_parse(ack, strlen(ack), NULL));
    EXPECT(courier.bytes_away == 0 && !courier.done, ack);
    courier_stop(&courier);
    arena_free(&arena);
    return 0;
}
