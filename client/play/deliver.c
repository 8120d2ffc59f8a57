#include "client/play/deliver.h"

#include <string.h>

#include "base/endpoint.h"
#include "client/api/dial.h"
#include "schemas/block.h"
#include "spool/spool.h"

enum { PATIENCE_SECONDS = 120, ATTEMPTS = 3 };

typedef struct {
    Dial dial; /* First, so that a Dial is also its Delivery. */
    SpoolReader *reader;
    DeliveryKind kind;
    Text frame, reply;
    int64_t sent, acknowledged;
    bool all_sent, may_retry;
} Delivery;

static int end_if_stored(Delivery *delivery) {
    bool stored = delivery->all_sent && delivery->acknowledged == delivery->sent;
    return stored ? dial_end(&delivery->dial, true) : 0;
}

static int send_next(struct lws *wsi, Delivery *delivery) {
    Text *frame = &delivery->frame;
    SpoolMessage message;
    if (delivery->all_sent) return 0;
    if (!spool_next(delivery->reader, &message)) {
        if (spool_failed(delivery->reader))
            return dial_end(&delivery->dial,
                            error_set(delivery->dial.error, ERROR_SYSTEM, "cannot read its files"));
        delivery->all_sent = true;
        return end_if_stored(delivery);
    }
    text_clear(frame);
    text_add_bytes(frame, (char[LWS_PRE]){0}, LWS_PRE);
    text_add_bytes(frame, message.bytes, message.length);
    if (frame->failed) return dial_end(&delivery->dial, error_no_memory(delivery->dial.error));
    delivery->sent++;
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, PATIENCE_SECONDS);
    lws_callback_on_writable(wsi);
    bool binary = block_is(message.bytes, message.length);
    return lws_write(wsi, (unsigned char *)frame->data + LWS_PRE, message.length,
                     binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT) < 0;
}

static int receive(struct lws *wsi, Delivery *delivery, const void *bytes, size_t length) {
    text_add_bytes(&delivery->reply, bytes, length);
    if (!lws_is_final_fragment(wsi)) return 0;
    cJSON *reply = json_parse(text_string(&delivery->reply), delivery->reply.length, NULL);
    text_clear(&delivery->reply);
    const char *type = json_get_string(reply, "type", "");
    if (strcmp(type, "ack") == 0) delivery->acknowledged = json_get_int(reply, "count", 0);
    int verdict = end_if_stored(delivery);
    if (strcmp(type, "error") == 0) {
        error_set(delivery->dial.error, ERROR_INVALID, "%s", json_get_string(reply, "message", ""));
        delivery->may_retry = json_get_bool(reply, "retry", false);
        verdict = dial_end(&delivery->dial, false);
    }
    cJSON_Delete(reply);
    return verdict;
}

static int check_store(struct lws *wsi, Delivery *delivery) {
    const Label *label = spool_label(delivery->reader);
    if (delivery->kind == DELIVER_COPY_ANYWHERE || !label || !label->store) return 0;
    char identity[256];
    int length = lws_hdr_custom_copy(wsi, identity, sizeof identity, ENDPOINT_STORE_HEADER,
                                     (int)strlen(ENDPOINT_STORE_HEADER));
    if (length > 0 && hash_bytes(HASH_START, identity, (size_t)length) == label->store) return 0;
    error_set(delivery->dial.error, ERROR_INVALID,
              "'%s' was played for another database; import --all takes it even so",
              spool_game(delivery->reader));
    return dial_end(&delivery->dial, false);
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    Delivery *delivery = (Delivery *)dial_of(wsi);
    switch (reason) {
    case LWS_CALLBACK_CLIENT_FILTER_PRE_ESTABLISH: return check_store(wsi, delivery);
    case LWS_CALLBACK_CLIENT_ESTABLISHED: lws_callback_on_writable(wsi); return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE: return send_next(wsi, delivery);
    case LWS_CALLBACK_CLIENT_RECEIVE: return receive(wsi, delivery, in, length);
    default: return dial_default(wsi, reason, user, in, length);
    }
}

/* A store may fail for a moment, as when two servers' transactions deadlock. */
bool deliver_session(const char *spool, const char *id, const Address *address, DeliveryKind kind,
                     Error *error) {
    for (int attempt = 1;; attempt++) {
        Delivery delivery = {.dial = {.address = address, .error = error},
                             .reader = spool_open(spool, id, error),
                             .kind = kind};
        bool ok = delivery.reader && dial_run(&delivery.dial, NULL, "/agent", on_event);
        spool_close(delivery.reader, ok && kind == DELIVER_AND_REMOVE);
        text_free(&delivery.frame);
        text_free(&delivery.reply);
        if (ok || !delivery.may_retry || attempt == ATTEMPTS) return ok;
    }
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
