/* Routes for values and their revisions. */
#include <inttypes.h>

#include "server/api/request.h"
#include "server/store/play/reads.h"

static cJSON *describe_layer(const Balance *balance, const Layer *layer) {
    cJSON *json = cJSON_CreateObject();
    if (layer->difficulty) json_put(json, "name", json_string(layer->difficulty));
    json_put(json, "values", balance_values(balance, layer));
    json_put(json, "file",
             layer->difficulty ? balance_by_key(balance, layer->file) : cJSON_CreateObject());
    json_put(json, "overrides", balance_by_key(balance, layer->overrides));
    return json;
}

/* The overrides that hold, or only those that hide a default, with where each came from. */
static cJSON *describe_held(const Balance *balance, bool only_hiding) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < balance->held.count; i++) {
        const Override *override = balance->held.items[i];
        if (only_hiding && override->standing != OVERRIDE_HIDES) continue;
        json_push(list, JSON_OBJECT({"difficulty", json_string(override->place.layer->difficulty)},
                                    {"key", json_string(override->key)},
                                    {"value", cJSON_Duplicate(override->value, true)},
                                    {"default", balance_file_json(balance, override->place)},
                                    {"over", cJSON_Duplicate(override->over, true)},
                                    {"since", json_int(override->since)}));
    }
    return list;
}

static cJSON *get_values(Request *request, Error *error) {
    Game game;
    Balance balance;
    int64_t build_id, revision = REVISION_LATEST;
    if (!request_game(request, &game, error) || !request_build(request, &game, &build_id, error) ||
        !request_int(request, "revision", 0, INT64_MAX, &revision, error) ||
        !balance_load(request->store, request->arena, game.id, build_id, revision, &balance, error))
        return NULL;

    cJSON *params = cJSON_CreateArray(), *difficulties = cJSON_CreateArray();
    for (size_t i = 0; i < balance.knobs.count; i++)
        json_push(params, cJSON_Duplicate(balance.knobs.items[i].param.json, true));
    for (size_t i = 1; i < balance.layers.count; i++)
        json_push(difficulties, describe_layer(&balance, &balance.layers.items[i]));

    cJSON *answer = JSON_OBJECT(
        {"game", json_string(game.name)}, {"build", json_string(balance.build.hash)},
        {"revision", json_int(balance.revision)}, {"params", params},
        {"base", describe_layer(&balance, &balance.layers.items[0])},
        {"difficulties", difficulties}, {"notices", balance_notices(&balance, SIZE_MAX)},
        {"hiding", describe_held(&balance, true)});
    if (request_text(request, "held", NULL))
        json_put(answer, "held", describe_held(&balance, false));
    return answer;
}

/* A game reports only what its own code reads, so whatever advice names counts as read. */
static void add_advised(Arena *arena, const cJSON *parts, NameSet *names) {
    const cJSON *part, *advice, *name;
    cJSON_ArrayForEach(part, parts) {
        cJSON_ArrayForEach(advice, json_get(part, "advice")) {
            cJSON_ArrayForEach(name, json_get(advice, "params")) {
                if (cJSON_IsString(name)) names_number(arena, names, name->valuestring);
            }
        }
    }
}

static cJSON *get_unread(Request *request, Error *error) {
    Game game;
    Balance balance;
    NameSet read = {0};
    int64_t build_id;
    if (!request_game(request, &game, error) || !request_build(request, &game, &build_id, error) ||
        !balance_load(request->store, request->arena, game.id, build_id, REVISION_LATEST, &balance,
                      error) ||
        !store_reads(request->store, request->arena, balance.build.id, &read, error))
        return NULL;
    bool is_known = read.all.count > 0;
    add_advised(request->arena, balance.parts, &read);
    cJSON *unread = cJSON_CreateArray();
    for (size_t i = 0; is_known && i < balance.knobs.count; i++) {
        const Param *param = &balance.knobs.items[i].param;
        if (json_get(param->json, "origins") && !names_have(&read, param->name))
            json_push(unread, json_string(param->name));
    }
    return api_wrap("unread", unread);
}

static cJSON *get_revisions(Request *request, Error *error) {
    Game game;
    int64_t before = INT64_MAX, limit = 100;
    if (!request_game(request, &game, error) ||
        !request_int(request, "before", 0, INT64_MAX, &before, error) ||
        !request_int(request, "limit", 1, 1000, &limit, error))
        return NULL;
    cJSON *answer =
        api_wrap("revisions", store_revisions(request->store, game.id, before, limit, error));
    bool ok =
        answer && json_put(answer, "lost", store_lost_revisions(request->store, game.id, error));
    return json_if(ok, answer);
}

static cJSON *post_revision(Request *request, Error *error) {
    Publication publication;
    if (!request_publication(request, &publication, error)) return NULL;
    const char *build = json_get_string(request->body, "build", NULL);
    if (build &&
        !store_find_build(request->store, publication.game_id, build, &publication.build_id, error))
        return NULL;
    return publish_edits(request->store, request->arena, &publication,
                         json_get(request->body, "edits"), error);
}

static cJSON *post_revert(Request *request, Error *error) {
    Publication publication;
    int64_t revision;
    if (!request_publication(request, &publication, error) ||
        !request_body_int(request, "revision", 0, INT64_MAX, &revision, error))
        return NULL;
    if (!publication.note[0])
        publication.note = arena_printf(request->arena, "Revert to revision %" PRId64, revision);
    return publish_revert(request->store, request->arena, &publication, revision, error);
}

const Route value_routes[] = {
    {"GET", "/api/values", ROLE_VIEW, .answer = get_values},
    {"GET", "/api/values/unread", ROLE_VIEW, .answer = get_unread},
    {"GET", "/api/revisions", ROLE_VIEW, .answer = get_revisions},
    {"POST", "/api/revisions", ROLE_EDIT, .answer = post_revision},
    {"POST", "/api/revert", ROLE_EDIT, .answer = post_revert},
    {0},
};
