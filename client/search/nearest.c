#include "client/search/nearest.h"

#include <math.h>

#include "client/search/matrix.h"

enum { STEPS = 3 };

/* Shares of a range: how far one step trusts the slopes, and a move too small to be worth it. */
static const double STEP = 0.1, TRIFLE = 0.004;

/* The targets as straight lines through a candidate, and a box to stay in. */
typedef struct {
    const Problem *problem;
    const Candidate *from;
    Position low, high;
} Plan;

static double rounded(const Problem *problem, size_t param, double share) {
    if (share == problem->home.at[param]) return share;
    const Lever *lever = &problem->levers[param];
    return lever_share(lever, lever_value(lever, share));
}

Position point_rounded(const Problem *problem, Position point) {
    for (size_t i = 0; i < problem->param_count; i++)
        point.at[i] = rounded(problem, i, point.at[i]);
    return point;
}

double point_distance(const Problem *problem, const Position *a, const Position *b) {
    double distance = 0;
    for (size_t i = 0; i < problem->param_count; i++)
        distance = hypot(distance, a->at[i] - b->at[i]);
    return distance;
}

Candidate candidate_at(const Problem *problem, const Trials *trials, const Position *point) {
    Candidate candidate = {.point = *point};
    for (size_t i = 0; i < problem->target_count; i++)
        candidate.surfaces[i] = surface_fit(problem, i, trials, point);
    return candidate;
}

double candidate_miss(const Problem *problem, const Candidate *candidate, double deviations) {
    double worst = 0;
    for (size_t i = 0; i < problem->target_count; i++) {
        const Surface *surface = &candidate->surfaces[i];
        double miss = fabs(surface->level - surface->goal) + deviations * surface->level_deviation;
        worst = fmax(worst, miss / surface->tolerance);
    }
    return worst;
}

bool candidate_depends(const Candidate *candidate, size_t target, size_t param) {
    const Surface *surface = &candidate->surfaces[target];
    double slope = fabs(surface->slopes[param]);
    return slope > 2.5 * surface->slope_deviations[param] && slope > surface->tolerance / 2;
}

/* In tolerances, with its sign. */
static double miss_at(const Plan *plan, size_t target, const Position *point) {
    const Surface *surface = &plan->from->surfaces[target];
    double level = surface->level;
    for (size_t i = 0; i < plan->problem->param_count; i++)
        level += surface->slopes[i] * (point->at[i] - plan->from->point.at[i]);
    return (level - surface->goal) / surface->tolerance;
}

static double cost_at(const Plan *plan, const Position *point) {
    double cost = pow(point_distance(plan->problem, point, &plan->problem->home), 2);
    for (size_t i = 0; i < plan->problem->target_count; i++)
        cost += pow(miss_at(plan, i, point), 2);
    return cost;
}

static double pull_of(const Plan *plan, size_t target, size_t param) {
    const Surface *surface = &plan->from->surfaces[target];
    return surface->slopes[param] / surface->tolerance;
}

/* Half the cost's slope, downhill. */
static double downhill(const Plan *plan, const Position *point, size_t param) {
    double slope = point->at[param] - plan->problem->home.at[param];
    for (size_t i = 0; i < plan->problem->target_count; i++)
        slope += miss_at(plan, i, point) * pull_of(plan, i, param);
    return -slope;
}

/* The cost is quadratic, so this is the whole way to its least with the held parameters fixed. */
static Position newton_step(const Plan *plan, const Position *point, const bool *held) {
    size_t size = plan->problem->param_count;
    double curvature[SEARCH_MAX_PARAMS * SEARCH_MAX_PARAMS];
    Position step = {0};
    for (size_t i = 0; i < size; i++) {
        step.at[i] = held[i] ? 0 : downhill(plan, point, i);
        for (size_t j = 0; j <= i; j++) {
            double sum = i == j;
            for (size_t t = 0; !held[i] && !held[j] && t < plan->problem->target_count; t++)
                sum += pull_of(plan, t, i) * pull_of(plan, t, j);
            curvature[i * size + j] = sum;
        }
    }
    matrix_factor(curvature, size);
    matrix_solve(curvature, size, step.at);
    return step;
}

