#include "client/play/deliver.h"

#include "client/api/remote.h"
#include "spool/send/sender.h"

enum { PATIENCE_SECONDS = 120, ATTEMPTS = 3 };

static bool any_store(Websocket *socket, uint64_t store) {
    (void)socket, (void)store;
    return true;
}

static bool is_sessions_store(Websocket *socket, uint64_t store) {
    const SpoolReader *reader = ((Sender *)socket)->reader;
    const Label *label = spool_label(reader);
    return !label || !label->store || label->store == store ||
           error_set(websocket_blame(socket, CLOSE_NOT_ADMITTED), ERROR_INVALID,
                     "'%s' was played for another database; import --all takes it even so",
                     spool_game(reader));
}

static bool prepare_client(Arena *arena, const Address *address, WebsocketClient *out,
                           Error *error) {
    Endpoint *server = ARENA_NEW(arena, Endpoint);
    const char *url =
        arena_printf(arena, "ws%s://%s", address->secure ? "s" : "", address->authority);
    Credentials credentials;
    if (!endpoint_parse(url, server, error) ||
        !remote_credentials(arena, address, &credentials, error))
        return false;
    *out = (WebsocketClient){server, credentials.token, credentials.authorities,
                             .patience_seconds = PATIENCE_SECONDS};
    return websocket_prepare(out) || error_set(error, ERROR_SYSTEM, "cannot start libwebsockets");
}

/* The spool keeps all of a session until all of it is stored. `cause` says why it was not. */
static bool send_once(SpoolReader *reader, const Address *address, DeliveryKind kind,
                      CloseCause *cause, Error *error) {
    Arena arena = {0};
    WebsocketClient client = {0};
    Sender *sender = ARENA_NEW(&arena, Sender);
    Websocket *socket = &sender->socket;
    socket->admit = kind == DELIVER_COPY_ANYWHERE ? any_store : is_sessions_store;
    sender->reader = reader;
    sender->leaves_spool = true;
    if (prepare_client(&arena, address, &client, &socket->error))
        sender_start(sender, reader, &client, address->host);
    while (socket->state != WEBSOCKET_CLOSED) websocket_serve(&client);
    websocket_release(&client);
    sender->leaves_spool = kind != DELIVER_AND_REMOVE;
    sender_stop(sender);
    *cause = socket->cause;
    bool ok = sender->done ||
              error_set(error, socket->error.kind, "%s%s", socket->error.message,
                        *cause == CLOSE_FORBIDDEN ? ": this needs a token that may edit" : "");
    arena_free(&arena);
    return ok;
}

/* A store may fail for a moment, as when two servers' transactions deadlock. */
bool deliver_session(const char *spool, const char *id, const Address *address, DeliveryKind kind,
                     Error *error) {
    CloseCause cause = CLOSE_SERVER_BUSY;
    for (int attempt = 0; attempt < ATTEMPTS && cause == CLOSE_SERVER_BUSY; attempt++) {
        SpoolReader *reader = spool_open(spool, id, error);
        if (!reader) return false;
        if (send_once(reader, address, kind, &cause, error)) return true;
    }
    return false;
}

static bool deliver_if_gone(const char *spool, const char *id, const Address *address, bool *left,
                            Error *error) {
    Error failure;
    if (deliver_session(spool, id, address, DELIVER_AND_REMOVE, &failure) ||
        failure.kind == ERROR_NOT_FOUND)
        return true;
    *left = true;
    return failure.kind == ERROR_CONFLICT ||
           error_set(error, failure.kind, "session %s is not stored, and stays in %s: %s", id,
                     spool, failure.message);
}

bool deliver_spool(const char *spool, const Address *address, bool *left, Error *error) {
    Text ids = {0};
    Error failure;
    bool ok = spool_list(spool, &ids, &failure) || failure.kind == ERROR_NOT_FOUND ||
              error_set(error, failure.kind, "%s", failure.message);
    *left = !ok;
    for (size_t at = 0; at < ids.length; at += SPOOL_ID_SIZE)
        ok &= deliver_if_gone(spool, ids.data + at, address, left, error);
    text_free(&ids);
    return ok;
}
