/* Addresses, and the part of a client's connection that HTTP and websockets share. */
#include <ctype.h>
#include <string.h>

#include "base/number.h"
#include "server/api/remote.h"

enum { BUFFER_SIZE = 1 << 16 };

bool address_parse(Arena *arena, const char *text, Address *out, Error *error) {
    const char *start = strstr(text, "://");
    if (start && strncmp(text, "http://", 7) != 0 && strncmp(text, "ws://", 5) != 0)
        return error_set(error, ERROR_INVALID, "a server's address must start with http://");
    start = start ? start + 3 : text;
    char *host = arena_copy(arena, start, strcspn(start, "/?#"));
    *out = (Address){.authority = arena_strdup(arena, host)};

    char *colon = strrchr(host, ':');
    int64_t port;
    if (!colon || colon == host || !number_parse_int(colon + 1, &port) || port < 0 || port > 65535)
        return error_set(error, ERROR_INVALID,
                         "'%.200s' is not HOST:PORT, with a port from 0 to 65535", host);
    *colon = '\0';
    if (host[0] == '[' && colon[-1] == ']') {
        colon[-1] = '\0';
        host++;
    }
    out->host = host;
    out->port = (int)port;
    const char *token = strstr(start, "token=");
    if (token) out->token = arena_copy(arena, token + 6, strcspn(token + 6, "&# \r\n"));
    return true;
}

static void add_escaped(Text *out, const char *text, const char *spared) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        text_printf(out, isalnum(*at) || strchr(spared, *at) ? "%c" : "%%%02X", *at);
}

void address_add_target(Text *out, const char *path, const cJSON *query) {
    /* After two slashes, a browser would read the name of another host. */
    text_add_char(out, '/');
    add_escaped(out, path + strspn(path, "/"), "/-_.");
    char separator = '?';
    const cJSON *argument;
    cJSON_ArrayForEach(argument, query) {
        if (!cJSON_IsString(argument)) continue;
        text_add_char(out, separator);
        add_escaped(out, argument->string, "-_.");
        text_add_char(out, '=');
        add_escaped(out, argument->valuestring, "-_.");
        separator = '&';
    }
}

Dial *dial_of(struct lws *wsi) { return lws_context_user(lws_get_context(wsi)); }

int dial_end(Dial *dial, bool ok) {
    if (!dial->over) dial->ok = ok;
    dial->over = true;
    return -1;
}

int dial_default(struct lws *wsi, enum lws_callback_reasons reason, const void *in) {
    bool unreached = reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR;
    if (!unreached && reason != LWS_CALLBACK_CLOSED_CLIENT_HTTP &&
        reason != LWS_CALLBACK_CLIENT_CLOSED)
        return 0;
    Dial *dial = dial_of(wsi);
    if (dial->over) return 0;
    if (unreached)
        error_set(dial->error, ERROR_SYSTEM, "cannot reach a server at %s: %s",
                  dial->address->authority, in ? (const char *)in : "no answer");
    else
        error_set(dial->error, ERROR_SYSTEM, "the server at %s hung up before it had finished",
                  dial->address->authority);
    lws_cancel_service(lws_get_context(wsi));
    dial_end(dial, false);
    return 0;
}

bool dial_run(Dial *dial, const char *method, const char *path, lws_callback_function *callback) {
    const struct lws_protocols protocols[] = {
        {.name = "gamespect", .callback = callback, .rx_buffer_size = BUFFER_SIZE}, {0}};
    lws_set_log_level(0, NULL);
    /* The empty proxy keeps the token from going to one that the environment names. */
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = strchr(dial->address->host, ':') ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6,
        .http_proxy_address = "",
        .gid = -1,
        .uid = -1,
        .user = dial,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = BUFFER_SIZE,
        .timeout_secs = 120});
    if (!context) return error_set(dial->error, ERROR_SYSTEM, "cannot start libwebsockets");

    if (!lws_client_connect_via_info(
            &(struct lws_client_connect_info){.context = context,
                                              .address = dial->address->host,
                                              .port = dial->address->port,
                                              .host = dial->address->authority,
                                              .path = path,
                                              .method = method,
                                              .local_protocol_name = "gamespect",
                                              .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
                                              .protocol = method ? NULL : "gamespect"}) &&
        !dial->over) {
        error_set(dial->error, ERROR_SYSTEM, "cannot reach a server at %s",
                  dial->address->authority);
        dial_end(dial, false);
    }
    while (!dial->over) lws_service(context, 0);
    lws_context_destroy(context);
    return dial->ok;
}
