#include "agent/send/link.h"

#include <errno.h>
#include <libwebsockets.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>

#include "agent/core/agent.h"
#include "base/hash.h"
#include "schemas/block.h"
#include "schemas/certificate.h"

enum { MAX_ADDRESSES = 8, BUFFER_SIZE = 16 << 10, PACKET_SIZE = 256 << 10, DESCRIPTORS = 8 };

static struct lws_context *context;
static struct lws_vhost *hosts[2]; /* For IPv4 and IPv6. */
static char addresses[MAX_ADDRESSES][INET6_ADDRSTRLEN];
static bool is_in_child;

static int add_key(struct lws *connection, unsigned char **at, size_t room) {
    if (!agent.settings.key) return 0;
    char value[TEXT_SIZE + 8];
    int length = snprintf(value, sizeof value, "Bearer %s", agent.settings.key);
    return lws_add_http_header_by_name(connection, (const unsigned char *)"Authorization:",
                                       (const unsigned char *)value, length, at, *at + room);
}

static int check_store(Link *link, struct lws *connection) {
    char identity[TEXT_SIZE];
    int length = lws_hdr_custom_copy(connection, identity, sizeof identity, ENDPOINT_STORE_HEADER,
                                     (int)strlen(ENDPOINT_STORE_HEADER));
    uint64_t store = length > 0 ? hash_bytes(HASH_START, identity, (size_t)length) : 0;
    return link->is_misplaced = !link->admit(store);
}

static int receive(Link *link, const void *bytes, size_t length) {
    if (link->in.length + length > LINK_MAX_MESSAGE) {
        AGENT_WARN_ONCE("the server sent a message past the limit of %d bytes", LINK_MAX_MESSAGE);
        link->denied = true;
        return -1;
    }
    text_add_bytes(&link->in, bytes, length);
    if (link->in.failed) return -1;
    if (!lws_is_final_fragment(link->connection)) return 0;
    Error error = {0};
    cJSON *message = json_parse(text_string(&link->in), link->in.length, &error);
    text_free(&link->in);
    if (message) link->receive(link, message);
    /* A message that memory was too short for comes again on the next connection. */
    return error.kind == ERROR_SYSTEM ? -1 : 0;
}

