/* Routes for the aspects' text: reading it, checking an edit, and pushing one. */
#include <string.h>

#include "base/hash.h"
#include "server/api/request.h"
#include "server/push/advice.h"
#include "server/push/files.h"
#include "server/push/names.h"

static bool load(const Request *request, int64_t revision, Balance *out, Error *error) {
    Game game;
    return request_balance(request, revision, &game, out, error) &&
           (out->built ||
            error_set(error, ERROR_NOT_FOUND, "%s was woven from no aspects", game.name));
}

static cJSON *get_aspects(Request *request, Error *error) {
    Balance balance;
    int64_t revision = REVISION_LATEST;
    if (!request_int(request, "revision", 0, INT64_MAX, &revision, error) ||
        !load(request, revision, &balance, error))
        return NULL;
    const CompiledAdvice *compiled =
        advice_of_revision(request->store, &balance, balance.revision, error);
    if (!compiled) return NULL;
    const cJSON *set = balance_aspects(&balance);
    cJSON *answer =
        JSON_OBJECT({"revision", json_int(balance.revision)},
                    {"hot", cJSON_CreateBool(json_get_bool(balance.built, "hot", false))},
                    {"pushed", cJSON_CreateBool(set != balance.built)},
                    {"files", cJSON_Duplicate(json_get(set, "files"), true)});
    cJSON *notices = cJSON_AddArrayToObject(answer, "notices");
    if (compiled->notice) json_push(notices, json_string(compiled->notice));
    if (balance.push.set && set == balance.built &&
        strcmp(json_get_string(balance.push.set, "hash", ""), json_get_string(set, "hash", "")) !=
            0)
        json_push(notices, json_string("the advice that was last pushed is for builds from other "
                                       "aspect files, so the latest build runs its own"));
    return answer;
}

static cJSON *get_switched_off(Request *request, Error *error) {
    Balance balance;
    if (!load(request, REVISION_LATEST, &balance, error)) return NULL;
    return api_wrap("rows",
                    store_switched_off(request->store, balance.game_id, balance.push.id, error));
}

/* Adds the texts of the sets whose `member` is `base`, and gives the last such set. */
static const cJSON *add_versions(cJSON *versions, const cJSON *sets, const char *member,
                                 const char *base) {
    const cJSON *set, *file, *last = NULL;
    cJSON_ArrayForEach(set, sets) {
        if (strcmp(json_get_string(set, member, ""), base) != 0) continue;
        last = set;
        cJSON_ArrayForEach(file, json_get(set, "files")) {
            char key[HASH_TEXT_SIZE];
            uint64_t path = hash_string(HASH_START, json_get_string(file, "path", ""));
            hash_format(hash_string(path, json_get_string(file, "text", "")), key);
            if (!json_get(versions, key)) json_put(versions, key, cJSON_Duplicate(file, true));
        }
    }
    return last;
}

/* For `pull`: a revision's files, those that they began as, and every text in between. A push is
 * `stranded` once the game has been built from other files. */
static cJSON *get_versions(Request *request, Error *error) {
    Game game;
    Balance balance;
    int64_t revision = REVISION_LATEST;
    if (!request_int(request, "revision", 0, INT64_MAX, &revision, error) ||
        !request_balance(request, revision, &game, &balance, error))
        return NULL;
    const cJSON *push = balance.push.set;
    const cJSON *pushes =
        request_keep(request, store_sets(request->store, game.id, "pushed", error));
    if (!pushes) return NULL;
    const cJSON *builds =
        pushes->child ? request_keep(request, store_sets(request->store, game.id, "aspects", error))
                      : pushes;
    if (!builds) return NULL;
    const char *base = json_get_string(push, "base", json_get_string(balance.built, "hash", ""));
    cJSON *answer = api_wrap("revision", json_int(balance.revision));
    cJSON *versions = cJSON_AddObjectToObject(answer, "versions");
    const cJSON *built = add_versions(versions, pushes, "base", base)
                             ? add_versions(versions, builds, "hash", base)
                             : NULL;
    if (!built) return answer;
    json_put(answer, "stranded", cJSON_CreateBool(push && !balance_takes(&balance, push)));
    json_put(answer, "built", cJSON_Duplicate(json_get(built, "files"), true));
    json_put(answer, "files", cJSON_Duplicate(json_get(push ? push : built, "files"), true));
    return answer;
}

