#include "server/edge/pages.h"

#include <string.h>

#include "server/api/remote.h"
#include "server/edge/access.h"
#include "server/edge/response.h"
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

void pages_send_file(Peer *peer, const char *path) {
    const Embedded *file = find_file(path + strspn(path, "/"));
    if (!file) file = find_file("index.html");
    response_send(peer, HTTP_STATUS_OK, type_of(file->name), "", file->start,
                  (size_t)(file->end - file->start));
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

void pages_send_refusal(Peer *peer, int status, const Error *error) {
    Text text = {0};
    text_printf(&text, "gamespect: %s\n", error->message);
    response_send(peer, status, PLAIN_TYPE, "", text_string(&text), text.length);
    text_free(&text);
}
