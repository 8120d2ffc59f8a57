#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "server/api/remote.h"
#include "server/edge/access.h"
#include "server/edge/workers.h"
#include "server/edge/writer.h"
#include "server/plain.h"

enum { BUFFER_SIZE = 1 << 16, MAX_HEADERS_SIZE = 1 << 15, MAX_CONNECTIONS = 8192 };

void server_say(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.data) fprintf(stderr, "gamespect: %s\n", plain_text(text.data));
    text_free(&text);
}

const char *server_authority(const Server *server) { return server->authority; }

const char *server_token(const Server *server) { return server->token; }

static bool read_listen(Arena *arena, const char *text, Address *out, Error *error) {
    if (!address_parse(arena, text, out, error)) return false;
    if (strcmp(out->host, "localhost") == 0) out->host = "127.0.0.1";
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, out->host, &four) == 1 && ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET)
        return true;
    return (inet_pton(AF_INET6, out->host, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six)) ||
           error_set(error, ERROR_INVALID,
                     "%s is not a loopback address; games report without a key, so the server"
                     " listens only on 127.0.0.1, localhost or [::1]",
                     out->host);
}

static bool start_listening(Server *server, const Address *address, Error *error) {
    struct lws_protocols *protocols = arena_alloc(&server->arena, 3, sizeof *protocols);
    protocols[0] = (struct lws_protocols){"http", http_on_event, http_visit_size,
                                          .rx_buffer_size = 0, .tx_packet_size = 2 * BUFFER_SIZE};
    protocols[1] = (struct lws_protocols){"gamespect", agents_on_event, agents_visit_size,
                                          .rx_buffer_size = BUFFER_SIZE};
    bool is_six = strchr(address->host, ':');
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    struct lws_context_creation_info settings = {
        .iface = address->host,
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
        .fd_limit_per_thread = files.rlim_cur > SERVER_MAX_FILES ? MAX_CONNECTIONS : 0};
    lws_set_log_level(0, NULL);
    server->hub.context = lws_create_context(&settings);
    struct lws_vhost *vhost =
        server->hub.context ? lws_create_vhost(server->hub.context, &settings) : NULL;
    server->port = vhost ? lws_get_vhost_listen_port(vhost) : 0;
    if (server->port <= 0)
        return error_set(error, ERROR_SYSTEM,
                         "cannot listen on %s: the address is in use, or not allowed",
                         address->authority);
    server->host = is_six ? "[::1]" : address->host;
    server->authority = arena_printf(&server->arena, "%s:%d", server->host, server->port);
    return true;
}

static bool open_store(Server *server, const ServerOptions *options, Error *error) {
    server->db = arena_strdup(&server->arena, options->db);
    server->tokens = store_open(server->db, STORE_CREATE, error);
    if (!server->tokens) return false;
    if (options->make_token &&
        !(server->token = access_new_token(server->tokens, &server->arena, error)))
        return false;
    Store *store = store_open(server->db, STORE_EXISTING, error);
    server->writer = store ? writer_start(server, store, error) : NULL;
    return server->writer;
}

static void *serve(void *argument) {
    Server *server = argument;
    while (server->running && lws_service(server->hub.context, 0) >= 0) continue;
    return NULL;
}

static bool start_network(Server *server, Error *error) {
    server->running = true;
    if ((errno = pthread_create(&server->network, NULL, serve, server)) == 0) return true;
    server->running = false;
    return error_from_errno(error, "cannot start a thread");
}

Server *server_start(const ServerOptions *options, Error *error) {
    Server *server = calloc(1, sizeof *server);
    if (!server) {
        error_no_memory(error);
        return NULL;
    }
    pthread_mutex_init(&server->hub.lock, NULL);
    pthread_cond_init(&server->hub.drained, NULL);
    server->workers = workers_new(server);
    Address address;
    if (read_listen(&server->arena, options->listen, &address, error) &&
        start_listening(server, &address, error) && open_store(server, options, error) &&
        start_network(server, error))
        return server;
    server_stop(server);
    return NULL;
}

void server_stop(Server *server) {
    if (server->running) {
        server->running = false;
        lws_cancel_service(server->hub.context);
        pthread_join(server->network, NULL);
    }
    /* From here on, no thread may try to wake the network's. */
    pthread_mutex_lock(&server->hub.lock);
    struct lws_context *context = server->hub.context;
    server->hub.context = NULL;
    pthread_mutex_unlock(&server->hub.lock);
    if (context) lws_context_destroy(context);

    workers_stop(server->workers);
    if (server->writer) writer_stop(server->writer);
    store_close(server->tokens);
    pthread_cond_destroy(&server->hub.drained);
    pthread_mutex_destroy(&server->hub.lock);
    arena_free(&server->arena);
    free(server);
}
