/* GET /api/report, whose answer docs/queries.md describes. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "server/query/notices.h"
#include "server/routes/report/report.h"

/* Unless it is told, a report is of people if any played in its scope, and otherwise of bots. */
static bool choose_audience(Report *report, Error *error) {
    Scope *scope = &report->side.scope;
    if (scope->audience) return true;
    Play play[AUDIENCE_COUNT];
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        scope->audience = audience_name(audience);
        if (!store_scan_play(report->request->store, scope, &play[audience], error)) return false;
    }
    Audience chosen = scope->session && play[AUDIENCE_TRIALS]       ? AUDIENCE_TRIALS
                      : play[AUDIENCE_BOTS] > play[AUDIENCE_PEOPLE] ? AUDIENCE_BOTS
                                                                    : AUDIENCE_PEOPLE;
    scope->audience = report->against.scope.audience = audience_name(chosen);
    for (Audience other = 0; other < AUDIENCE_COUNT; other++)
        if (other != chosen && play[other] != PLAY_NONE)
            notices_add(report->notices,
                        "The play of %s is left out. For that, give --audience %s.",
                        audience_name(other), audience_name(other));
    return true;
}

static bool choose_sides(Report *report, Error *error) {
    Request *request = report->request;
    Side *side = &report->side, *against = &report->against;
    const char *other_build = request_text(request, "against-build", NULL);
    side->revision = against->revision = REVISION_ANY;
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
    /* Old builds' rounds would hide what the newest has broken. */
    if (other_build || (request_text(request, "check", NULL) && !side->scope.session))
        side->scope.build_id = report->balance.build.id;
    report->compares = other_build || against->revision != REVISION_ANY;
    if (against->revision == REVISION_ANY)
        against->revision = side->revision;
    else if (side->revision == REVISION_ANY)
        side->revision = latest;
    against->scope = side->scope;
    if (side->revision != REVISION_ANY) side->scope.revision = &side->revision;
    if (against->revision != REVISION_ANY) against->scope.revision = &against->revision;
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
    report->tolerances = json_keep(report->request->arena, cJSON_CreateObject());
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

static bool load_rounds(Report *report, Error *error) {
    const Scope *scope = &report->side.scope;
    RoundFilter filter = {scope->game_id,
                          report->compares ? 0 : scope->build_id,
                          report->compares ? REVISION_ANY : report->side.revision,
                          scope->player,
                          .audience = scope->audience,
                          .session = scope->session,
                          .since = scope->since,
                          .until = scope->until};
    Rounds *rounds = &report->rounds;
    if (!rounds_load(report->request->store, report->request->arena, &filter, rounds, error) ||
        !rounds_add_metrics(rounds, error))
        return false;
    if (rounds->metrics_left_out)
        notices_add(report->notices,
                    "The first %d metrics by name are listed, and %zu more are left out.",
                    MOST_METRICS, rounds->metrics_left_out);
    return true;
}

/* Finds a side's rounds, and puts its build, its revision and their outcomes in `json`. */
static bool describe_side(const Report *report, Side *side, cJSON *json, Error *error) {
    const Request *request = report->request;
    Build build = {0};
    if (side->scope.build_id && !store_build(request->store, request->arena, report->game.id,
                                             side->scope.build_id, &build, error))
        return false;
    cJSON *sessions = totals_of_sessions(report, &side->scope, error);
    if (!sessions) return false;
    side->rounds = rounds_of(&report->rounds, side->scope.build_id, side->revision);
    json_put(json, "build", json_string(build.name ? build.name : build.hash));
    json_put(json, "revision",
             side->scope.revision ? json_int(side->revision) : cJSON_CreateNull());
    json_put(json, "sessions", sessions);
    json_put(json, "players", json_uint(rounds_players(&report->rounds, &side->rounds)));
    json_put(json, "all", report_group_json(report, &side->rounds));
    return true;
}

static bool compare(Report *report, Error *error) {
    cJSON *json = report->compares ? cJSON_CreateObject() : cJSON_CreateNull();
    if (!json_put(report->json, "against", json)) return error_no_memory(error);
    return !report->compares || (describe_side(report, &report->against, json, error) &&
                                 report_compare(report, json, error));
}

/* The tables of hits are made from the rounds' sums, which pruning leaves alone. */
static bool note_gaps(Report *report, Error *error) {
    Arena *arena = report->request->arena;
    Gaps all, missing = {0};
    if (!store_gaps(report->request->store, arena, &report->side.scope, NULL, &all, error))
        return false;
    cJSON *list = cJSON_CreateArray();
    double pruned = 0;
    for (size_t i = 0; i < all.count; i++) {
        Gap gap = all.items[i];
        json_push(list, JSON_OBJECT(
                            {"pointcut", json_string(gap.pointcut)}, {"seen", json_int(gap.seen)},
                            {"skipped", json_int(gap.skipped)}, {"dropped", json_int(gap.dropped)},
                            {"pruned", json_int(gap.pruned)}));
        pruned += (double)gap.pruned;
        gap.pruned = 0;
        if (gap.skipped || gap.dropped) LIST_PUSH(arena, &missing, gap);
    }
    notices_of_gaps(report->notices, &missing);
    if (pruned > 0)
        notices_add(report->notices,
                    "Hits that were pruned: %.0f. Their sums are kept, and count here.", pruned);
    return (json_put(report->json, "gaps", list) || error_no_memory(error)) &&
           notices_of_incomplete(report->notices, report->request, &report->side.scope, error);
}

static const char *count_of(Arena *arena, int64_t count, const char *one, const char *many) {
    return arena_printf(arena, "%" PRId64 " %s", count, count == 1 ? one : many);
}

static cJSON *list_failures(const Report *report, int64_t alerts) {
    Arena *arena = report->request->arena;
    cJSON *failures = cJSON_CreateArray();
    NameSet missed = {0};
    const cJSON *goal;
    bool judged = false;
    cJSON_ArrayForEach(goal, json_get(report->json, "goals")) {
        judged |= json_get_int(goal, "n", 0) > 0;
        if (strcmp(json_get_string(goal, "verdict", ""), "missed") == 0)
            names_number(arena, &missed, json_get_string(goal, "goal", ""));
    }
    for (size_t i = 0; i < missed.all.count; i++)
        notices_add(failures, "the goal %s is missed", missed.all.items[i]);
    if (alerts)
        json_push(failures, json_string(count_of(arena, alerts, "alert fired", "alerts fired")));
    if (!json_get_int(json_get(report->json, "sessions"), "count", 0))
        json_push(failures, json_string("nothing was played"));
    else if (report->goals.list.count && !judged)
        json_push(failures, json_string("no round was finished by which to judge a goal"));
    return failures;
}

/* The tuner makes up for a bad default, which is what a baked game would ship. */
static void note_tuned(const Report *report) {
    const Request *request = report->request;
    int64_t tuned = json_get_int(json_get(report->json, "all"), "tuned", 0);
    const char *rounds = count_of(request->arena, tuned, "round", "rounds");
    if (tuned && request_text(request, "check", NULL) && !request_text(request, "tuned", NULL))
        notices_add(json_get(report->json, "failures"),
                    "the tuner moved the values of %s, which would hide a bad default; measure "
                    "your own with play --no-tuner, in a new --db or with --since, or accept these "
                    "with --tuned",
                    rounds);
    else if (tuned)
        notices_add(report->notices,
                    "The tuner moved the values of %s. To measure your own, use play "
                    "--no-tuner.",
                    rounds);
}

static bool describe(Report *report, Error *error) {
    const Scope *scope = &report->side.scope;
    json_put(report->json, "game", json_string(report->game.name));
    json_put(report->json, "audience", json_string(scope->audience));
    cJSON *of_values = balance_notices(&report->balance, SIZE_MAX);
    while (cJSON_GetArraySize(of_values))
        json_push(report->notices, cJSON_DetachItemFromArray(of_values, 0));
    cJSON_Delete(of_values);
    json_put(report->json, "player", json_string(scope->player));
    json_put(report->json, "session", json_string(scope->session));
    json_put(report->json, "since", scope->since ? json_int(scope->since) : cJSON_CreateNull());
    json_put(report->json, "until", scope->until ? json_int(scope->until) : cJSON_CreateNull());
    if (!describe_side(report, &report->side, report->json, error)) return false;
    json_put(report->json, "labels", report_groups_json(report, BY_LABEL));
    json_put(report->json, "difficulties", report_groups_json(report, BY_DIFFICULTY));
    json_put(report->json, "revisions", report_groups_json(report, BY_REVISION));
    json_put(report->json, "trend", report_trend_json(report));
    int64_t alerts, faults;
    bool ok =
        json_put(report->json, "goals", report_verdicts_json(report, error)) &&
        json_put(report->json, "alerts", totals_of_trouble(report, SCAN_ALERTS, &alerts, error)) &&
        json_put(report->json, "faults", totals_of_trouble(report, SCAN_FAULTS, &faults, error)) &&
        json_put(report->json, "pointcuts", totals_of_pointcuts(report, error)) &&
        note_gaps(report, error) && compare(report, error) &&
        json_put(report->json, "failures", list_failures(report, alerts));
    note_tuned(report);
    report_note_replays(report);
    return ok;
}

static cJSON *get_report(Request *request, Error *error) {
    Report report = {request, .json = cJSON_CreateObject()};
    report.notices = cJSON_AddArrayToObject(report.json, "notices");
    bool ok = choose_sides(&report, error) && choose_audience(&report, error) &&
              goals_load(request->store, request->arena, &report.balance, &report.goals, error) &&
              read_tolerances(&report, error) && load_rounds(&report, error) &&
              describe(&report, error);
    return json_if(ok, report.json);
}

const Route report_routes[] = {
    {"GET", "/api/report", ROLE_VIEW, .answer = get_report},
    {0},
};
