/* A request to the API over HTTP. */
#include "client/api/remote.h"

#include <string.h>

#include "base/os/clock.h"
#include "server/net/response.h"

enum { READ_SIZE = 1 << 16, MAX_REFUSAL = 1 << 14, MAX_ATTEMPTS = 4 };

typedef struct {
    Dial dial; /* First, so that a Dial is also its Call. */
    const Request *request;
    Text body; /* After LWS_PRE bytes of room. */
    unsigned status;
    Text refusal;
    bool reading, completed;
} Call;

static int announce_body(struct lws *wsi, Call *call, unsigned char **at, unsigned char *end) {
    if (!call->body.length) return 0;
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_content_length(wsi, call->body.length - LWS_PRE, at, end);
}

static int send_body(struct lws *wsi, Call *call) {
    size_t length = call->body.length;
    call->body.length = 0;
    /* The answer is awaited only when libwebsockets has sent all that it had to hold back. */
    lws_client_http_body_pending(wsi, length != 0);
    if (!length) return 0;
    lws_callback_on_writable(wsi);
    unsigned char *bytes = (unsigned char *)call->body.data + LWS_PRE;
    return lws_write(wsi, bytes, length - LWS_PRE, LWS_WRITE_HTTP_FINAL) < 0 ? -1 : 0;
}

static int take_bytes(Call *call, const char *bytes, size_t length) {
    Sink *sink = call->request->sink;
    if (call->status == HTTP_STATUS_OK)
        return sink->write(sink, bytes, length, call->dial.error) ? 0
                                                                  : dial_end(&call->dial, false);
    if (call->refusal.length < MAX_REFUSAL) text_add_bytes(&call->refusal, bytes, length);
    return 0;
}

static bool read_verdict(const Call *call) {
    if (call->status == HTTP_STATUS_OK) return true;
    ErrorKind kind = ERROR_INVALID;
    while (kind < ERROR_SYSTEM && api_status(kind) != (int)call->status) kind++;
    cJSON *json = json_parse(text_string(&call->refusal), call->refusal.length, NULL);
    const char *message = json_get_string(json, "error", NULL);
    if (message)
        error_set(call->dial.error, kind, "%s", message);
    else
        error_set(call->dial.error, kind, "%s answered with status %u; is it a gamespect server?",
                  call->dial.address->authority, call->status);
    cJSON_Delete(json);
    return false;
}

/* libwebsockets also calls an answer of no stated length complete when its connection breaks. Only
 * the result of the read tells the two apart. */
static int read_body(struct lws *wsi, Call *call) {
    char buffer[LWS_PRE + READ_SIZE], *at = buffer + LWS_PRE;
    int size = READ_SIZE;
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    call->reading = true;
    int result = lws_http_client_read(wsi, &at, &size);
    call->reading = false;
    if (result < 0) {
        dial_default(wsi, LWS_CALLBACK_CLOSED_CLIENT_HTTP, NULL, NULL, 0);
        return -1;
    }
    return call->completed ? dial_end(&call->dial, read_verdict(call)) : 0;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    Call *call = (Call *)dial_of(wsi);
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: {
        unsigned char *end = *(unsigned char **)in + length;
        return dial_default(wsi, reason, user, in, length) || announce_body(wsi, call, in, end);
    }
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE: return send_body(wsi, call);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        call->status = lws_http_client_http_response(wsi);
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: return read_body(wsi, call);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ: return take_bytes(call, in, length);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        call->completed = true;
        return call->reading ? 0 : dial_end(&call->dial, read_verdict(call));
    default: return dial_default(wsi, reason, user, in, length);
    }
}

static bool call_once(const Address *address, const Request *request, unsigned *status,
                      Error *error) {
    Call call = {.dial = {.address = address, .error = error}, .request = request};
    Text target = {0};
    address_add_target(&target, request->path, request->query);
    if (request->body) {
        text_add_bytes(&call.body, (char[LWS_PRE]){0}, LWS_PRE);
        json_print(&call.body, request->body);
    }
    bool ok = target.failed || call.body.failed
                  ? error_no_memory(error)
                  : dial_run(&call.dial, request->method, target.data, on_event);
    text_free(&target);
    text_free(&call.body);
    text_free(&call.refusal);
    *status = call.status;
    return ok;
}

/* A request that was refused for the token's rate has done nothing, so it can be made again. */
bool remote_call(const Address *address, const Request *request, Error *error) {
    for (int attempt = 1;; attempt++) {
        unsigned status;
        Error failure = {0};
        if (call_once(address, request, &status, &failure)) return true;
        if (status != STATUS_TOO_MANY || attempt == MAX_ATTEMPTS)
            return error_set(error, failure.kind, "%s", failure.message);
        clock_sleep_ms(1000);
    }
}
