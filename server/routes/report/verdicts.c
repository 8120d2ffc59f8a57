/* Whether goals are missed by more than chance would explain. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "server/routes/report/report.h"

enum { FEWEST_TO_PASS = 10 };

/* How often a game that meets all of its goals may be said to miss one. */
static const double FALSE_ALARMS = 0.01;

/* The rounds by which a goal is judged at one difficulty: everyone's, or one member's. */
typedef struct {
    const Goal *goal;
    const char *difficulty, *member; /* The member is a player, a label, or NULL. */
    EstimateKind kind;
    Pool pool;
} GoalSample;
typedef LIST(GoalSample) Samples;

/* People stand for others who will play, so each counts as one. Bots are the very test that was
 * set, and only their rounds are chance. */
static void add_sample(Samples *samples, const Report *report, GoalSample sample,
                       const Group *group, const Outcome *outcome) {
    sample.kind = outcome->kind;
    sample.pool = rounds_pool(&report->rounds, group, outcome);
    const char *audience = report->side.scope.audience;
    if (audience && strcmp(audience, audience_name(AUDIENCE_PEOPLE)) != 0)
        sample.pool = (Pool){.rounds = sample.pool.rounds};
    if (sample.pool.rounds.n) LIST_PUSH(report->rounds.arena, samples, sample);
}

/* A goal with no rounds gets one empty sample. */
static bool add_samples(Samples *samples, const Report *report, const Goal *goal,
                        const Groups *difficulties, Error *error) {
    const Rounds *rounds = &report->rounds;
    const char *name = goal->kind == GOAL_WIN_RATE ? "win_rate"
                       : goal->kind == GOAL_SECONDS
                           ? "seconds"
                           : arena_printf(rounds->arena, "metric.%s", goal->subject);
    Outcome outcome;
    if (!rounds_outcome(rounds, name, &outcome, error)) return false;
    if (goal->kind != GOAL_WIN_RATE && outcome.kind == ESTIMATE_RATE)
        outcome.kind = ESTIMATE_AMOUNT;
    size_t before = samples->count;
    for (size_t i = 0; i < difficulties->count; i++) {
        const Group *all = &difficulties->items[i];
        add_sample(samples, report, (GoalSample){goal, .difficulty = all->key}, all, &outcome);
        if (goal->scope == GOAL_EVERYONE) continue;
        Groups members =
            rounds_gather(rounds, all, goal->scope == GOAL_PER_PLAYER ? BY_PLAYER : BY_LABEL);
        for (size_t j = 0; j < members.count; j++)
            add_sample(samples, report,
                       (GoalSample){goal, all->key, .member = members.items[j].key},
                       &members.items[j], &outcome);
    }
    if (samples->count == before) LIST_PUSH(rounds->arena, samples, (GoalSample){.goal = goal});
    return true;
}

static bool is_beyond_chance(const GoalSample *sample, double edge, double risk) {
    if (!(estimate_chance(&sample->pool.rounds, sample->kind, edge) < risk)) return false;
    Interval seen = pool_interval(&sample->pool, sample->kind, 2 * risk);
    return sample->pool.players < 2 || seen.high < edge || seen.low > edge;
}

static const char *judge(const GoalSample *sample, double target, double tolerance, size_t tests) {
    const Tally *tally = &sample->pool.rounds;
    double distance = tally->mean - target, edge = target + copysign(tolerance, distance);
    if (!tally->n) return "no_rounds";
    if (fabs(distance) > tolerance * (1 + 1e-9) + 1e-12 * fabs(target) &&
        is_beyond_chance(sample, edge, FALSE_ALARMS / (double)tests))
        return "missed";
    if (tally->n < FEWEST_TO_PASS) return "too_few";
    return fabs(distance) <= tolerance * (1 + 1e-9) ? "met" : "within_noise";
}

static cJSON *describe(const GoalSample *sample, const cJSON *tolerances, size_t tests) {
    const Goal *goal = sample->goal;
    double target = sample->difficulty ? goal_target(goal, sample->difficulty) : goal->target;
    double tolerance =
        json_get_float(tolerances, goal->subject, goal_tolerance(goal->kind, target));
    cJSON *json = pool_json(&sample->pool, sample->kind);
    json_put(json, "goal", json_string(goal->name));
    json_put(json, "subject", json_string(goal->subject));
    json_put(json, "difficulty", json_string(sample->difficulty));
    json_put(json, "member", json_string(sample->member));
    json_put(json, "target", json_float(target));
    json_put(json, "tolerance", json_float(tolerance));
    json_put(json, "verdict", json_string(judge(sample, target, tolerance, tests)));
    return json;
}

