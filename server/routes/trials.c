/* The API that `gamespect tune` keeps its runs through: see docs/api.md. */
#include "server/store/play/trials.h"
#include "base/hash.h"
#include "server/api/api.h"

static cJSON *get_outcome(Request *request, Error *error) {
    const char *tag = request_text(request, "tag", "");
    cJSON *answer = api_wrap("sessions", store_trial_sessions(request->store, tag, error));
    bool ok = answer && json_put(answer, "means", store_trial_means(request->store, tag, error)) &&
              json_put(answer, "code", store_trial_code(request->store, tag, error));
    return json_if(ok, answer);
}

static cJSON *get_trial(Request *request, Error *error) {
    return api_wrap("result", store_trial(request->store, request_text(request, "key", ""), error));
}

static cJSON *post_trial(Request *request, Error *error) {
    const char *key = json_get_string(request->body, "key", "");
    const cJSON *result = json_get(request->body, "result");
    uint64_t hash;
    if (!hash_parse(key, &hash) || !cJSON_IsObject(result))
        return api_refuse(
            error, "a trial has a key of 16 hexadecimal digits, and an object as its result");
    return store_keep_trial(request->store, key, result, error) ? cJSON_CreateObject() : NULL;
}

const Route trial_routes[] = {
    {"GET", "/api/trials/outcome", ROLE_VIEW, .answer = get_outcome},
    {"GET", "/api/trials", ROLE_VIEW, .answer = get_trial},
    {"POST", "/api/trials", ROLE_EDIT, .answer = post_trial},
    {0},
};
