/* The agent's end of the wire. The pieces are what a server sends on one connection, and the game
 * plays between them. Its values must stay within their ranges, and what it reports must be JSON.
 *
 * This file stands in for the socket and for the collector's thread, so that a run can repeat. */

#include <stdlib.h>
#include <string.h>

#include "agent/include/gamespect.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/send/collector.h"
#include "agent/send/running.h"
#include "tests/fuzz/support/fuzz.h"
#include "weaver/language/load/load.h"
#include "weaver/language/manifest/manifest.h"

enum { DAMAGE, SHIELDS, WEATHER, MOTTO, HEALTH };

static gs_unit unit = {GS_ABI, .fragment = "{\"kind\":\"fragment\",\"sites\":[]}"};
static Drain drain = {.mapped = &recording.mapped, .folder = &recording.folder};
static RunningSender running;
static Sender *const sender = &running.sender;

bool websocket_prepare(WebsocketClient *client) { return (void)client, false; }
void websocket_connect(Websocket *socket, WebsocketClient *client, const char *address) {
    (void)socket, (void)client, (void)address;
}
void websocket_send(Websocket *socket) { (void)socket; }
bool websocket_serve(WebsocketClient *client) { return (void)client, true; }
void websocket_wake(WebsocketClient *client) { (void)client; }
bool collector_start(void) { return true; }

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return pieces_mutate(data, size, room, seed);
}

static void forget_session(void) { folder_destroy(&recording.folder); }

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
    progress_set(PROGRESS_READY, progress_get(PROGRESS_ASKED));
    const char *bytes;
    for (size_t length; sender->socket.next(&sender->socket, &bytes, &length);)
        expect_json(bytes, length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!unit.binding) start_game();
    Arena arena = {0};
    Pieces messages = pieces_split(&arena, data, size);
    EXPECT(running_start(&running, NULL, NULL), "a reader");
    for (size_t i = 0; i < messages.count; i++) {
        cJSON *message = json_parse(messages.items[i].bytes, messages.items[i].length, NULL);
        if (message) sender->socket.receive(&sender->socket, message);
        play(i);
        if (i % 4 == 0 || i == messages.count - 1) send_all();
    }

    /* An honest answer empties the spool for the next input. */
    const char *ack =
        arena_printf(&arena, "{\"type\":\"ack\",\"count\":%zu}", (size_t)sender->sent);
    sender->socket.receive(&sender->socket, json_parse(ack, strlen(ack), NULL));
    EXPECT(sender->bytes_away == 0 && !sender->done, ack);
    sender_stop(sender);
    arena_free(&arena);
    return 0;
}