static int send_next(Link *link) {
    const char *bytes;
    size_t length;
    if (link->closing) {
        lws_close_reason(link->connection, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    if (!link->next(link, &bytes, &length)) return 0;
    /* libwebsockets puts its header before the message, and masks it in place. */
    unsigned char *room = (unsigned char *)text_reserve(&link->out, LWS_PRE + length);
    if (!room) return -1;
    memcpy(room + LWS_PRE, bytes, length);
    enum lws_write_protocol kind = block_is(bytes, length) ? LWS_WRITE_BINARY : LWS_WRITE_TEXT;
    if (lws_write(link->connection, room + LWS_PRE, length, kind) < 0) return -1;
    if (link->out.capacity > PACKET_SIZE) text_free(&link->out);
    link_send(link);
    return 0;
}

/* A server that is away is nothing to speak of. One that turns the game down is. */
static void explain_failure(Link *link, struct lws *connection) {
    unsigned status = lws_http_client_http_response(connection);
    if (status != HTTP_STATUS_UNAUTHORIZED && status != HTTP_STATUS_FORBIDDEN) return;
    AGENT_WARN_ONCE("%s refused this game with HTTP status %u; check %s",
                    agent.settings.server.authority, status,
                    status == HTTP_STATUS_UNAUTHORIZED
                        ? "GAMESPECT_KEY"
                        : "that this is the name in the server's --url");
    link->denied = true;
}

static int distrust(Link *link, X509_STORE_CTX *chain) {
    AGENT_WARN_ONCE("the certificate of %s is not trusted: %s", agent.settings.server.authority,
                    X509_verify_cert_error_string(X509_STORE_CTX_get_error(chain)));
    link->denied = true;
    return -1;
}

static void forget_connection(Link *link) {
    link->state = LINK_CLOSED;
    link->connection = NULL;
    text_free(&link->in);
    text_free(&link->out);
    link_wake();
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                    size_t length) {
    Link *link = connection ? lws_get_opaque_user_data(connection) : NULL;
    if (!link) return 0;
    switch (event) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: return add_key(connection, data, length);
    case LWS_CALLBACK_CLIENT_FILTER_PRE_ESTABLISH: return check_store(link, connection);
    case LWS_CALLBACK_CLIENT_RECEIVE: return receive(link, data, length);
    case LWS_CALLBACK_CLIENT_WRITEABLE: return send_next(link);
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        return certificate_passes(user, length, agent.settings.server.host) ? 0
                                                                            : distrust(link, user);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->state = LINK_OPEN;
        link->connection = connection;
        link_send(link);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        explain_failure(link, connection);
        /* fall through */
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(connection, NULL);
        forget_connection(link);
        return 0;
    default: return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {"gamespect", on_event, .rx_buffer_size = BUFFER_SIZE, .tx_packet_size = PACKET_SIZE},
    {0},
};

static struct lws_context_creation_info describe(uint64_t options) {
    if (agent.settings.server.secure) options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    return (struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = options,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = DESCRIPTORS,
        .http_proxy_address = "", /* Else the game's http_proxy would be followed. */
        .client_ssl_ca_filepath = agent.settings.authorities,
    };
}

static void create_context(void) {
    struct lws_context_creation_info info = describe(LWS_SERVER_OPTION_EXPLICIT_VHOSTS);
    STORE(context, lws_create_context(&info));
}

void link_reset(void) {
    context = NULL;
    hosts[0] = hosts[1] = NULL;
    is_in_child = true;
}

bool link_prepare(void) {
    lws_set_log_level(0, NULL);
    /* OpenSSL would otherwise free its state at exit, under a handshake that is still going. */
    if (agent.settings.server.secure) OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    /* A fork may have caught the parent's link holding one of OpenSSL's locks. These are new. */
    if (agent.settings.server.secure && is_in_child) OSSL_LIB_CTX_set0_default(OSSL_LIB_CTX_new());
    system_keeping_sigpipe(create_context);
    return context != NULL;
}

size_t link_resolve(void) {
    return system_resolve(agent.settings.server.host, addresses, MAX_ADDRESSES);
}

/* Making a host reads the trusted certificates, which is too slow for the game's thread. */
static struct lws_vhost *host_for(const char *address) {
    bool six = strchr(address, ':') != NULL;
    struct lws_context_creation_info info = describe(six ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6);
    if (hosts[six]) return hosts[six];
    /* libwebsockets 4.1 overlooks one failed allocation here, and crashes when the host is used. */
    errno = 0;
    struct lws_vhost *host = lws_create_vhost(context, &info);
    return hosts[six] = errno == ENOMEM ? NULL : host;
}

void link_connect(Link *link, size_t address) {
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 30,
                                         .secs_since_valid_hangup = 60};
    const Endpoint *server = &agent.settings.server;
    struct lws_client_connect_info info = {
        .context = context,
        .vhost = host_for(addresses[address]),
        .address = addresses[address],
        .port = server->port,
        .host = server->authority,
        .path = server->path,
        .protocol = protocols[0].name,
        .alpn = "http/1.1",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server->secure ? LCCSCF_USE_SSL : 0),
        .retry_and_idle_policy = &pings,
        .opaque_user_data = link,
    };
    link->state = LINK_CONNECTING;
    link->closing = link->denied = link->is_misplaced = false;
    if (!info.vhost || !lws_client_connect_via_info(&info)) forget_connection(link);
}

void link_send(Link *link) {
    if (link->state == LINK_OPEN) lws_callback_on_writable(link->connection);
}

void link_serve(void) {
    if (lws_service(context, 0) < 0) system_wait(&(uint32_t){0}, 0, 100);
}

void link_wake(void) {
    struct lws_context *made = LOAD(context);
    if (made) lws_cancel_service(made);
}
