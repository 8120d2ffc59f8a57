#include "agent/send/delivery.h"

#include <string.h>

#include "agent/core/settings.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/send/destination.h"
#include "agent/send/running.h"

enum { FIRST_RETRY_MS = 50, LAST_RETRY_MS = 1000, DENIED_RETRY_MS = 30000, SAVE_MS = 500 };
enum { MAX_ADDRESSES = 8 };

static WebsocketClient client;
static RunningSender running;
static Sender earlier, *const own = &running.sender;
static char addresses[MAX_ADDRESSES][SYSTEM_ADDRESS_SIZE];
static size_t address, address_count;
static uint64_t connect_at, save_at, due;
static uint64_t retry_ms = FIRST_RETRY_MS;
static bool spool_grew;
static bool was_open;     /* The present connection got that far. */
static bool last_attempt; /* It began after the game's exit did. */

static Text backlog; /* The ids of the sessions that are in the spool. */
static size_t backlog_done;

void delivery_wake(void) {
    STORE(spool_grew, true);
    websocket_wake(&client);
}

bool delivery_is_due(uint64_t now) { return now >= LOAD(due); }

void delivery_reset(void) {
    client = (WebsocketClient){.is_in_child = true};
    running = (RunningSender){0};
    earlier = (Sender){0};
    backlog = (Text){0};
    address_count = connect_at = save_at = due = 0;
    retry_ms = FIRST_RETRY_MS;
    last_attempt = false;
}

static void list_backlog(void) {
    text_clear(&backlog);
    backlog_done = 0;
    spool_list(recording.folder.spool, &backlog, NULL);
}

static void retry_later(uint64_t now, bool denied) {
    /* The spread keeps many games from coming back to a restarted server in one instant. */
    connect_at = now + (denied ? DENIED_RETRY_MS : retry_ms - system_steady_ns() % (retry_ms / 4));
    retry_ms = retry_ms * 2 < LAST_RETRY_MS ? retry_ms * 2 : LAST_RETRY_MS;
    address_count = 0;
    destination_is_away();
    progress_set(PROGRESS_REFUSED,
                 denied || own->socket.cause == CLOSE_NOT_ADMITTED || !settings.has_server);
    progress_set(PROGRESS_UNREACHABLE, last_attempt);
    progress_announce();
}

static void after_closing(uint64_t now) {
    if (own->acknowledged) retry_ms = FIRST_RETRY_MS;
    sender_stop(own);
    progress_set(PROGRESS_CONNECTED, false);
    if (own->done) return;
    if (!was_open && own->socket.cause < CLOSE_NOT_ADMITTED && ++address < address_count)
        connect_at = now;
    else
        retry_later(now, websocket_is_denied(&own->socket));
}

static void connect_own(void) {
    if (!address_count && settings.has_server) {
        address = 0;
        address_count = system_resolve(settings.server.host, addresses, MAX_ADDRESSES);
    }
    was_open = false;
    if (!address_count || !running_start(&running, &client, addresses[address]))
        retry_later(recording_now(), false);
}

static void tend_own(uint64_t now) {
    if (own->reader && own->socket.state == WEBSOCKET_CLOSED) after_closing(now);
    if (!own->reader && !own->done) {
        bool hurry = LOAD(recording.exiting) && !last_attempt && !websocket_is_denied(&own->socket);
        last_attempt |= hurry;
        if (hurry || now >= connect_at) connect_own();
    }
    if (own->socket.state == WEBSOCKET_OPEN && !was_open) {
        was_open = true;
        progress_set(PROGRESS_CONNECTED, true);
        progress_set(PROGRESS_REFUSED, false);
        progress_set(PROGRESS_UNREACHABLE, false);
        progress_announce();
        if (!earlier.reader) list_backlog();
    }
    if (SWAP(spool_grew, false)) websocket_send(&own->socket);
}

/* Takes one session at a time, so that the running one is never kept waiting for long. Opening a
 * session recovers it, which is worth doing for every game, and with no server. */
static void tend_earlier(void) {
    if (earlier.reader && earlier.socket.state == WEBSOCKET_CLOSED) sender_stop(&earlier);
    if (earlier.reader || backlog_done >= backlog.length) return;
    const char *id = backlog.data + backlog_done;
    backlog_done += SPOOL_ID_SIZE;
    websocket_wake(&client);
    if (strcmp(id, recording.folder.id) == 0) return;
    SpoolReader *reader = spool_open(recording.folder.spool, id, NULL);
    bool reachable = own->socket.state == WEBSOCKET_OPEN || own->done;
    if (reader && reachable && destination_takes(reader))
        sender_start(&earlier, reader, &client, addresses[address]);
    else
        spool_close(reader, false);
}

static void tend_saved_values(uint64_t now) {
    if (!running.has_new_values || (now < save_at && !LOAD(recording.exiting))) return;
    running.has_new_values = false;
    save_at = now + SAVE_MS;
    destination_save_values();
}

/* A server that is away is nothing to speak of. One that turns the game down is, once for each
 * cause. */
static void warn_if_denied(const Sender *sender) {
    static bool warned[CLOSE_CAUSE_COUNT];
    const Websocket *socket = &sender->socket;
    if (!websocket_is_denied(socket) || SWAP(warned[socket->cause], true)) return;
    if (socket->cause == CLOSE_SERVER_ERROR)
        agent_warn("%s refused %s session: %.500s", settings.server.authority,
                   sender == own ? "this" : "an earlier", socket->error.message);
    else if (socket->cause == CLOSE_FORBIDDEN)
        agent_warn("%s refused this game with HTTP status %u; check %s", settings.server.authority,
                   socket->http_status,
                   socket->http_status == 401 ? "GAMESPECT_KEY"
                                              : "that this is the name in the server's --url");
    else
        agent_warn("%s", socket->error.message);
}

static void serve(void) {
    if (!websocket_serve(&client)) system_wait(&(uint32_t){0}, 0, 100);
}

void delivery_run(void) {
    bool saw_exit = false;
    folder_sweep(recording.folder.spool);
    for (list_backlog();; serve()) {
        uint64_t now = recording_now();
        warn_if_denied(own);
        warn_if_denied(&earlier);
        /* Workers that have come and gone since the start may have left sessions behind. */
        if (!saw_exit && (saw_exit = LOAD(recording.exiting)) && LOAD(recording.has_forked))
            list_backlog();
        tend_own(now);
        tend_earlier();
        tend_saved_values(now);

        uint64_t next = own->reader || own->done ? UINT64_MAX : connect_at;
        STORE(due, running.has_new_values && save_at < next ? save_at : next);
        progress_set(PROGRESS_IDLE, !earlier.reader && backlog_done >= backlog.length);
        progress_set(PROGRESS_STORED, own->done);
        if (own->done) progress_announce();
    }
}

static bool admit(Websocket *socket, uint64_t store) {
    return socket == &own->socket ? destination_admit(store) : destination_is(store);
}

static void prepare_client(void) { websocket_prepare(&client); }

bool delivery_prepare(void) {
    client.server = &settings.server;
    client.bearer = settings.key;
    client.authorities = settings.authorities;
    own->socket.admit = earlier.socket.admit = admit;
    earlier.on_ack = progress_hear_server;
    system_keeping_sigpipe(prepare_client);
    if (client.context) return true;
    destination_is_away();
    STORE(due, UINT64_MAX);
    progress_set(PROGRESS_REFUSED, true);
    return false;
}