/* Players, and labels past the first, are listed only when they miss. */
static cJSON *list_samples(const Report *report, const Samples *samples) {
    cJSON *list = cJSON_CreateArray();
    size_t place = 0, misses = 0, unlisted = 0;
    for (const GoalSample *sample = samples->items; sample < LIST_END(samples); sample++) {
        if (sample > samples->items && sample->goal != sample[-1].goal) place = misses = 0;
        cJSON *json = describe(sample, report->tolerances, samples->count);
        bool missed = strcmp(json_get_string(json, "verdict", ""), "missed") == 0;
        bool of_label = sample->goal->scope == GOAL_PER_LABEL;
        if (!sample->member || (missed && misses++ < REPORT_MOST_ROWS) ||
            (of_label && place++ < REPORT_MOST_ROWS)) {
            json_push(list, json);
        } else {
            unlisted += missed || of_label;
            cJSON_Delete(json);
        }
    }
    if (unlisted)
        notices_add(report->notices,
                    "Verdicts on single labels and players that are left out: %zu.", unlisted);
    return list;
}

static bool is_later(const RoundRow *a, const RoundRow *b, int64_t newest_build) {
    if (a->revision != b->revision) return a->revision > b->revision;
    if (a->build_id == b->build_id || b->build_id == newest_build) return false;
    return a->build_id == newest_build || a->started > b->started;
}

/* Rounds on older values would hide what the latest broke, or average a game that was too hard with
 * one that is too easy. This keeps a group's latest revision and build, and gives that revision. */
static int64_t keep_latest(const Report *report, Group *group) {
    const Rounds *rounds = &report->rounds;
    const RoundRow *latest = rounds_member(rounds, group, 0);
    for (size_t i = 1; i < group->members.count; i++)
        if (is_later(rounds_member(rounds, group, i), latest, report->balance.build.id))
            latest = rounds_member(rounds, group, i);
    size_t kept = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        const RoundRow *row = rounds_member(rounds, group, i);
        if (row->revision == latest->revision && row->build_id == latest->build_id)
            group->members.items[kept++] = group->members.items[i];
    }
    group->members.count = kept;
    return latest->revision;
}

/* The rounds by which goals are judged, in a group for each difficulty. */
static Groups rounds_to_judge(const Report *report) {
    const Rounds *rounds = &report->rounds;
    const Group *all = &report->side.rounds;
    Group finished = {0};
    for (size_t i = 0; i < all->members.count; i++)
        if (rounds_member(rounds, all, i)->status == ROUND_FINISHED)
            LIST_PUSH(rounds->arena, &finished.members, all->members.items[i]);
    Groups difficulties = rounds_gather(rounds, &finished, BY_DIFFICULTY);

    size_t left_out = finished.members.count;
    int64_t played = 0;
    for (size_t i = 0; i < difficulties.count; i++) {
        int64_t revision = keep_latest(report, &difficulties.items[i]);
        if (revision > played) played = revision;
        left_out -= difficulties.items[i].members.count;
    }
    if (left_out)
        notices_add(report->notices,
                    "Goals are judged on each difficulty's latest revision and build. Earlier "
                    "rounds that this leaves out: %zu.",
                    left_out);
    if (difficulties.count && report->side.revision == REVISION_ANY &&
        played < report->balance.revision)
        notices_add(report->notices,
                    "None of these rounds is of revision %" PRId64
                    ", the latest, so goals are judged on revision %" PRId64 ".",
                    report->balance.revision, played);
    return difficulties;
}

cJSON *report_verdicts_json(const Report *report, Error *error) {
    if (!report->goals.list.count) return cJSON_CreateArray();
    Groups difficulties = rounds_to_judge(report);
    Samples samples = {0};
    for (size_t i = 0; i < report->goals.list.count; i++)
        if (!add_samples(&samples, report, &report->goals.list.items[i].goal, &difficulties, error))
            return NULL;
    return list_samples(report, &samples);
}
