/* HTTP on the network thread: letting a request in, and reading it. A websocket with no subprotocol
 * also arrives here, and is the feed. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "server/api/address.h"
#include "server/net/access.h"
#include "server/net/response.h"
#include "server/net/state.h"
#include "server/net/workers.h"
#include "server/net/writer.h"
#include "web/files.h"

/* What a browser is given outside the API. */

#define PLAIN_TYPE "text/plain; charset=utf-8"

static const char *type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".woff2", "font/woff2"}};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(types); i++)
        if (strcmp(ending, types[i][0]) == 0) return types[i][1];
    return "application/octet-stream";
}

static const Embedded *find_file(const char *name) {
    for (const Embedded *file = web_files; file->name; file++)
        if (strcmp(file->name, name) == 0) return file;
    return NULL;
}

static void send_file(Peer *peer, int status, const Embedded *file) {
    response_send(peer, status, type_of(file->name), "", file->start,
                  (size_t)(file->end - file->start));
}

/* One of the dashboard's files. Any other path is one of its views, and gives the page itself. */
static void pages_send_file(Peer *peer, const char *path) {
    const Embedded *file = find_file(path + strspn(path, "/"));
    send_file(peer, HTTP_STATUS_OK, file ? file : find_file("index.html"));
}

/* Sets the token as a cookie, and sends the browser to the same address without it. */
static void pages_trade_token(Peer *peer, const Server *server, const Request *request) {
    cJSON *query = cJSON_Duplicate(request->query, true);
    cJSON_DeleteItemFromObjectCaseSensitive(query, "token");
    Text headers = {0};
    text_add(&headers, access_cookie(request->arena, server, request_text(request, "token", "")));
    text_add(&headers, "Location: ");
    address_add_target(&headers, request->path, query);
    text_add(&headers, "\r\n");
    response_send(peer, HTTP_STATUS_SEE_OTHER, PLAIN_TYPE, text_string(&headers), "", 0);
    text_free(&headers);
    cJSON_Delete(query);
}

/* A browser holds back its cookie from a link on another site, but sends it for what the page then
 * loads. So it is given the dashboard's own page, which holds no data: with a cookie its script
 * loads and all is well, and without one it stays a notice that says how to get in. */
static bool send_door(Peer *peer, struct lws *wsi, const Request *request) {
    const char *accept = access_header(request->arena, wsi, WSI_TOKEN_HTTP_ACCEPT);
    if (strcmp(request->path, "/door.css") == 0)
        pages_send_file(peer, request->path);
    else if (accept && strstr(accept, "text/html"))
        send_file(peer, HTTP_STATUS_UNAUTHORIZED,
                  find_file(request_text(request, "token", NULL) ? "spent.html" : "index.html"));
    else
        return false;
    return true;
}

static void pages_send_refusal(Peer *peer, struct lws *wsi, const Request *request, int status,
                               const Error *error) {
    if (status == HTTP_STATUS_UNAUTHORIZED && send_door(peer, wsi, request)) return;
    Text text = {0};
    text_printf(&text, "gamespect: %s\n", error->message);
    response_send(peer, status, PLAIN_TYPE, "", text_string(&text), text.length);
    text_free(&text);
}

enum { MAX_BODY = 4 << 20 };

typedef struct {
    Pass pass;
    Peer *peer;
    ApiJob *job; /* While its body is arriving. */
} HttpVisit;

const size_t http_visit_size = sizeof(HttpVisit);

/* libwebsockets has decoded the arguments, and keeps each as a fragment of one header. */
static const cJSON *read_query(Arena *arena, struct lws *wsi) {
    cJSON *query = json_keep(arena, cJSON_CreateObject());
    int size = lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_URI_ARGS) + 2;
    char *pair = arena_alloc(arena, (size_t)size, 1);
    for (int i = 0; lws_hdr_copy_fragment(wsi, pair, size, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0; i++) {
        char *equals = strchr(pair, '=');
        if (equals) *equals = '\0';
        if (pair[0]) json_put(query, pair, json_string(equals ? equals + 1 : ""));
    }
    return query;
}

static bool is_api(const Request *request) {
    return strncmp(request->path, "/api/", 5) == 0 || strcmp(request->path, "/metrics") == 0;
}

/* A load balancer has no token and knows none of the server's names, so this tells it nothing else.
 */
static int send_health(struct lws *wsi, Peer *peer) {
    const char *trouble = monitor_trouble(server_of(wsi)->monitor);
    char words[80];
    int length = snprintf(words, sizeof words, "%s\n", trouble ? trouble : "ok");
    response_send(peer, trouble ? HTTP_STATUS_SERVICE_UNAVAILABLE : HTTP_STATUS_OK, "text/plain",
                  "", words, (size_t)length);
    return 0;
}

/* Returns the status of the refusal, or 0 when the caller may come in. */
static int admit(struct lws *wsi, Pass *pass, Request *request, Error *error) {
    const char *token = is_api(request) ? NULL : request_text(request, "token", NULL);
    int refusal = access_admit_person(request->arena, wsi, token, pass, error);
    if (refusal) return refusal;
    const Grant *grant = &pass->quota->grant;
    request->role = grant->role;
    request->name = strcmp(grant->name, GRANT_PRINTED) == 0 ? NULL : grant->name;
    return 0;
}

