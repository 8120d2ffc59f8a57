#include "client/search/search.h"

#include <math.h>
#include <stdlib.h>

enum { RUNS_AT_HOME = 3, MIN_CONFIRMING = 6 };

typedef struct {
    const SearchOptions *options;
    const Problem *problem;
    Arena arena;
    Trials trials;
    size_t played;
    SearchDice dice;
    Candidate best;
} Search;

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static size_t larger(size_t a, size_t b) { return a > b ? a : b; }
static double roll(Search *search) { return erand48(search->dice.state); }

static void add_trial(Search *search, Position point) {
    LIST_PUSH(&search->arena, &search->trials,
              (Trial){.point = point_rounded(search->problem, point)});
}

/* Plays the trials that were added, as far as run `limit`. */
static bool play(Search *search, Stage stage, size_t limit, Error *error) {
    Trials *trials = &search->trials;
    trials->count = smaller(trials->count, limit);
    TrialBatch batch = {stage, trials->items + search->played, search->played,
                        trials->count - search->played,
                        stage == STAGE_SURVEY ? NULL : &search->best};
    search->played = trials->count;
    return search->options->play(search->options->context, &batch, error);
}

/* A Latin hypercube: each range is cut into `count` parts, and each part is tried once. */
static void scatter(Search *search, size_t count) {
    Position *points = arena_alloc(&search->arena, count, sizeof *points);
    for (size_t param = 0; param < search->problem->param_count; param++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = (size_t)(roll(search) * (double)(i + 1));
            points[i].at[param] = points[other].at[param];
            points[other].at[param] = ((double)i + roll(search)) / (double)count;
        }
    }
    for (size_t i = 0; i < count; i++) add_trial(search, points[i]);
}

/* Far enough to show a slope, and not so far that every round is won or lost. */
static double probe_radius(const Search *search, size_t param) {
    double radius = 0.2;
    for (size_t i = 0; i < search->problem->target_count; i++) {
        const Surface *surface = &search->best.surfaces[i];
        if (surface->scale == SCALE_LOGIT)
            radius = fmin(radius, 1.2 / (surface->unit * fabs(surface->slopes[param]) + 1e-9));
    }
    const Param *declared = search->problem->levers[param].param;
    double width = (double)declared->max.i - (double)declared->min.i;
    return fmax(radius, declared->type == VALUE_INT ? 1 / width : 0.02);
}

/* The candidate, and pairs on opposite sides of it, whose curvature cancels out of the slopes. */
static void surround(Search *search, size_t count) {
    const Position *centre = &search->best.point;
    for (size_t i = 0; i < 2 - count % 2; i++) add_trial(search, *centre);
    for (size_t pair = 0; pair < (count - 1) / 2; pair++) {
        Position sides[2] = {0};
        double size = 0.2 + 0.8 * roll(search);
        for (size_t i = 0; i < search->problem->param_count; i++) {
            double offset = size * probe_radius(search, i) * (roll(search) < 0.5 ? -1 : 1) *
                            (0.5 + roll(search) / 2);
            sides[0].at[i] = centre->at[i] + offset;
            sides[1].at[i] = centre->at[i] - offset;
        }
        add_trial(search, sides[0]);
        add_trial(search, sides[1]);
    }
}

/* The trial that came nearest to all the targets. */
static const Position *luckiest(const Search *search) {
    const Position *best = &search->problem->home;
    double least = INFINITY;
    for (size_t i = 0; i < search->trials.count; i++) {
        const Trial *trial = &search->trials.items[i];
        double miss = 0;
        for (size_t j = 0; j < search->problem->target_count; j++) {
            const Objective *target = &search->problem->targets[j];
            Measure measure = trial->measures[j];
            miss += measure.rounds > 0 ? pow((measure.mean - target->value) / target->tolerance, 2)
                                       : INFINITY;
        }
        if (miss < least) best = &trial->point;
        least = fmin(least, miss);
    }
    return best;
}

/* Whether the runs say that the candidate misses, whatever chance may have done. */
static bool falls_short(const Search *search) {
    return candidate_miss(search->problem, &search->best, -1) > 1;
}

static bool is_sure(const Problem *problem, const Candidate *candidate) {
    return candidate_miss(problem, candidate, 2.5) <= 1;
}

/* Returns how far the candidate moved. */
static double improve(Search *search) {
    const Problem *problem = search->problem;
    const Trials *trials = &search->trials;
    Position before = search->best.point;
    Candidate home = candidate_at(problem, trials, &problem->home);
    Candidate refitted = candidate_at(problem, trials, &before);
    if (is_sure(problem, &home) ||
        (candidate_miss(problem, &home, 0) < 0.5 && candidate_miss(problem, &home, 1) < 1))
        search->best = home;
    else
        search->best = candidate_improve(problem, trials, &refitted);

    /* A flat stretch or a false summit holds it, unless it also starts from somewhere else. */
    double moved = point_distance(problem, &before, &search->best.point);
    if (candidate_miss(problem, &search->best, 0) > 1) {
        Candidate start = candidate_at(problem, trials, luckiest(search));
        Candidate rival = candidate_improve(problem, trials, &start);
        if (candidate_miss(problem, &rival, 1) < candidate_miss(problem, &search->best, 0))
            search->best = rival;
        moved = fmax(moved, point_distance(problem, &before, &search->best.point));
    }
    return moved;
}

