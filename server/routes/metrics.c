/* Totals: GET /metrics, in Prometheus's text format, and what `play` ends with. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/os/os.h"
#include "server/api/api.h"
#include "server/store/views/census.h"

/* Each has a sample for each game. Those that follow one with no help belong to it. */
static const struct {
    const char *name, *type, *member, *status, *help;
} of_games[] = {
    {"sessions", "gauge", "live", "live", "Sessions that are stored, by their status."},
    {"sessions", "gauge", "ended", "ended", NULL},
    {"sessions", "gauge", "crashed", "crashed", NULL},
    {"sessions", "gauge", "lost", "lost", NULL},
    {"rounds", "gauge", "rounds", NULL, "Rounds that are stored."},
    {"hits_total", "counter", "hits", NULL, "Hits that have been stored."},
    {"dropped_hits_total", "counter", "dropped", NULL, "Hits that games dropped under overload."},
    {"faults_total", "counter", "faults", NULL, "Faults in advice."},
    {"alerts_total", "counter", "alerts", NULL, "Alerts that advice raised."},
    {"revision", "gauge", "revision", NULL, "The number of the latest revision."},
};

static void describe(Text *out, const char *name, const char *type, const char *help) {
    text_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void add_label_value(Text *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\\\"\n", *text)) text_add_char(out, '\\');
        text_add_char(out, *text == '\n' ? 'n' : *text);
    }
}

static void add_games(Text *out, Arena *arena, const cJSON *games) {
    for (size_t i = 0; i < COUNT_OF(of_games); i++) {
        const char *name = arena_printf(arena, "gamespect_%s", of_games[i].name);
        if (of_games[i].help) describe(out, name, of_games[i].type, of_games[i].help);
        const cJSON *game;
        cJSON_ArrayForEach(game, games) {
            text_printf(out, "%s{game=\"", name);
            add_label_value(out, json_get_string(game, "game", ""));
            if (of_games[i].status) text_printf(out, "\",status=\"%s", of_games[i].status);
            text_printf(out, "\"} %" PRId64 "\n", json_get_int(game, of_games[i].member, 0));
        }
    }
}

static void add_process(Text *out) {
    describe(out, "gamespect_build_info", "gauge", "The version of this server.");
    text_add(out, "gamespect_build_info{version=\"" GAMESPECT_VERSION "\"} 1\n");
    describe(out, "process_cpu_seconds_total", "counter", "CPU time that the server has used.");
    text_printf(out, "process_cpu_seconds_total %.3f\n", (double)clock() / CLOCKS_PER_SEC);

    size_t resident = os_resident_bytes();
    if (!resident) return;
    describe(out, "process_resident_memory_bytes", "gauge", "Memory that the server holds.");
    text_printf(out, "process_resident_memory_bytes %zu\n", resident);
}

static bool get_metrics(Request *request, Error *error) {
    Arena *arena = request->arena;
    const cJSON *games = json_keep(arena, store_census(request->store, error));
    if (!games) return false;
    Text *out = arena_text(arena);
    add_games(out, arena, games);
    add_process(out);
    request->sink->content_type = "text/plain; version=0.0.4; charset=utf-8";
    return sink_flush(request->sink, out, error);
}

static cJSON *get_totals(Request *request, Error *error) {
    int64_t since = 0;
    if (!request_int(request, "since", 0, INT64_MAX, &since, error)) return NULL;
    return store_totals_since(request->store, since, error);
}

const Route metric_routes[] = {
    {"GET", "/api/totals", ROLE_VIEW, .answer = get_totals},
    {"GET", "/metrics", ROLE_VIEW, .stream = get_metrics},
    {0},
};