static cJSON *get_changes(Request *request, Error *error) {
    Balance before, after;
    int64_t from = 0, to = REVISION_LATEST;
    if (!request_int(request, "from", 0, INT64_MAX, &from, error) ||
        !request_int(request, "to", 0, INT64_MAX, &to, error) ||
        !load(request, from, &before, error) || !load(request, to, &after, error))
        return NULL;
    cJSON *changes = cJSON_CreateArray();
    files_compare(request->arena, json_get(balance_aspects(&before), "files"),
                  json_get(balance_aspects(&after), "files"), changes);
    return api_wrap("changes", changes);
}

static cJSON *get_names(Request *request, Error *error) {
    Balance balance;
    cJSON *fragments = load(request, REVISION_LATEST, &balance, error)
                           ? store_parts(request->store, balance.build.id, "fragment", error)
                           : NULL;
    if (!fragments) return NULL;
    return api_wrap("names", names_offer(request->arena, request_keep(request, fragments),
                                         request_text(request, "pointcut", NULL),
                                         request_text(request, "path", NULL)));
}

static bool compile_request(const Request *request, Diagnostics *diagnostics, Pushed *out,
                            Error *error) {
    Balance balance;
    if (!load(request, REVISION_LATEST, &balance, error)) return false;
    const cJSON *files =
        files_merge(request->arena, balance_aspects(&balance), json_get(request->body, "files"),
                    json_get_bool(request->body, "only", false), error);
    return files && advice_compile(request->store, &balance, files, false, diagnostics, out, error);
}

static cJSON *describe(const Diagnostic *problem) {
    cJSON *json = api_wrap("severity",
                           json_string(problem->severity == SEVERITY_ERROR ? "error" : "warning"));
    json_put(json, "message", json_string(problem->message));
    cJSON *notes = cJSON_AddArrayToObject(json, "notes");
    for (size_t i = 0; i < problem->notes.count; i++)
        json_push(notes, json_string(problem->notes.items[i]));
    if (!problem->span.source) return json;
    json_put(json, "file", json_string(problem->span.source->name));
    json_put(json, "line", json_int(problem->span.line));
    json_put(json, "offset", json_int(problem->span.offset));
    json_put(json, "length", json_int(problem->span.length));
    return json;
}

static cJSON *post_check(Request *request, Error *error) {
    Diagnostics diagnostics = {.arena = request->arena};
    Pushed pushed;
    bool ok = compile_request(request, &diagnostics, &pushed, error);
    if (!ok && !diagnostics.errors) return NULL;
    Text *report = arena_text(request->arena);
    diagnostics_print(&diagnostics, report);
    cJSON *answer = api_wrap("ok", cJSON_CreateBool(ok));
    json_put(answer, "report", json_string(text_string(report)));
    cJSON *problems = cJSON_AddArrayToObject(answer, "problems");
    for (size_t i = 0; i < diagnostics.list.count; i++)
        json_push(problems, describe(&diagnostics.list.items[i]));
    return answer;
}

static cJSON *post_aspects(Request *request, Error *error) {
    Diagnostics diagnostics = {.arena = request->arena};
    Publication publication;
    Pushed pushed;
    if (request_publication(request, &publication, error) &&
        compile_request(request, &diagnostics, &pushed, error))
        return publish_push(request->store, request->arena, &publication,
                            pushed.is_as_built ? NULL : pushed.manifest, error);
    if (diagnostics.errors) error_set(error, ERROR_INVALID, "%s", advice_first_error(&diagnostics));
    return NULL;
}

const Route push_routes[] = {
    {"GET", "/api/aspects", ROLE_VIEW, .answer = get_aspects},
    {"GET", "/api/aspects/changes", ROLE_VIEW, .answer = get_changes},
    {"GET", "/api/aspects/names", ROLE_VIEW, .answer = get_names},
    {"GET", "/api/aspects/switched-off", ROLE_VIEW, .answer = get_switched_off},
    {"GET", "/api/aspects/versions", ROLE_VIEW, .answer = get_versions},
    {"POST", "/api/aspects/check", ROLE_EDIT, .answer = post_check, .only_reads = true},
    {"POST", "/api/aspects", ROLE_EDIT, .answer = post_aspects},
    {0},
};