/* Plays until the candidate has settled on the targets, or run `limit` is reached. */
static bool close_in(Search *search, size_t limit, Error *error) {
    const Problem *problem = search->problem;
    while (search->played < limit) {
        size_t count = larger(2 * problem->param_count + 2, search->played / 5);
        size_t far = falls_short(search) ? count / 3 : 0;
        surround(search, count - far);
        scatter(search, far);
        if (!play(search, STAGE_SEARCH, limit, error)) return false;
        if (improve(search) < 0.05 && is_sure(problem, &search->best)) break;
    }
    return true;
}

/* The mean over all rounds. A run's rounds may be alike, so the interval takes the run as its unit,
 * and for a rate is never narrower than that of as many independent rounds. */
static Interval measure_since(const Search *search, size_t first, size_t target) {
    Tally runs = {0}, rounds = {0};
    double total = 0;
    for (size_t i = first; i < search->played; i++) {
        Measure measure = search->trials.items[i].measures[target];
        rounds.n += (int64_t)measure.rounds;
        total += measure.rounds * measure.mean;
        runs.n += measure.rounds > 0;
    }
    if (!runs.n) return (Interval){NAN, NAN, NAN};
    rounds.mean = runs.mean = total / (double)rounds.n;
    for (size_t i = first; i < search->played; i++) {
        Measure measure = search->trials.items[i].measures[target];
        double weight = measure.rounds * (double)runs.n / (double)rounds.n;
        runs.squares += pow(weight * (measure.mean - runs.mean), 2);
    }
    Interval by_run = estimate_interval(&runs, ESTIMATE_MEAN);
    if (!search->problem->targets[target].is_rate) return by_run;
    Interval by_round = estimate_interval(&rounds, ESTIMATE_RATE);
    return (Interval){by_round.value, fmax(fmin(by_run.low, by_round.low), 0),
                      fmin(fmax(by_run.high, by_round.high), 1)};
}

/* Returns whether more runs could not change the verdicts. */
static bool judge(const Search *search, size_t first, Proposal *out) {
    bool all_inside = true, one_outside = false;
    out->missed = false;
    out->met = true;
    for (size_t i = 0; i < search->problem->target_count; i++) {
        const Objective *target = &search->problem->targets[i];
        const Surface *surface = &search->best.surfaces[i];
        Interval seen = out->confirmed[i] = measure_since(search, first, i);
        double low = target->value - target->tolerance, high = target->value + target->tolerance;
        bool expected = fabs(surface->level - surface->goal) <= surface->tolerance;
        bool inside = seen.low >= low && seen.high <= high;
        bool outside = seen.high < low || seen.low > high;
        if (!inside && (outside || !expected || isnan(seen.value)))
            out->verdicts[i] = VERDICT_MISSED;
        else
            out->verdicts[i] =
                seen.value >= low && seen.value <= high ? VERDICT_MET : VERDICT_UNSURE;
        out->missed |= out->verdicts[i] == VERDICT_MISSED;
        out->met &= out->verdicts[i] == VERDICT_MET;
        all_inside &= inside;
        one_outside |= outside;
    }
    return all_inside || one_outside;
}

/* The candidate was chosen for how well its runs went, so only new ones can judge it. */
static bool confirm(Search *search, size_t most, Proposal *out, Error *error) {
    size_t first = search->played, limit = smaller(first + most, search->options->budget);
    do {
        size_t count = larger(MIN_CONFIRMING, (search->played - first) / 3);
        while (count--) add_trial(search, search->best.point);
        if (!play(search, STAGE_CONFIRM, limit, error)) return false;
    } while (!judge(search, first, out) && search->played < limit);
    out->confirming_runs = search->played - first;
    return true;
}

static bool find(Search *search, Proposal *out, Error *error) {
    const Problem *problem = search->problem;
    size_t budget = search->options->budget, reserve = larger(budget / 4, 3);
    size_t limit = budget - reserve;
    /* Runs at one point differ only by chance, which tells that apart from a bend. */
    for (int i = 0; i < RUNS_AT_HOME; i++) add_trial(search, problem->home);
    scatter(search, 2 * problem->param_count + 1);
    if (!play(search, STAGE_SURVEY, limit, error)) return false;
    do {
        improve(search);
        if (!close_in(search, limit, error) || !confirm(search, reserve, out, error)) return false;
    } while (!out->met && budget - search->played >= larger(reserve / 2, MIN_CONFIRMING));

    Candidate home = candidate_at(problem, &search->trials, &problem->home);
    for (size_t i = 0; i < problem->target_count; i++)
        out->before[i] = surface_value(&home.surfaces[i], home.surfaces[i].level);
    out->candidate = candidate_at(problem, &search->trials, &search->best.point);
    out->runs = search->played;
    return true;
}

SearchDice dice_seeded(uint64_t seed) {
    /* The generator's first numbers follow its seed closely, so the seed is stirred. */
    seed = (seed + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (SearchDice){
        {(unsigned short)(seed >> 16), (unsigned short)(seed >> 32), (unsigned short)(seed >> 48)}};
}

bool search_run(const SearchOptions *options, Proposal *out, Error *error) {
    Search search = {options, options->problem, .best.point = options->problem->home,
                     .dice = dice_seeded(options->seed)};
    bool ok = find(&search, out, error);
    arena_free(&search.arena);
    return ok;
}
