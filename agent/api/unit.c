#include "agent/api/unit.h"

#include <string.h>

#include "agent/api/code.h"
#include "agent/api/session.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/sandbox/library.h"
#include "agent/sandbox/program.h"
#include "agent/values/numbers.h"
#include "agent/values/values.h"

static void check_same_weave(const cJSON *json) {
    static const char *first;
    const char *hash = json_get_string(json, "hash", "");
    if (!first) first = hash;
    if (strcmp(first, hash) != 0)
        agent_warn("parts of this game were woven from different aspect sets, %s and %s; "
                   "unless that is meant, rebuild it all",
                   first, hash);
}

DeclaredSet *unit_declare(const char *aspects, Error *error) {
    DeclaredSet *set = params_find(aspects);
    if (set) return set;

    cJSON *json = json_parse(aspects, strlen(aspects), error);
    if (!json) return NULL;
    bool woven = !json_get_bool(json, "manual", false);
    session_start(woven ? json : NULL);
    if (!(set = params_declare(aspects, json, NULL, error))) return NULL;
    set->reported = messages_manifest(aspects);
    if (woven) check_same_weave(json);
    values_follow_declaration();
    progress_ask(values_next_player());
    return set;
}

gs_binding *unit_bind(const DeclaredSet *set, const char *fragment, Error *error) {
    cJSON *parsed = NULL;
    gs_binding *binding = params_bind(set, fragment, &parsed, error);
    if (binding && parsed) {
        program_add_joins(set, parsed, binding);
        /* The server can say what is pushed to a function only once it has heard of it. */
        if (binding->chains) progress_ask(values_next_player());
    }
    cJSON_Delete(parsed);
    return binding;
}

gs_binding *gs_register(gs_unit *unit) {
    static const gs_unit *refused; /* It will ask again before each run of its advice. */
    SignalHold hold;
    recording_begin_in_child();
    if (!session_can_start() || unit == LOAD(refused) || !agent_enter(&hold)) return NULL;

    Error error = {0};
    gs_binding *binding = NULL;
    if (unit->abi == GS_ABI) {
        const char *fragment = code_add_unit(unit->fragment);
        const DeclaredSet *set = unit_declare(unit->aspects, &error);
        binding = set ? unit_bind(set, fragment, &error) : NULL;
    } else {
        error_set(&error, ERROR_INVALID, "it was woven for ABI %d, and this agent has ABI %d",
                  unit->abi, GS_ABI);
    }
    if (!binding && error.kind != ERROR_SYSTEM)
        AGENT_WARN_ONCE("part of this game runs without its advice: %s", error.message);
    if (unit->abi != GS_ABI) STORE(refused, unit);
    bool needs_lua = program_has_native_joins();
    agent_leave(&hold);
    if (!binding) return NULL;

    if (needs_lua) library_load();
    session_settle();
    PUBLISH(unit->binding, binding);
    return binding;
}

int gs_watch(gs_unit *unit, gs_watcher *watcher) {
    SignalHold hold;
    if (!gs_bind(unit) || !agent_enter(&hold)) return false;
    numbers_watch(unit, watcher);
    agent_leave(&hold);
    return true;
}

void gs_unwatch(const gs_unit *unit) {
    SignalHold hold;
    if (!agent_enter(&hold)) return;
    numbers_unwatch(unit);
    agent_leave(&hold);
}

/* The rest is for languages that reach the agent through a foreign function interface, and so
 * cannot use the inline half of gamespect_abi.h. */
gs_binding *gs_script_register(int abi, const char *aspects, const char *fragment, const char *game,
                               const char *folder) {
    SignalHold hold;
    if (!agent_enter(&hold)) return NULL;
    session_stand_in(game, folder);
    agent_leave(&hold);

    if (abi == GS_ABI) return gs_register(&(gs_unit){abi, aspects, fragment, 0});
    /* A unit that is refused is remembered by its address, so that one must not be on the stack. */
    static gs_unit foreign;
    __atomic_store_n(&foreign.abi, abi, __ATOMIC_RELAXED);
    return gs_register(&foreign);
}

void gs_script_hit(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                   unsigned count) {
    gs_hit(binding, site, absent, values, count);
}

void gs_script_add_int(gs_value *var, gs_int amount) {
    __atomic_fetch_add(&var->u, (gs_uint)amount, __ATOMIC_RELAXED);
}

void gs_script_add_float(gs_value *var, double amount) {
    gs_value old = {.u = __atomic_load_n(&var->u, __ATOMIC_RELAXED)}, sum;
    do sum.f = old.f + amount;
    while (!__atomic_compare_exchange_n(&var->u, &old.u, sum.u, 1, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
}
