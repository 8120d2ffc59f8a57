#include "client/api/remote.h"

#include <string.h>

#include "base/os/clock.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/os.h"

enum { MAX_ATTEMPTS = 4 };

bool remote_credentials(Arena *arena, const Address *address, Credentials *out, Error *error) {
    const char *token = address->token ? address->token : os_variable("GAMESPECT_TOKEN", NULL);
    *out = (Credentials){token ? arena_copy(arena, token, strcspn(token, " \r\n")) : NULL,
                         address->secure ? os_variable("GAMESPECT_CA", NULL) : NULL};
    return !out->authorities || fs_may_read(out->authorities) ||
           error_from_errno(error, "GAMESPECT_CA: cannot read %s", out->authorities);
}

static bool explain_refusal(Arena *arena, const HttpCall *call, Error *error) {
    ErrorKind kind = ERROR_INVALID;
    while (kind < ERROR_SYSTEM && api_status(kind) != call->status) kind++;
    const cJSON *answer = arena_defer(
        arena, json_release, json_parse(text_string(call->refusal), call->refusal->length, NULL));
    const char *message = json_get_string(answer, "error", NULL);
    return message
               ? error_set(error, kind, "%s", message)
               : error_set(error, kind, "%s answered with status %ld; is it a gamespect server?",
                           call->address->authority, call->status);
}

bool remote_call(const Address *address, const Request *request, Error *error) {
    Arena *arena = request->arena;
    Text *target = arena_text(arena), *body = arena_text(arena);
    address_add_target(target, request->path, request->query);
    if (request->body) json_print(body, request->body);
    if (target->failed || body->failed) return error_no_memory(error);
    HttpCall call = {address, .target = target->data, .body = request->body ? body->data : NULL,
                     .sink = request->sink};
    const HttpClient *http = install_load("http", "http_client", error);
    if (!http || !remote_credentials(arena, address, &call.credentials, error)) return false;

    /* A request that was refused for the token's rate has done nothing, so it can be made again. */
    for (int attempt = 1;; attempt++) {
        call.refusal = arena_text(arena);
        if (!http->call(arena, &call, error)) return false;
        if (call.status == HTTP_OK) return true;
        if (call.status != HTTP_TOO_MANY || attempt == MAX_ATTEMPTS)
            return explain_refusal(arena, &call, error);
        clock_sleep_ms(1000);
    }
}
