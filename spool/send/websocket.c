#include "spool/send/websocket.h"

#include <errno.h>
#include <libwebsockets.h>
#include <openssl/crypto.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "schemas/block.h"
#include "spool/atomics.h"

enum { NAME_SIZE = 256, BUFFER_SIZE = 16 << 10, PACKET_SIZE = 256 << 10, DESCRIPTORS = 8 };

static int add_bearer(const char *bearer, struct lws *connection, unsigned char **at, size_t room) {
    if (!bearer) return 0;
    char value[NAME_SIZE + 8];
    snprintf(value, sizeof value, "Bearer %.*s", (int)strcspn(bearer, " \r\n"), bearer);
    return lws_add_http_header_by_name(
        connection, (const unsigned char *)"Authorization:", (const unsigned char *)value,
        (int)strlen(value), at, *at + room);
}

static int check_store(Websocket *socket, struct lws *connection) {
    char identity[NAME_SIZE];
    int length = lws_hdr_custom_copy(connection, identity, sizeof identity, ENDPOINT_STORE_HEADER,
                                     (int)strlen(ENDPOINT_STORE_HEADER));
    uint64_t store = length > 0 ? hash_bytes(HASH_START, identity, (size_t)length) : 0;
    if (socket->admit(socket, store)) return 0;
    error_set(websocket_blame(socket, CLOSE_NOT_ADMITTED), ERROR_INVALID,
              "%s serves another database", socket->client->server->authority);
    return -1;
}

static int receive(Websocket *socket, const void *bytes, size_t length) {
    if (socket->in.length + length > WEBSOCKET_MAX_MESSAGE) {
        error_set(websocket_blame(socket, CLOSE_OVERSIZED), ERROR_LIMIT,
                  "the server sent a message past the limit of %d bytes", WEBSOCKET_MAX_MESSAGE);
        return -1;
    }
    text_add_bytes(&socket->in, bytes, length);
    if (socket->in.failed) return -1;
    if (!lws_is_final_fragment(socket->connection)) return 0;
    Error error = {0};
    cJSON *message = json_parse(text_string(&socket->in), socket->in.length, &error);
    text_free(&socket->in);
    if (message) socket->receive(socket, message);
    /* A message that memory was too short for comes again on the next connection. */
    return error.kind == ERROR_SYSTEM ? -1 : 0;
}