/* Takes the step as far as the box allows. Returns whether a wall, now held, cut it short. */
static bool advance(const Plan *plan, Position *point, const Position *step, bool *held) {
    size_t size = plan->problem->param_count, wall = size;
    double part = 1;
    for (size_t i = 0; i < size; i++) {
        double room = (step->at[i] > 0 ? plan->high.at[i] : plan->low.at[i]) - point->at[i];
        if (fabs(room) >= part * fabs(step->at[i])) continue;
        part = fabs(room / step->at[i]);
        wall = i;
    }
    for (size_t i = 0; i < size; i++) point->at[i] += part * step->at[i];
    if (wall == size) return false;
    point->at[wall] = step->at[wall] > 0 ? plan->high.at[wall] : plan->low.at[wall];
    return held[wall] = true;
}

/* Frees one held parameter that would now leave its wall, if there is one. */
static bool release(const Plan *plan, const Position *point, bool *held) {
    for (size_t i = 0; i < plan->problem->param_count; i++) {
        double wall = downhill(plan, point, i) > 0 ? plan->high.at[i] : plan->low.at[i];
        if (!held[i] || point->at[i] == wall) continue;
        held[i] = false;
        return true;
    }
    return false;
}

/* The least cost in the box, by the method of active sets. */
static Position cheapest(const Plan *plan) {
    size_t size = plan->problem->param_count;
    bool held[SEARCH_MAX_PARAMS] = {0};
    Position point = plan->from->point;
    for (size_t i = 0; i < size; i++) {
        point.at[i] = fmin(fmax(point.at[i], plan->low.at[i]), plan->high.at[i]);
        held[i] = plan->low.at[i] == plan->high.at[i];
    }
    for (size_t turn = 0; turn < 8 * size; turn++) {
        Position step = newton_step(plan, &point, held);
        if (!advance(plan, &point, &step, held) && !release(plan, &point, held)) break;
    }
    return point;
}

/* Fixes a parameter in the plan, and returns the least cost that leaves. */
static double hold(Plan *plan, size_t param, double share) {
    plan->low.at[param] = plan->high.at[param] = share;
    Position point = cheapest(plan);
    return cost_at(plan, &point);
}

/* Takes the better of the two whole numbers around a parameter's best share. */
static void hold_whole(Plan *plan, size_t param) {
    const Lever *lever = &plan->problem->levers[param];
    double share = cheapest(plan).at[param], value = lever_value(lever, share);
    double near = lever_share(lever, value);
    double far = lever_share(lever, value + (share > near) - (share < near));
    /* The others may need more than one step to make up for it. */
    Plan wide = *plan;
    for (size_t i = 0; i < plan->problem->param_count; i++) {
        if (wide.low.at[i] == wide.high.at[i]) continue;
        wide.low.at[i] = 0;
        wide.high.at[i] = 1;
    }
    double far_cost = hold(&wide, param, far);
    hold(plan, param, hold(&wide, param, near) > far_cost ? far : near);
}

/* A parameter keeps the designer's value when it is not seen to matter, or would hardly move, so
 * long as the others can make up for it. */
static void spare(Plan *plan, size_t param) {
    double home = plan->problem->home.at[param];
    Position best = cheapest(plan);
    bool matters = false;
    for (size_t i = 0; i < plan->problem->target_count; i++)
        matters |= candidate_depends(plan->from, i, param);
    if (matters && fabs(best.at[param] - home) > TRIFLE) return;
    Plan without = *plan;
    if (hold(&without, param, home) <= 1.15 * cost_at(plan, &best) + STEP * STEP / 4)
        *plan = without;
}

static Position step_from(const Problem *problem, const Candidate *from) {
    Plan plan = {.problem = problem, .from = from};
    for (size_t i = 0; i < problem->param_count; i++) {
        plan.low.at[i] = fmax(from->point.at[i] - STEP, 0);
        plan.high.at[i] = fmin(from->point.at[i] + STEP, 1);
    }
    for (size_t i = 0; i < problem->param_count; i++) spare(&plan, i);
    for (size_t i = 0; i < problem->param_count; i++)
        if (problem->levers[i].param->type == VALUE_INT && plan.low.at[i] < plan.high.at[i])
            hold_whole(&plan, i);
    return point_rounded(problem, cheapest(&plan));
}

Candidate candidate_improve(const Problem *problem, const Trials *trials, const Candidate *from) {
    Candidate candidate = *from;
    for (int step = 0; step < STEPS; step++) {
        Position next = step_from(problem, &candidate);
        double moved = point_distance(problem, &next, &candidate.point);
        if (moved > 0) candidate = candidate_at(problem, trials, &next);
        if (moved < TRIFLE) break;
    }
    return candidate;
}
