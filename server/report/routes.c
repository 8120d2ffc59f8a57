/* GET /api/report, whose answer docs/queries.md describes. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "server/query/scope.h"
#include "server/report/summary.h"
#include "server/report/totals.h"

enum { TREND_POINTS = 30, FEWEST_TO_A_POINT = 10, NO_REVISION = -1 };

/* What is reported on, or what that is compared with. */
typedef struct {
    Scope scope;
    int64_t revision;
    Summary summary;
} Side;

typedef struct {
    Request *request;
    Game game;
    Balance balance;
    Goals goals;
    Side side, against;
    bool compares;
    cJSON *tolerances, *json;
} Report;

static bool choose_sides(Report *report, Error *error) {
    Request *request = report->request;
    Side *side = &report->side, *against = &report->against;
    const char *other_build = request_text(request, "against-build", NULL);
    side->revision = against->revision = NO_REVISION;
    if (!request_game(request, &report->game, error) ||
        !request_scope(request, &side->scope, error) ||
        !request_int(request, "revision", 0, INT64_MAX, &side->revision, error) ||
        !request_int(request, "against-revision", 0, INT64_MAX, &against->revision, error) ||
        !balance_load(request->store, request->arena, report->game.id, side->scope.build_id,
                      REVISION_LATEST, &report->balance, error))
        return false;
    int64_t latest = report->balance.revision;
    if (side->revision > latest || against->revision > latest)
        return error_set(error, ERROR_NOT_FOUND, "the latest revision is %" PRId64, latest);

    side->scope.game_id = report->game.id;
    side->scope.without_trials = !side->scope.session;
    /* Old builds' rounds would hide what the newest has broken. */
    if (other_build || (request_text(request, "check", NULL) && !side->scope.session))
        side->scope.build_id = report->balance.build.id;
    report->compares = other_build || against->revision != NO_REVISION;
    if (against->revision == NO_REVISION)
        against->revision = side->revision;
    else if (side->revision == NO_REVISION)
        side->revision = latest;
    against->scope = side->scope;
    if (side->revision != NO_REVISION) side->scope.revision = &side->revision;
    if (against->revision != NO_REVISION) against->scope.revision = &against->revision;
    return !other_build || store_find_build(request->store, report->game.id, other_build,
                                            &against->scope.build_id, error);
}

static bool has_subject(const Goals *goals, const char *subject) {
    for (size_t i = 0; i < goals->list.count; i++)
        if (strcmp(goals->list.items[i].goal.subject, subject) == 0) return true;
    return false;
}

static bool read_tolerances(Report *report, Error *error) {
    static const char start[] = "tolerance.";
    report->tolerances = arena_defer(report->request->arena, json_release, cJSON_CreateObject());
    const cJSON *given;
    cJSON_ArrayForEach(given, report->request->query) {
        if (strncmp(given->string, start, strlen(start)) != 0) continue;
        const char *subject = given->string + strlen(start);
        double value;
        if (!has_subject(&report->goals, subject))
            return error_set(error, ERROR_NOT_FOUND, "a tolerance names %.80s, which has no goal",
                             subject);
        if (!number_parse_float(given->valuestring, &value) || !isfinite(value) || value < 0)
            return error_set(error, ERROR_INVALID,
                             "a tolerance is a number, 0 or more, unlike '%.80s'",
                             given->valuestring);
        if (!goal_check_tolerance(subject, value, error)) return false;
        json_put(report->tolerances, subject, json_float(value));
    }
    return true;
}

/* Sums up a side's rounds, and puts its build, its revision and their outcomes in `json`. */
static bool describe_side(const Report *report, Side *side, cJSON *json, Error *error) {
    const Request *request = report->request;
    Build build = {0};
    if (side->scope.build_id && !store_build(request->store, request->arena, report->game.id,
                                             side->scope.build_id, &build, error))
        return false;
    cJSON *sessions = totals_of_sessions(request, &side->scope, error);
    if (!sessions) return false;
    int64_t step = json_get_int(sessions, "rounds", 0) / TREND_POINTS + 1;
    cJSON_DeleteItemFromObjectCaseSensitive(sessions, "rounds");
    json_put(json, "build", json_string(build.name ? build.name : build.hash));
    json_put(json, "revision",
             side->scope.revision ? json_int(side->revision) : cJSON_CreateNull());
    json_put(json, "sessions", sessions);
    side->summary = (Summary){request->arena, side == &report->side ? &report->goals : NULL,
                              .trend_step = step < FEWEST_TO_A_POINT ? FEWEST_TO_A_POINT : step};
    if (!summary_read(&side->summary, request->store, &side->scope, error)) return false;
    json_put(json, "players", json_uint(side->summary.players.all.count));
    json_put(json, "all", summary_group_json(&side->summary, &side->summary.all));
    return true;
}

