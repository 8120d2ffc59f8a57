/* Routes for keys and tokens, and for what a caller may do. */
#include <string.h>

#include "base/plain.h"
#include "server/routes/routes.h"

static cJSON *get_me(Request *request, Error *error) {
    (void)error;
    return JSON_OBJECT({"name", json_string(request->name)},
                       {"role", json_string(role_name(request->role))});
}

static cJSON *get_routes(Request *request, Error *error) {
    (void)request;
    (void)error;
    cJSON *routes = cJSON_CreateArray();
    for (const Route *const *area = api_areas; *area; area++)
        for (const Route *route = *area; route->path; route++)
            json_push(routes, JSON_OBJECT({"method", json_string(route->method)},
                                          {"path", json_string(route->path)},
                                          {"role", json_string(role_name(route->role))}));
    return api_wrap("routes", routes);
}

static const char *read_name(const Request *request, const char *member, Error *error) {
    const char *name = json_get_string(request->body, member, "");
    if (name[0] && strlen(name) <= VALUE_MAX_STRING &&
        strcmp(name, plain_text(arena_strdup(request->arena, name))) == 0)
        return name;
    error_set(error, ERROR_INVALID, "the %s must be one line of 1 to %d bytes", member,
              VALUE_MAX_STRING);
    return NULL;
}

static cJSON *add(Request *request, const Grant *grant, Error *error) {
    const char *secret = store_add_grant(request->store, request->arena, grant, error);
    return secret ? api_wrap("secret", json_string(secret)) : NULL;
}

static cJSON *get_keys(Request *request, Error *error) {
    return api_wrap("keys", store_grants(request->store, true, error));
}

static cJSON *post_key(Request *request, Error *error) {
    Grant key = {.role = ROLE_REPORT, .game = read_name(request, "game", error)};
    if (!key.game) return NULL;
    key.name = json_get(request->body, "name") ? read_name(request, "name", error) : key.game;
    return key.name ? add(request, &key, error) : NULL;
}

static cJSON *revoke_key(Request *request, Error *error) {
    const char *name = json_get_string(request->body, "name", "");
    return store_revoke_grant(request->store, true, name, error) ? get_keys(request, error) : NULL;
}

static cJSON *get_tokens(Request *request, Error *error) {
    return api_wrap("tokens", store_grants(request->store, false, error));
}

static cJSON *post_token(Request *request, Error *error) {
    Grant token = {.role = role_named(json_get_string(request->body, "role", "view")),
                   .name = read_name(request, "name", error)};
    if (!token.name) return NULL;
    if (token.role < ROLE_VIEW) return api_refuse(error, "the role must be view, edit or admin");
    if (strcmp(token.name, GRANT_PRINTED) == 0)
        return api_refuse(error, "that name is kept for the tokens that serve prints");
    return add(request, &token, error);
}

static cJSON *revoke_token(Request *request, Error *error) {
    const char *name = json_get_string(request->body, "name", "");
    if (!store_revoke_grant(request->store, false, name, error)) return NULL;
    return get_tokens(request, error);
}

const Route grant_routes[] = {
    {"GET", "/api/me", ROLE_VIEW, .answer = get_me},
    {"GET", "/api/routes", ROLE_VIEW, .answer = get_routes},
    {"GET", "/api/keys", ROLE_ADMIN, .answer = get_keys},
    {"POST", "/api/keys", ROLE_ADMIN, .answer = post_key},
    {"POST", "/api/keys/revoke", ROLE_ADMIN, .answer = revoke_key},
    {"GET", "/api/tokens", ROLE_ADMIN, .answer = get_tokens},
    {"POST", "/api/tokens", ROLE_ADMIN, .answer = post_token},
    {"POST", "/api/tokens/revoke", ROLE_ADMIN, .answer = revoke_token},
    {0},
};