static int read_head(struct lws *wsi, Pass *pass, Request *request, int64_t *body_size,
                     Error *error) {
    char *uri;
    int uri_length, method = lws_http_get_uri_and_method(wsi, &uri, &uri_length);
    request->method = method == LWSHUMETH_POST ? "POST" : "GET";
    request->query = read_query(request->arena, wsi);
    int refusal = admit(wsi, pass, request, error);
    if (refusal) return refusal;
    if (method != LWSHUMETH_GET && (method != LWSHUMETH_POST || !is_api(request))) {
        error_set(error, ERROR_INVALID, "this server takes GET, and POST for its API");
        return HTTP_STATUS_METHOD_NOT_ALLOWED;
    }
    const char *size = access_header(request->arena, wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (method == LWSHUMETH_GET) return 0;
    if (!size || !number_parse_int(size, body_size) || *body_size < 0) {
        error_set(error, ERROR_INVALID, "a POST needs a Content-Length");
        return HTTP_STATUS_LENGTH_REQUIRED;
    }
    if (*body_size <= MAX_BODY) return 0;
    error_set(error, ERROR_LIMIT, "a request's body can have up to %d MiB", MAX_BODY >> 20);
    return api_status(ERROR_LIMIT);
}

static void hand_over(struct lws *wsi, HttpVisit *visit) {
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    workers_add(server_of(wsi)->workers, visit->job);
    visit->job = NULL;
}

static int begin_request(struct lws *wsi, HttpVisit *visit, const char *path) {
    if (visit->peer || !(visit->peer = peer_new(&server_of(wsi)->hub, wsi))) return -1;
    if (strcmp(path, "/healthz") == 0 && lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI))
        return send_health(wsi, visit->peer);
    ApiJob *job = job_new(visit->peer);
    Request *request = &job->request;
    request->path = arena_strdup(&job->arena, path);
    Error error;
    int64_t body_size = 0;
    int refusal = read_head(wsi, &visit->pass, request, &body_size, &error);
    if (!refusal && is_api(request)) {
        visit->job = job;
        if (!body_size) hand_over(wsi, visit);
        return 0;
    }
    if (refusal && is_api(request))
        response_send_error(job->peer, refusal, &error);
    else if (refusal)
        pages_send_refusal(job->peer, wsi, request, refusal, &error);
    else if (request_text(request, "token", NULL))
        pages_trade_token(job->peer, server_of(wsi), request);
    else
        pages_send_file(job->peer, request->path);
    job_free(job);
    return 0;
}

static int check_feed(struct lws *wsi, HttpVisit *visit) {
    Arena arena = {0};
    Error error;
    const char *path = access_header(&arena, wsi, WSI_TOKEN_GET_URI);
    Request request = {.path = "/api/feed", .arena = &arena};
    int refusal = admit(wsi, &visit->pass, &request, &error);
    if (!path || strcmp(path, request.path) != 0) {
        error_set(&error, ERROR_NOT_FOUND,
                  "the websockets are /api/feed, and /agent with the subprotocol gamespect");
        refusal = HTTP_STATUS_NOT_FOUND;
    }
    arena_free(&arena);
    return refusal ? response_refuse_upgrade(wsi, refusal, &error) : 0;
}

static int begin_feed(struct lws *wsi, HttpVisit *visit) {
    Server *server = server_of(wsi);
    visit->peer = peer_new(&server->hub, wsi);
    return visit->peer && writer_add_watcher(server->writer, visit->peer) ? 0 : -1;
}

static int end_visit(HttpVisit *visit) {
    if (!visit) return 0;
    quotas_leave(&visit->pass);
    if (visit->job) job_free(visit->job);
    if (visit->peer) peer_closed(visit->peer);
    *visit = (HttpVisit){0};
    return 0;
}

int http_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                  size_t length) {
    HttpVisit *visit = user;
    switch (reason) {
    /* Turning a socket down closes only libwebsockets' copy of it. */
    case LWS_CALLBACK_FILTER_NETWORK_CONNECTION:
        return pending_enter(&server_of(wsi)->pending, (int)(intptr_t)in);
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        hub_attend(&server_of(wsi)->hub);
        pending_attend(&server_of(wsi)->pending);
        return 0;
    case LWS_CALLBACK_HTTP: return begin_request(wsi, visit, in);
    case LWS_CALLBACK_HTTP_BODY:
        if (visit && visit->job) text_add_bytes(&visit->job->body, in, length);
        return 0;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        if (visit && visit->job) hand_over(wsi, visit);
        return 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return visit && visit->peer ? peer_write(visit->peer, LWS_WRITE_HTTP) : 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return strcasecmp(in, "websocket") == 0 ? 0 : -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: return check_feed(wsi, visit);
    case LWS_CALLBACK_ESTABLISHED: return begin_feed(wsi, visit);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return visit->peer ? peer_write(visit->peer, LWS_WRITE_TEXT) : 0;
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED: return end_visit(visit);
    default: return 0;
    }
}