static int send_next(Websocket *socket) {
    const char *bytes;
    size_t length;
    if (socket->closing) {
        lws_close_reason(socket->connection, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    if (!socket->next(socket, &bytes, &length)) return 0;
    /* libwebsockets puts its header before the message, and masks it in place. */
    unsigned char *room = (unsigned char *)text_reserve(&socket->out, LWS_PRE + length);
    if (!room) return -1;
    memcpy(room + LWS_PRE, bytes, length);
    enum lws_write_protocol kind = block_is(bytes, length) ? LWS_WRITE_BINARY : LWS_WRITE_TEXT;
    if (lws_write(socket->connection, room + LWS_PRE, length, kind) < 0) return -1;
    if (socket->out.capacity > PACKET_SIZE) text_free(&socket->out);
    int patience = socket->client->patience_seconds;
    if (patience) lws_set_timeout(socket->connection, PENDING_TIMEOUT_USER_OK, patience);
    websocket_send(socket);
    return 0;
}

static void explain_failure(Websocket *socket, struct lws *connection, const char *why) {
    const char *server = socket->client->server->authority;
    unsigned status = socket->http_status =
        connection ? lws_http_client_http_response(connection) : 0;
    if (status == HTTP_STATUS_UNAUTHORIZED || status == HTTP_STATUS_FORBIDDEN)
        error_set(websocket_blame(socket, CLOSE_FORBIDDEN), ERROR_DENIED,
                  "%s refused with status %u", server, status);
    else
        error_set(websocket_blame(socket, CLOSE_BROKEN), ERROR_SYSTEM,
                  "cannot reach a server at %s: %s", server, why ? why : "no answer");
}

/* Judges one step of a chain's verification, given OpenSSL's own verdict. libwebsockets 4.1 cuts a
 * host at its first colon, and so has OpenSSL compare an IPv6 address with the wrong name. */
static int check_certificate(Websocket *socket, X509_STORE_CTX *chain, bool passes) {
    const Endpoint *server = socket->client->server;
    if (!passes && X509_STORE_CTX_get_error(chain) == X509_V_ERR_HOSTNAME_MISMATCH &&
        strchr(server->host, ':')) {
        passes = X509_check_ip_asc(X509_STORE_CTX_get0_cert(chain), server->host, 0) == 1;
        X509_STORE_CTX_set_error(chain, passes ? X509_V_OK : X509_V_ERR_IP_ADDRESS_MISMATCH);
    }
    if (passes) return 0;
    error_set(websocket_blame(socket, CLOSE_UNTRUSTED), ERROR_DENIED,
              "the certificate of %s is not trusted: %s", server->authority,
              X509_verify_cert_error_string(X509_STORE_CTX_get_error(chain)));
    return -1;
}

static void forget_connection(Websocket *socket) {
    error_set(websocket_blame(socket, CLOSE_BROKEN), ERROR_SYSTEM,
              "the server at %s hung up before it had finished", socket->client->server->authority);
    socket->state = WEBSOCKET_CLOSED;
    socket->connection = NULL;
    text_free(&socket->in);
    text_free(&socket->out);
    lws_cancel_service(socket->client->context);
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                    size_t length) {
    Websocket *socket = connection ? lws_get_opaque_user_data(connection) : NULL;
    if (!socket) return 0;
    switch (event) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_bearer(socket->client->bearer, connection, data, length);
    case LWS_CALLBACK_CLIENT_FILTER_PRE_ESTABLISH: return check_store(socket, connection);
    case LWS_CALLBACK_CLIENT_RECEIVE: return receive(socket, data, length);
    case LWS_CALLBACK_CLIENT_WRITEABLE: return send_next(socket);
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        return check_certificate(socket, user, length);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        socket->state = WEBSOCKET_OPEN;
        socket->connection = connection;
        websocket_send(socket);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        explain_failure(socket, connection, data);
        /* fall through */
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(connection, NULL);
        forget_connection(socket);
        return 0;
    default: return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {"gamespect", on_event, .rx_buffer_size = BUFFER_SIZE, .tx_packet_size = PACKET_SIZE},
    {0},
};

static struct lws_context_creation_info describe(const WebsocketClient *client, uint64_t options) {
    if (client->server->secure) options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    return (struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = options,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = DESCRIPTORS,
        .http_proxy_address = "", /* Else http_proxy would be followed. */
        .client_ssl_ca_filepath = client->authorities,
        .timeout_secs = (unsigned)client->patience_seconds,
    };
}

bool websocket_prepare(WebsocketClient *client) {
    lws_set_log_level(0, NULL);
    if (client->server->secure) {
        /* OpenSSL would otherwise free its state at exit, under a handshake that is still going. */
        OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
        /* A fork may have caught the parent holding one of OpenSSL's locks. These are new. */
        if (client->is_in_child) OSSL_LIB_CTX_set0_default(OSSL_LIB_CTX_new());
    }
    struct lws_context_creation_info info = describe(client, LWS_SERVER_OPTION_EXPLICIT_VHOSTS);
    STORE(client->context, lws_create_context(&info));
    return client->context;
}

void websocket_release(WebsocketClient *client) {
    if (client->context) lws_context_destroy(client->context);
}

/* Making a host reads the trusted certificates, which is too slow for the game's thread. */
static struct lws_vhost *host_for(WebsocketClient *client, const char *address) {
    bool six = strchr(address, ':') != NULL;
    struct lws_context_creation_info info =
        describe(client, six ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6);
    if (client->hosts[six]) return client->hosts[six];
    /* libwebsockets 4.1 overlooks one failed allocation here, and crashes when the host is used. */
    errno = 0;
    struct lws_vhost *host = lws_create_vhost(client->context, &info);
    return client->hosts[six] = errno == ENOMEM ? NULL : host;
}

void websocket_connect(Websocket *socket, WebsocketClient *client, const char *address) {
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 30,
                                         .secs_since_valid_hangup = 60};
    const Endpoint *server = client->server;
    struct lws_client_connect_info info = {
        .context = client->context,
        .vhost = host_for(client, address),
        .address = address,
        .port = server->port,
        .host = server->authority,
        .path = server->path,
        .protocol = protocols[0].name,
        .alpn = "http/1.1",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server->secure ? LCCSCF_USE_SSL : 0),
        /* A server that is busy storing answers no ping, and may be given longer. */
        .retry_and_idle_policy = client->patience_seconds ? NULL : &pings,
        .opaque_user_data = socket,
    };
    socket->state = WEBSOCKET_CONNECTING;
    socket->closing = false;
    socket->cause = CLOSE_NO_CAUSE;
    socket->client = client;
    if (info.vhost && lws_client_connect_via_info(&info)) return;
    explain_failure(socket, NULL, NULL);
    forget_connection(socket);
}

void websocket_send(Websocket *socket) {
    if (socket->state == WEBSOCKET_OPEN) lws_callback_on_writable(socket->connection);
}

bool websocket_serve(WebsocketClient *client) { return lws_service(client->context, 0) >= 0; }

void websocket_wake(WebsocketClient *client) {
    struct lws_context *context = LOAD(client->context);
    if (context) lws_cancel_service(context);
}
