/* Whether goals are missed by more than chance would explain. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/report/summary.h"

enum { FEWEST_TO_PASS = 10, MOST_MEMBERS = 200 };

/* How often a game that meets all of its goals may be said to miss one. */
static const double FALSE_ALARMS = 0.01;

static EstimateKind kind_of(const Goal *goal) {
    return goal->kind == GOAL_WIN_RATE ? ESTIMATE_RATE : ESTIMATE_MEAN;
}

static const char *judge(const Sample *sample, double target, double tolerance, size_t tests) {
    double distance = sample->tally.mean - target, edge = target + copysign(tolerance, distance);
    if (!sample->tally.n) return "no_rounds";
    if (fabs(distance) > tolerance * (1 + 1e-9) + 1e-12 * fabs(target) &&
        estimate_chance(&sample->tally, kind_of(sample->goal), edge) < FALSE_ALARMS / (double)tests)
        return "missed";
    if (sample->tally.n < FEWEST_TO_PASS) return "too_few";
    return fabs(distance) <= tolerance * (1 + 1e-9) ? "met" : "within_noise";
}

static cJSON *describe(const Sample *sample, const cJSON *tolerances, size_t tests) {
    const Goal *goal = sample->goal;
    double target = sample->difficulty ? goal_target(goal, sample->difficulty) : goal->target;
    double tolerance =
        json_get_float(tolerances, goal->subject, goal_tolerance(goal->kind, target));
    cJSON *json = estimate_json(&sample->tally, kind_of(goal));
    json_put(json, "goal", json_string(goal->name));
    json_put(json, "subject", json_string(goal->subject));
    json_put(json, "difficulty", json_string(sample->difficulty));
    json_put(json, "member", json_string(sample->member));
    json_put(json, "target", json_float(target));
    json_put(json, "tolerance", json_float(tolerance));
    json_put(json, "verdict", json_string(judge(sample, target, tolerance, tests)));
    return json;
}

static int in_order(const void *a, const void *b) {
    const Sample *first = a, *second = b;
    int order = strcmp(first->difficulty, second->difficulty);
    if (order || !first->member || !second->member)
        return order ? order : !second->member - !first->member;
    return strverscmp(first->member, second->member);
}

/* Players, and labels past the first, are listed only when they miss. */
static void add_goal(cJSON *list, const Summary *summary, const Goal *goal,
                     const cJSON *tolerances) {
    LIST(Sample) samples = {0};
    for (size_t i = 0; i < summary->samples.count; i++)
        if (summary->samples.items[i].goal == goal)
            LIST_PUSH(summary->arena, &samples, summary->samples.items[i]);
    LIST_SORT(samples, in_order);
    if (!samples.count) json_push(list, describe(&(Sample){.goal = goal}, tolerances, 1));
    for (size_t i = 0, misses = 0; i < samples.count; i++) {
        cJSON *json = describe(&samples.items[i], tolerances, summary->samples.count);
        bool missed = strcmp(json_get_string(json, "verdict", ""), "missed") == 0;
        if (!samples.items[i].member || (missed && misses++ < MOST_MEMBERS) ||
            (goal->scope == GOAL_PER_LABEL && i < MOST_MEMBERS))
            json_push(list, json);
        else
            cJSON_Delete(json);
    }
}

cJSON *verdicts_json(const Summary *summary, const cJSON *tolerances) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < summary->goals->list.count; i++)
        add_goal(list, summary, &summary->goals->list.items[i].goal, tolerances);
    return list;
}
