#include "client/api/client.h"

#include <string.h>
#include <strings.h>

#include "base/os/os.h"
#include "client/api/remote.h"
#include "server/routes/routes.h"
#include "server/values/balance.h"

struct Client {
    Arena *arena;
    const char *game;
    Store *store; /* Or NULL, for the server at `address`. */
    Address address;
};

typedef struct {
    Sink sink;
    Text text;
} TextSink;

static bool collect(Sink *sink, const char *bytes, size_t length, Error *error) {
    Text *text = &((TextSink *)sink)->text;
    text_add_bytes(text, bytes, length);
    return !text->failed || error_no_memory(error);
}

static void release_store(void *store) { store_close(store); }

Client *client_open(Arena *arena, const ClientOptions *options, Error *error) {
    Client *client = ARENA_NEW(arena, Client);
    client->arena = arena;
    client->game = options->game;
    if (options->server)
        return address_parse(arena, options->server, &client->address, error) ? client : NULL;
    StoreOpening opening = options->create ? STORE_CREATE : STORE_EXISTING;
    client->store = arena_defer(arena, release_store, store_open(options->db, opening, error));
    return client->store ? client : NULL;
}

/* `*answer` stays NULL when the answer's bytes went to the sink. */
static bool call(Client *client, const char *path, cJSON *query, cJSON *body, Sink *sink,
                 cJSON **answer, Error *error) {
    Arena arena = {0};
    const char *user = os_variable("USER", NULL);
    if (!query) query = cJSON_CreateObject();
    if (client->game) json_put(query, "game", json_string(client->game));
    if (body && !json_get(body, "author"))
        json_put(body, "author", json_string(user ? user : os_user_name(&arena)));
    Request request = {.method = body ? "POST" : "GET",
                       .path = path,
                       .query = arena_defer(&arena, json_release, query),
                       .body = arena_defer(&arena, json_release, body),
                       .role = ROLE_ADMIN,
                       .store = client->store,
                       .arena = &arena,
                       .sink = sink};
    bool ok = client->store ? api_call(&request, answer, error)
                            : remote_call(&client->address, &request, error);
    arena_free(&arena);
    return ok;
}

const cJSON *client_ask(Client *client, const char *path, cJSON *query, cJSON *body, Error *error) {
    TextSink received = {.sink.write = collect};
    cJSON *answer = NULL;
    if (call(client, path, query, body, &received.sink, &answer, error) && !answer) {
        answer = json_parse(text_string(&received.text), received.text.length, error);
        if (!answer) error_prefix(error, "the answer is not from a gamespect server");
    }
    text_free(&received.text);
    return arena_defer(client->arena, json_release, answer);
}

const cJSON *client_get(Client *client, const char *path, cJSON *query, Error *error) {
    return client_ask(client, path, query, NULL, error);
}

const cJSON *client_post(Client *client, const char *path, cJSON *body, Error *error) {
    return client_ask(client, path, NULL, body ? body : cJSON_CreateObject(), error);
}

bool client_stream(Client *client, const char *path, cJSON *query, cJSON *body, Sink *sink,
                   Error *error) {
    cJSON *answer = NULL;
    bool ok = call(client, path, query, body, sink, &answer, error);
    cJSON_Delete(answer);
    return ok;
}

const cJSON *answer_find(const cJSON *list, const char *what, const char *name, Error *error) {
    int (*compare)(const char *, const char *) = strcmp(what, "difficulty") ? strcmp : strcasecmp;
    Suggestion suggestion = {.typed = name};
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (!compare(json_get_string(item, "name", ""), name)) return item;
        suggest_consider(&suggestion, json_get_string(item, "name", ""));
    }
    balance_not_found(what, &suggestion, error);
    return NULL;
}

bool answer_lists(const cJSON *names, const char *name) {
    const cJSON *item;
    cJSON_ArrayForEach(item, names) {
        if (cJSON_IsString(item) && !strcmp(item->valuestring, name)) return true;
    }
    return false;
}
