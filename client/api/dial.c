/* The part of a client's connection that HTTP and websockets share. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/api/dial.h"
#include "schemas/certificate.h"

enum { BUFFER_SIZE = 1 << 16 };

Dial *dial_of(struct lws *wsi) { return lws_context_user(lws_get_context(wsi)); }

int dial_end(Dial *dial, bool ok) {
    if (!dial->over) dial->ok = ok;
    dial->over = true;
    return -1;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static int show_token(struct lws *wsi, unsigned char **at, size_t room) {
    const char *token = dial_of(wsi)->address->token;
    if (!token && !(token = setting("GAMESPECT_TOKEN"))) return 0;
    char bearer[128];
    snprintf(bearer, sizeof bearer, "Bearer %.*s", (int)strcspn(token, " \r\n"), token);
    return lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, (unsigned char *)bearer,
                                        (int)strlen(bearer), at, *at + room);
}

static int distrust(Dial *dial, X509_STORE_CTX *chain) {
    return dial_end(dial,
                    error_set(dial->error, ERROR_DENIED, "the certificate of %s is not trusted: %s",
                              dial->address->authority,
                              X509_verify_cert_error_string(X509_STORE_CTX_get_error(chain))));
}

static bool explain_unreached(struct lws *wsi, const char *why) {
    Dial *dial = dial_of(wsi);
    unsigned status = lws_http_client_http_response(wsi);
    if (status == HTTP_STATUS_UNAUTHORIZED || status == HTTP_STATUS_FORBIDDEN)
        return error_set(dial->error, ERROR_DENIED,
                         "%s refused with status %u: this needs a token that may edit",
                         dial->address->authority, status);
    return error_set(dial->error, ERROR_SYSTEM, "cannot reach a server at %s: %s",
                     dial->address->authority, why ? why : "no answer");
}

int dial_default(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                 size_t length) {
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: return show_token(wsi, in, length);
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        return certificate_passes(user, length, dial_of(wsi)->address->host)
                   ? 0
                   : distrust(dial_of(wsi), user);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        if (!dial_of(wsi)->over) explain_unreached(wsi, in);
        break;
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_CLIENT_CLOSED:
        if (dial_of(wsi)->over) return 0;
        error_set(dial_of(wsi)->error, ERROR_SYSTEM,
                  "the server at %s hung up before it had finished",
                  dial_of(wsi)->address->authority);
        break;
    default: return 0;
    }
    lws_cancel_service(lws_get_context(wsi));
    dial_end(dial_of(wsi), false);
    return 0;
}

bool dial_run(Dial *dial, const char *method, const char *path, lws_callback_function *callback) {
    const struct lws_protocols protocols[] = {
        {.name = "gamespect", .callback = callback, .rx_buffer_size = BUFFER_SIZE}, {0}};
    bool secure = dial->address->secure;
    const char *trusted = secure ? setting("GAMESPECT_CA") : NULL;
    if (trusted && access(trusted, R_OK) != 0)
        return error_from_errno(dial->error, "GAMESPECT_CA: cannot read %s", trusted);
    lws_set_log_level(0, NULL);
    /* The empty proxy keeps the token from going to one that the environment names. */
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = (strchr(dial->address->host, ':') ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6) |
                   (secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .client_ssl_ca_filepath = trusted,
        .http_proxy_address = "",
        .gid = -1,
        .uid = -1,
        .user = dial,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = BUFFER_SIZE,
        .timeout_secs = 120});
    if (!context) return error_set(dial->error, ERROR_SYSTEM, "cannot start libwebsockets");

    if (!lws_client_connect_via_info(&(struct lws_client_connect_info){
            .context = context,
            .address = dial->address->host,
            .port = dial->address->port,
            .host = dial->address->authority,
            .path = path,
            .method = method,
            .local_protocol_name = "gamespect",
            .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (secure ? LCCSCF_USE_SSL : 0),
            .alpn = "http/1.1",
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
