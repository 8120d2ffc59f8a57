/* A server small enough to run in the test's own process, so that ThreadSanitizer sees the agent's
 * link thread at work with nothing else built. */
#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/agent/support/rig.h"

static struct {
    Report report;
    Text in;
    const char *(*layers)(int revision);
    int64_t sync;
    int received, acknowledged, revision;
    bool values_due, closed;
} server;

static int send_text(struct lws *connection, const char *text) {
    size_t length = strlen(text);
    unsigned char *room = arena_alloc(&unit_arena, LWS_PRE + length, 1);
    for (size_t i = 0; i < length; i++) room[LWS_PRE + i] = text[i] == '\'' ? '"' : text[i];
    lws_callback_on_writable(connection);
    return lws_write(connection, room + LWS_PRE, length, LWS_WRITE_TEXT) < 0;
}

static int send_next(struct lws *connection) {
    if (server.values_due) {
        server.values_due = false;
        server.revision++;
        return send_text(
            connection,
            arena_printf(&unit_arena, "{'type':'values','revision':%d,'player':'bot','sync':%d,%s}",
                         server.revision, (int)server.sync, server.layers(server.revision)));
    }
    if (server.acknowledged == server.received) return 0;
    server.acknowledged = server.received;
    return send_text(connection,
                     arena_printf(&unit_arena, "{'type':'ack','count':%d}", server.received));
}

static void receive(struct lws *connection, const void *bytes, size_t length) {
    text_add_bytes(&server.in, bytes, length);
    if (!lws_is_final_fragment(connection)) return;
    report_add(&server.report, server.in.data, server.in.length);
    text_free(&server.in);
    server.received++;
    server.sync = json_get_int(report_find(&server.report, "sync", -1), "id", 0);
    server.values_due = true;
    lws_callback_on_writable(connection);
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                    size_t length) {
    (void)user;
    if (event == LWS_CALLBACK_RECEIVE) receive(connection, data, length);
    if (event == LWS_CALLBACK_CLOSED) {
        server.closed = true;
        lws_cancel_service(lws_get_context(connection));
    }
    return event == LWS_CALLBACK_SERVER_WRITEABLE ? send_next(connection) : 0;
}

Report rig_play_served(void (*game)(void), const char *(*layers)(int revision)) {
    static const struct lws_protocols protocols[] = {{.name = "gamespect", .callback = on_event},
                                                     {0}};
    struct lws_context_creation_info info = {.iface = "127.0.0.1",
                                             .protocols = protocols,
                                             .options = LWS_SERVER_OPTION_DISABLE_IPV6,
                                             .gid = -1,
                                             .uid = -1};
    lws_set_log_level(0, NULL);
    struct lws_context *context = lws_create_context(&info);
    ck_assert(context);
    int port = lws_get_vhost_listen_port(lws_get_vhost_by_name(context, "default"));
    rig_set_up("lockstep");
    setenv("GAMESPECT_SERVER", arena_printf(&unit_arena, "ws://127.0.0.1:%d", port), true);
    server.layers = layers;

    pid_t child = fork();
    if (child == 0) {
        game();
        exit(EXIT_SUCCESS);
    }
    while (!server.closed) lws_service(context, 0);
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    lws_context_destroy(context);
    return server.report;
}
