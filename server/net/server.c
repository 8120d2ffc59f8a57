#include "server/net/server.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/os.h"
#include "server/net/workers.h"
#include "server/net/writer.h"

enum { BUFFER_SIZE = 1 << 16, MAX_HEADERS_SIZE = 1 << 15, MAX_CONNECTIONS = 8192 };

const char *server_authority(const Server *server) { return server->hosts.own.authority; }

Address server_address(const Server *server, Arena *arena) {
    return hosts_public(arena, &server->hosts);
}

const char *server_token(const Server *server) { return server->token; }

static bool refuse(const char *what, const char *path, Error *error) {
    unsigned long code = ERR_get_error();
    const char *why =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    return error_set(error, ERROR_INVALID, "cannot use %s as %s: %s", path, what,
                     why ? why : "OpenSSL gives no reason");
}

/* libwebsockets would fail on these too, but without saying why. */
static bool check_files(const char *certificate, const char *key, Error *error) {
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    if (!trial) return error_no_memory(error);
    SSL_CTX_set_default_passwd_cb_userdata(trial, ""); /* Else it would prompt for one. */
    bool ok = (SSL_CTX_use_certificate_chain_file(trial, certificate) == 1 ||
               refuse("a certificate in PEM form", certificate, error)) &&
              ((SSL_CTX_use_PrivateKey_file(trial, key, SSL_FILETYPE_PEM) == 1 &&
                SSL_CTX_check_private_key(trial) == 1) ||
               refuse("the certificate's key, in PEM form with no passphrase", key, error));
    SSL_CTX_free(trial);
    return ok;
}

/* Has a listener speak TLS 1.2 or later, with a chain of certificates and its key in PEM files. */
static bool configure_tls(struct lws_context_creation_info *settings, const char *certificate,
                          const char *key, Error *error) {
    settings->options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    settings->ssl_cert_filepath = certificate;
    settings->ssl_private_key_filepath = key;
    settings->ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION;
    settings->alpn = "http/1.1"; /* Responses are written as its bytes. */
    return check_files(certificate, key, error);
}

static bool start_listening(Server *server, const ServerOptions *options, Error *error) {
    const Address *address = &server->hosts.own;
    struct lws_protocols *protocols = arena_alloc(&server->arena, 3, sizeof *protocols);
    protocols[0] = (struct lws_protocols){"http", http_on_event, http_visit_size,
                                          .rx_buffer_size = 0, .tx_packet_size = 2 * BUFFER_SIZE};
    protocols[1] = (struct lws_protocols){"gamespect", agents_on_event, agents_visit_size,
                                          .rx_buffer_size = BUFFER_SIZE};
    bool is_six = strchr(address->host, ':');
    bool is_every = strcmp(address->host, is_six ? "::" : "0.0.0.0") == 0;
    struct lws_context_creation_info settings = {
        .iface = is_every ? NULL : address->host,
        .port = address->port,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (is_six ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6),
        .gid = -1,
        .uid = -1,
        .user = server,
        .pt_serv_buf_size = BUFFER_SIZE,
        .max_http_header_data2 = MAX_HEADERS_SIZE,
        .timeout_secs = 30,
        /* Its table of sockets is quickest when it has a place for every possible file. */
        .fd_limit_per_thread = os_file_limit() > SERVER_MAX_FILES ? MAX_CONNECTIONS : 0};
    if (address->secure &&
        !configure_tls(&settings, options->tls_certificate, options->tls_key, error))
        return false;
    lws_set_log_level(0, NULL);
    server->hub.context = lws_create_context(&settings);
    struct lws_vhost *vhost =
        server->hub.context ? lws_create_vhost(server->hub.context, &settings) : NULL;
    int port = vhost ? lws_get_vhost_listen_port(vhost) : 0;
    if (port <= 0)
        return error_set(error, ERROR_SYSTEM,
                         "cannot listen on %s: the address is in use, or not allowed",
                         address->authority);
    server->pending.context = server->hub.context;
    server->pending.vhost = vhost;
    hosts_set_port(&server->arena, &server->hosts, port);
    return true;
}

static bool make_token(Server *server, Store *store, const ServerOptions *options, Error *error) {
    /* What a shared server prints is likely to be kept in a log. */
    if (!options->make_token || hosts_is_shared(&server->hosts)) return true;
    const Grant printed = {.role = ROLE_ADMIN, .name = GRANT_PRINTED};
    return (server->token = store_add_grant(store, &server->arena, &printed, error));
}

static bool open_store(Server *server, const ServerOptions *options, Error *error) {
    server->db = arena_strdup(&server->arena, options->db);
    Store *store = store_open(server->db, STORE_CREATE, error);
    server->identity = store ? store_identity(store, &server->arena, error) : NULL;
    if (!server->identity || !make_token(server, store, options, error)) {
        store_close(store);
        return false;
    }
    store_insist_on(store, server->identity);
    if (!(server->monitor = monitor_start(&server->arena, &server->hub, store, error)))
        return false;
    server->pending.monitor = server->monitor;
    server->quotas = (Quotas){.context = server->hub.context,
                              .monitor = server->monitor,
                              .rate = options->rate ? options->rate : SERVER_DEFAULT_RATE,
                              .games = options->games ? options->games : SERVER_DEFAULT_GAMES};
    quotas_watch(&server->quotas);
    store = store_open(server->db, STORE_EXISTING, error);
    if (!store) return false;
    store_insist_on(store, server->identity);
    return (server->writer = writer_start(server, store, options->key_size, error));
}

static void serve(void *argument) {
    Server *server = argument;
    while (server->running && lws_service(server->hub.context, 0) >= 0) continue;
}

Server *server_start(const ServerOptions *options, Error *error) {
    Server *server = calloc(1, sizeof *server);
    if (!server) {
        error_no_memory(error);
        return NULL;
    }
    server->hub.lock = lock_new(&server->arena);
    server->hub.drained = condition_new(&server->arena, server->hub.lock);
    server->running = true;
    server->workers = workers_new(server);
    if (hosts_read(&server->arena, options->listen, options->url, options->tls_certificate,
                   &server->hosts, error) &&
        start_listening(server, options, error) && open_store(server, options, error) &&
        (server->network = thread_start(serve, server, error)))
        return server;
    server_stop(server);
    return NULL;
}

void server_stop(Server *server) {
    if (server->network) {
        server->running = false;
        lws_cancel_service(server->hub.context);
        thread_join(server->network);
    }
    /* From here on, no thread may try to wake the network's. */
    lock_take(server->hub.lock);
    struct lws_context *context = server->hub.context;
    server->hub.context = NULL;
    lock_release(server->hub.lock);
    pending_close(&server->pending);
    if (context) lws_context_destroy(context);

    workers_stop(server->workers);
    if (server->writer) writer_stop(server->writer);
    if (server->monitor) monitor_stop(server->monitor);
    arena_free(&server->quotas.arena);
    arena_free(&server->arena);
    free(server);
}
