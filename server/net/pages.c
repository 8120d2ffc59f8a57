#include "server/net/pages.h"

#include <string.h>

#include "server/api/address.h"
#include "server/net/access.h"
#include "server/net/response.h"
#include "web/files.h"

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

void pages_send_file(Peer *peer, const char *path) {
    const Embedded *file = find_file(path + strspn(path, "/"));
    send_file(peer, HTTP_STATUS_OK, file ? file : find_file("index.html"));
}

void pages_trade_token(Peer *peer, const Server *server, const Request *request) {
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

void pages_send_refusal(Peer *peer, struct lws *wsi, const Request *request, int status,
                        const Error *error) {
    if (status == HTTP_STATUS_UNAUTHORIZED && send_door(peer, wsi, request)) return;
    Text text = {0};
    text_printf(&text, "gamespect: %s\n", error->message);
    response_send(peer, status, PLAIN_TYPE, "", text_string(&text), text.length);
    text_free(&text);
}
