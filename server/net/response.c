#include "server/net/response.h"

#include "base/json_build.h"

static const char every_response[] =
    "Connection: close\r\n"
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n";

static void add_head(Text *out, int status, const char *type, const char *headers) {
    const char *phrase = status < 300 ? "OK" : status < 400 ? "See Other" : "Error";
    text_printf(out, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\n%s", status, phrase, type,
                every_response);
    if (status == HTTP_STATUS_UNAUTHORIZED) text_add(out, "WWW-Authenticate: Bearer\r\n");
    if (status == STATUS_TOO_MANY) text_add(out, "Retry-After: 1\r\n");
    text_add(out, headers);
}

static void add_body(Text *out, const char *body, size_t length) {
    text_printf(out, "Content-Length: %zu\r\n\r\n", length);
    text_add_bytes(out, body, length);
}

static void add_json(Text *out, int status, const cJSON *json) {
    Text body = {0};
    json_print(&body, json);
    add_head(out, status, JSON_TYPE, "");
    add_body(out, text_string(&body), body.length);
    out->failed |= body.failed;
    text_free(&body);
}

static void add_error(Text *out, int status, const Error *error) {
    cJSON *json = JSON_OBJECT({"error", json_string(error->message)});
    add_json(out, status, json);
    cJSON_Delete(json);
}

static void send_whole(Peer *peer, Text *text) {
    if (!text->failed) peer_send(peer, text->data, text->length);
    peer_finish(peer);
    text_free(text);
}

void response_send(Peer *peer, int status, const char *type, const char *headers, const char *body,
                   size_t length) {
    Text text = {0};
    add_head(&text, status, type, headers);
    add_body(&text, body, length);
    send_whole(peer, &text);
}

void response_send_json(Peer *peer, int status, const cJSON *json) {
    Text text = {0};
    add_json(&text, status, json);
    send_whole(peer, &text);
}

void response_send_error(Peer *peer, int status, const Error *error) {
    Text text = {0};
    add_error(&text, status, error);
    send_whole(peer, &text);
}

static bool send_piece(Peer *peer, Text *text) {
    bool sent = !text->failed && peer_send_patiently(peer, text->data, text->length);
    text_free(text);
    return sent;
}

bool response_begin_chunks(Peer *peer, const char *type) {
    Text text = {0};
    add_head(&text, HTTP_STATUS_OK, type, "Transfer-Encoding: chunked\r\n\r\n");
    return send_piece(peer, &text);
}

bool response_send_chunk(Peer *peer, const char *bytes, size_t length) {
    Text text = {0};
    text_printf(&text, "%zx\r\n", length);
    text_add_bytes(&text, bytes, length);
    text_add(&text, "\r\n");
    return send_piece(peer, &text);
}

int response_refuse_upgrade(struct lws *wsi, int status, const Error *error) {
    Text text = {0};
    text_add_bytes(&text, (char[LWS_PRE]){0}, LWS_PRE);
    add_error(&text, status, error);
    if (!text.failed)
        lws_write(wsi, (unsigned char *)text.data + LWS_PRE, text.length - LWS_PRE, LWS_WRITE_HTTP);
    text_free(&text);
    return -1;
}
