#include "agent/send/courier.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/record/progress.h"
#include "agent/values/values.h"
#include "spool/spool.h"

/* Interned small, since a `sync` has to queue behind it. */
enum { MAX_BYTES_AWAY = 1 << 20 };

/* A `sync` goes once every event before it has, without waiting for hits. */
static bool next_sync(Courier *courier, SpoolMessage *out) {
    uint32_t ready = LOAD(pace.ready);
    if (!courier->is_own || courier->asked == ready || LOAD(agent.exiting) ||
        spool_has_events(courier->reader))
        return false;
    Text *sync = &courier->sync;
    text_clear(sync);
    text_printf(sync, "{\"type\":\"sync\",\"id\":%u,\"player\":", ready);
    json_print_string(sync, LOAD(pace.player));
    text_add_char(sync, '}');
    if (sync->failed) return false;
    courier->asked = ready;
    *out = (SpoolMessage){sync->data, sync->length, {.stream = STREAM_HEAD}};
    return true;
}

static bool is_own_event(const Courier *courier, SpoolMark mark) {
    return courier->is_own && mark.stream == STREAM_EVENTS;
}

static bool next_message(Link *link, const char **bytes, size_t *length) {
    Courier *courier = (Courier *)link;
    SpoolMessage message;
    if (courier->sent - courier->acknowledged == COURIER_WINDOW ||
        courier->bytes_away >= MAX_BYTES_AWAY)
        return false;
    bool repeats = courier->sent && recap_next(&courier->recap, &message);
    if (!repeats && !next_sync(courier, &message) && !spool_next(courier->reader, &message)) {
        link->closing = spool_failed(courier->reader);
        if (link->closing) link_send(link);
        return false;
    }
    size_t index = courier->sent++ % COURIER_WINDOW;
    courier->away[index].mark = message.mark;
    courier->away[index].length = message.length;
    courier->away[index].event =
        is_own_event(courier, message.mark) ? strndup(message.bytes, message.length) : NULL;
    courier->bytes_away += message.length;
    *bytes = message.bytes;
    *length = message.length;
    return true;
}

static void take_ack(Courier *courier, const cJSON *message) {
    uint64_t count;
    if (!json_as_uint(json_get(message, "count"), &count) || count > courier->sent ||
        count <= courier->acknowledged)
        return;
    SpoolMark last[STREAM_COUNT] = {0};
    for (; courier->acknowledged < count; courier->acknowledged++) {
        size_t index = courier->acknowledged % COURIER_WINDOW;
        SpoolMark mark = courier->away[index].mark;
        courier->bytes_away -= courier->away[index].length;
        courier->done |= mark.stream == STREAM_END;
        last[mark.stream] = mark;
        if (is_own_event(courier, mark)) recap_note(&courier->recap, courier->away[index].event);
        free(courier->away[index].event);
    }
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        if (last[stream].segment) spool_settle(courier->reader, last[stream]);
    progress_hear_server();
    courier->link.closing |= courier->done && !courier->is_own;
    link_send(&courier->link);
}

static void take_values(Courier *courier, cJSON *message) {
    int64_t answered = json_get_int(message, "sync", 0);
    agent_lock();
    values_receive(message);
    agent_unlock();
    courier->has_new_values = true;
    if (answered > LOAD(pace.answered) && answered <= courier->asked)
        STORE(pace.answered, (uint32_t)answered);
    progress_hear_server();
}

static void take_error(Courier *courier, const cJSON *message) {
    courier->link.closing = true;
    link_send(&courier->link);
    if (json_get_bool(message, "retry", true)) return;
    courier->link.denied = true;
    AGENT_WARN_ONCE("%s refused %s session: %.500s", agent.settings.server.authority,
                    courier->is_own ? "this" : "an earlier",
                    json_get_string(message, "message", "it gave no reason"));
}

static void take_message(Link *link, cJSON *message) {
    Courier *courier = (Courier *)link;
    const char *type = json_get_string(message, "type", "");
    if (strcmp(type, "values") == 0 && courier->is_own) {
        take_values(courier, message);
        return;
    }
    if (strcmp(type, "ack") == 0) take_ack(courier, message);
    if (strcmp(type, "error") == 0) take_error(courier, message);
    cJSON_Delete(message);
}

void courier_start(Courier *courier, SpoolReader *reader, size_t address) {
    courier->link.next = next_message;
    courier->link.receive = take_message;
    courier->reader = reader;
    courier->sent = courier->acknowledged = courier->bytes_away = courier->asked = 0;
    courier->recap.repeated = 0;
    courier->done = false;
    link_connect(&courier->link, address);
}

void courier_stop(Courier *courier) {
    while (courier->sent > courier->acknowledged)
        free(courier->away[--courier->sent % COURIER_WINDOW].event);
    spool_close(courier->reader, courier->done);
    courier->reader = NULL;
}
