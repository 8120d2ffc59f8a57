#include "server/push/advice.h"

#include <inttypes.h>

bool advice_compile(Store *store, const Balance *balance, const cJSON *files, bool is_partial,
                    Diagnostics *diagnostics, Pushed *out, Error *error) {
    cJSON *fragments = store_parts(store, balance->build.id, "fragment", error);
    Push push = {balance->built, json_keep(diagnostics->arena, fragments), files, is_partial};
    return fragments && pushed_compile(&push, diagnostics, out);
}

const char *advice_first_error(const Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *problem = &diagnostics->list.items[i];
        if (problem->severity != SEVERITY_ERROR) continue;
        if (!problem->span.source) return problem->message;
        return arena_printf(diagnostics->arena, "%s:%u: %s", problem->span.source->name,
                            problem->span.line, problem->message);
    }
    return "it has too many problems";
}

/* The game's code may have changed under the same aspects. Then it gets none of the push. */
static bool compile(Store *store, const Balance *balance, const cJSON *set, CompiledAdvice *out,
                    Error *error) {
    Arena scratch = {0};
    Diagnostics diagnostics = {.arena = &scratch};
    Pushed pushed;
    bool ok =
        advice_compile(store, balance, json_get(set, "files"), true, &diagnostics, &pushed, error);
    if (ok)
        out->program = json_keep(balance->arena, cJSON_Duplicate(pushed.program, true));
    else if ((ok = diagnostics.errors))
        out->notice = arena_printf(balance->arena,
                                   "the advice of revision %" PRId64
                                   " is set aside, since it does not fit this build: %s",
                                   out->revision, advice_first_error(&diagnostics));
    arena_free(&scratch);
    return ok;
}

const CompiledAdvice *advice_of_revision(Store *store, const Balance *balance, int64_t revision,
                                         Error *error) {
    for (size_t i = 0; i < balance->compiled->count; i++)
        if (balance->compiled->items[i].revision == revision) return &balance->compiled->items[i];
    CompiledAdvice compiled = {.revision = revision};
    StoredPush push = balance->push;
    if (revision != balance->revision &&
        !store_push(store, balance->arena, balance->game_id, revision, &push, error))
        return NULL;
    if (balance_takes(balance, push.set) && !compile(store, balance, push.set, &compiled, error))
        return NULL;
    if (push.set && !balance_takes(balance, push.set) && revision != balance->revision)
        compiled.notice = arena_printf(
            balance->arena,
            "the advice of revision %" PRId64 " is for builds from other aspect files", revision);
    LIST_PUSH(balance->arena, balance->compiled, compiled);
    return &balance->compiled->items[balance->compiled->count - 1];
}

bool advice_put(Store *store, const Balance *balance, int64_t revision, cJSON *message,
                Error *error) {
    const CompiledAdvice *compiled = advice_of_revision(store, balance, revision, error);
    cJSON_DeleteItemFromObjectCaseSensitive(message, "advice");
    return compiled && (!compiled->program ||
                        json_put(message, "advice", cJSON_Duplicate(compiled->program, true)) ||
                        error_no_memory(error));
}
