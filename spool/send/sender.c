#include "spool/send/sender.h"

#include <stdlib.h>
#include <string.h>

/* Kept small, since a `sync` has to queue behind it. */
enum { MAX_BYTES_AWAY = 1 << 20 };

#define START_OF(type) "{\"type\":\"" type "\""
#define HAS_TYPE(event, type) (strncmp(event, START_OF(type), strlen(START_OF(type))) == 0)

/* To repeat a part would mislead, so when memory runs out none is kept. */
static void keep(Text *messages, const char *event) {
    text_add_bytes(messages, event, strlen(event) + 1);
    if (messages->failed) text_clear(messages);
}

static void replace(Text *messages, const char *event) {
    text_clear(messages);
    keep(messages, event);
}

/* Takes each event once it is acknowledged, in order. NULL is one that there was no memory for. */
static void recap_note(Recap *recap, const char *event) {
    recap->repeated = SIZE_MAX;
    if (!event || HAS_TYPE(event, "round_end"))
        text_clear(&recap->round);
    else if (HAS_TYPE(event, "round_begin"))
        replace(&recap->round, event);
    else if (HAS_TYPE(event, "round_change") && recap->round.length)
        keep(&recap->round, event);
    else if (HAS_TYPE(event, "state"))
        replace(&recap->state, event);
}

/* Gives the next message that this connection has yet to repeat. */
static bool recap_next(Recap *recap, SpoolMessage *out) {
    size_t at = recap->repeated, split = recap->state.length;
    if (at >= split + recap->round.length) return false;
    const char *event = at < split ? recap->state.data + at : recap->round.data + (at - split);
    *out = (SpoolMessage){event, strlen(event), {.stream = STREAM_HEAD}};
    recap->repeated += out->length + 1;
    return true;
}

static void hang_up(Sender *sender) {
    sender->socket.closing = true;
    websocket_send(&sender->socket);
}

static bool is_recapped(const Sender *sender, SpoolMark mark) {
    return sender->is_running && mark.stream == STREAM_EVENTS;
}

static bool next_message(Websocket *socket, const char **bytes, size_t *length) {
    Sender *sender = (Sender *)socket;
    SpoolMessage message;
    if (sender->sent - sender->acknowledged == SENDER_WINDOW ||
        sender->bytes_away >= MAX_BYTES_AWAY)
        return false;
    bool repeats = sender->sent && recap_next(&sender->recap, &message);
    bool goes_ahead = repeats || (sender->interject && sender->interject(sender, &message));
    if (!goes_ahead && !spool_next(sender->reader, &message)) {
        if (!spool_failed(sender->reader)) return false;
        error_set(websocket_blame(socket, CLOSE_BROKEN), ERROR_SYSTEM, "cannot read its files");
        hang_up(sender);
        return false;
    }
    size_t index = sender->sent++ % SENDER_WINDOW;
    sender->away[index].mark = message.mark;
    sender->away[index].length = message.length;
    sender->away[index].event =
        is_recapped(sender, message.mark) ? strndup(message.bytes, message.length) : NULL;
    sender->bytes_away += message.length;
    *bytes = message.bytes;
    *length = message.length;
    return true;
}

static void take_ack(Sender *sender, const cJSON *message) {
    uint64_t count;
    if (!json_as_uint(json_get(message, "count"), &count) || count > sender->sent ||
        count <= sender->acknowledged)
        return;
    SpoolMark last[STREAM_COUNT] = {0};
    for (; sender->acknowledged < count; sender->acknowledged++) {
        size_t index = sender->acknowledged % SENDER_WINDOW;
        SpoolMark mark = sender->away[index].mark;
        sender->bytes_away -= sender->away[index].length;
        sender->done |= mark.stream == STREAM_END;
        last[mark.stream] = mark;
        if (is_recapped(sender, mark)) recap_note(&sender->recap, sender->away[index].event);
        free(sender->away[index].event);
    }
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        if (last[stream].segment && !sender->leaves_spool)
            spool_settle(sender->reader, last[stream]);
    if (sender->on_ack) sender->on_ack();
    sender->socket.closing |= sender->done && !sender->is_running;
    websocket_send(&sender->socket);
}

static void take_error(Sender *sender, const cJSON *message) {
    CloseCause cause =
        json_get_bool(message, "retry", true) ? CLOSE_SERVER_BUSY : CLOSE_SERVER_ERROR;
    error_set(websocket_blame(&sender->socket, cause), ERROR_INVALID, "%s",
              json_get_string(message, "message", "it gave no reason"));
    hang_up(sender);
}

static void take_message(Websocket *socket, cJSON *message) {
    Sender *sender = (Sender *)socket;
    const char *type = json_get_string(message, "type", "");
    if (strcmp(type, "values") == 0 && sender->on_values) {
        sender->on_values(sender, message);
        return;
    }
    if (strcmp(type, "ack") == 0) take_ack(sender, message);
    if (strcmp(type, "error") == 0) take_error(sender, message);
    cJSON_Delete(message);
}

void sender_start(Sender *sender, SpoolReader *reader, WebsocketClient *client,
                  const char *address) {
    sender->socket.next = next_message;
    sender->socket.receive = take_message;
    sender->reader = reader;
    sender->sent = sender->acknowledged = sender->bytes_away = 0;
    sender->recap.repeated = 0;
    sender->done = false;
    websocket_connect(&sender->socket, client, address);
}

void sender_stop(Sender *sender) {
    while (sender->sent > sender->acknowledged)
        free(sender->away[--sender->sent % SENDER_WINDOW].event);
    spool_close(sender->reader, sender->done && !sender->leaves_spool);
    sender->reader = NULL;
}