static bool compare(Report *report, Error *error) {
    cJSON *json = report->compares ? cJSON_CreateObject() : cJSON_CreateNull();
    if (!json_put(report->json, "against", json)) return error_no_memory(error);
    if (!report->compares) return true;
    if (!describe_side(report, &report->against, json, error)) return false;
    json_put(json, "differences",
             summary_differences_json(&report->against.summary, &report->side.summary));
    return true;
}

static const char *count_of(Arena *arena, int64_t count, const char *one, const char *many) {
    return arena_printf(arena, "%" PRId64 " %s", count, count == 1 ? one : many);
}

static cJSON *list_failures(const Report *report, int64_t alerts) {
    Arena *arena = report->request->arena;
    cJSON *failures = cJSON_CreateArray();
    NameSet missed = {0};
    const cJSON *goal;
    cJSON_ArrayForEach(goal, json_get(report->json, "goals")) {
        if (strcmp(json_get_string(goal, "verdict", ""), "missed") == 0)
            names_number(arena, &missed, json_get_string(goal, "goal", ""));
    }
    for (size_t i = 0; i < missed.all.count; i++)
        json_push(failures,
                  json_string(arena_printf(arena, "the goal %s is missed", missed.all.items[i])));
    if (alerts)
        json_push(failures, json_string(count_of(arena, alerts, "alert fired", "alerts fired")));
    if (!json_get_int(json_get(report->json, "sessions"), "count", 0))
        json_push(failures, json_string("nothing was played"));
    else if (report->goals.list.count && !report->side.summary.samples.count)
        json_push(failures, json_string("no round was finished by which to judge a goal"));
    return failures;
}

static bool put(Report *report, const char *name, cJSON *json) {
    return json && json_put(report->json, name, json);
}

static bool describe(Report *report, Error *error) {
    const Request *request = report->request;
    const Scope *scope = &report->side.scope;
    const Summary *summary = &report->side.summary;
    put(report, "game", json_string(report->game.name));
    put(report, "player", json_string(scope->player));
    put(report, "session", json_string(scope->session));
    put(report, "since", scope->since ? json_int(scope->since) : cJSON_CreateNull());
    put(report, "until", scope->until ? json_int(scope->until) : cJSON_CreateNull());
    if (!describe_side(report, &report->side, report->json, error)) return false;
    put(report, "labels", summary_groups_json(summary, &summary->labels));
    put(report, "difficulties", summary_groups_json(summary, &summary->difficulties));
    put(report, "revisions", summary_groups_json(summary, &summary->revisions));
    put(report, "trend", summary_groups_json(summary, &summary->trend));
    put(report, "goals", verdicts_json(summary, report->tolerances));
    int64_t alerts, faults;
    return put(report, "alerts", totals_of_trouble(request, scope, SCAN_ALERTS, &alerts, error)) &&
           put(report, "faults", totals_of_trouble(request, scope, SCAN_FAULTS, &faults, error)) &&
           put(report, "pointcuts", totals_of_pointcuts(request, scope, error)) &&
           compare(report, error) && put(report, "failures", list_failures(report, alerts));
}

static cJSON *get_report(Request *request, Error *error) {
    Report report = {request, .json = cJSON_CreateObject()};
    if (choose_sides(&report, error) &&
        goals_load(request->store, request->arena, &report.balance, &report.goals, error) &&
        read_tolerances(&report, error) && describe(&report, error))
        return report.json;
    cJSON_Delete(report.json);
    return NULL;
}

const Route report_routes[] = {
    {"GET", "/api/report", ROLE_VIEW, .answer = get_report},
    {0},
};
