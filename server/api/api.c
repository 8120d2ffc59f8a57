#include "server/api/api.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"

static const Route *find_route(const Request *request, Error *error) {
    const Route *other_method = NULL;
    for (const Route *const *area = api_areas; *area; area++)
        for (const Route *route = *area; route->path; route++) {
            if (strcmp(route->path, request->path) != 0) continue;
            if (strcmp(route->method, request->method) == 0) return route;
            other_method = route;
        }
    if (other_method)
        error_set(error, ERROR_NOT_FOUND, "%s takes %s", request->path, other_method->method);
    else
        error_set(error, ERROR_NOT_FOUND, "there is no route %.200s", request->path);
    return NULL;
}

bool api_call(Request *request, cJSON **answer, Error *error) {
    *answer = NULL;
    const Route *route = find_route(request, error);
    if (!route) return false;
    if (request->role < route->role)
        return request->role == ROLE_VIEW
                   ? error_set(error, ERROR_DENIED, "this token may only view")
                   : error_set(error, ERROR_DENIED, "this needs a token with the role %s",
                               role_name(route->role));
    bool reads = route->only_reads || strcmp(route->method, "GET") == 0;
    store_begin(request->store, reads ? STORE_READ : STORE_WRITE);
    if (route->stream) return store_end(request->store, route->stream(request, error), error);
    *answer = store_end_json(request->store, route->answer(request, error), error);
    return *answer;
}

int api_status(ErrorKind kind) {
    static const int statuses[] = {
        [ERROR_NONE] = 500,     [ERROR_INVALID] = 400, [ERROR_NOT_FOUND] = 404,
        [ERROR_CONFLICT] = 409, [ERROR_DENIED] = 403,  [ERROR_LIMIT] = 413,
        [ERROR_SYSTEM] = 500};
    return statuses[kind];
}

const char *request_text(const Request *request, const char *name, const char *fallback) {
    const char *text = json_get_string(request->query, name, "");
    return text[0] ? text : fallback;
}

static bool refuse_int(const char *name, int64_t min, int64_t max, Error *error) {
    if (max == INT64_MAX)
        return error_set(error, ERROR_INVALID, "%s must be a whole number, %" PRId64 " or more",
                         name, min);
    return error_set(error, ERROR_INVALID, "%s must be a whole number from %" PRId64 " to %" PRId64,
                     name, min, max);
}

bool request_int(const Request *request, const char *name, int64_t min, int64_t max, int64_t *out,
                 Error *error) {
    const char *text = request_text(request, name, NULL);
    return !text || (number_parse_int(text, out) && *out >= min && *out <= max) ||
           refuse_int(name, min, max, error);
}

bool request_body_int(const Request *request, const char *name, int64_t min, int64_t max,
                      int64_t *out, Error *error) {
    return (json_as_int(json_get(request->body, name), out) && *out >= min && *out <= max) ||
           refuse_int(name, min, max, error);
}

bool request_game(const Request *request, Game *out, Error *error) {
    return store_find_game(request->store, request->arena, request_text(request, "game", NULL), out,
                           error);
}

bool request_build(const Request *request, const Game *game, int64_t *out, Error *error) {
    const char *name = request_text(request, "build", NULL);
    *out = 0;
    return !name || store_find_build(request->store, game->id, name, out, error);
}

const char *request_author(const Request *request) {
    return request->name ? request->name : json_get_string(request->body, "author", "dashboard");
}

cJSON *api_wrap(const char *name, cJSON *item) {
    cJSON *object = item ? cJSON_CreateObject() : NULL;
    if (json_put(object, name, item)) return object;
    cJSON_Delete(object);
    return NULL;
}
