#include "client/search/rank.h"

#include <math.h>
#include <stdlib.h>

#include "client/search/search.h"
#include "client/search/stepwise.h"

/* Each factor has two columns in the regression. Its *slope* is -1, 0 or 1 by its level. Its *bend*
 * is 1 at the middle level, and shows a factor that is best, or worst, as it is now. */
enum { SLOPE, BEND, TERMS };

/* With fewer runs at a level, one odd run would pass for its effect. */
enum { FEWEST_AT_A_LEVEL = 3 };

/* An outcome that varies by more than this many times is fitted by its logarithm. */
static const double WIDE = 20;

/* The ends tell the most, so they come up more often than the middle. */
static FactorLevel draw_level(const Factor *factor, double roll) {
    if (!factor->settings[LEVEL_LOW]) return roll < 0.5 ? LEVEL_NOW : LEVEL_HIGH;
    if (!factor->settings[LEVEL_HIGH]) return roll < 0.5 ? LEVEL_LOW : LEVEL_NOW;
    return roll < 0.375 ? LEVEL_LOW : roll < 0.625 ? LEVEL_NOW : LEVEL_HIGH;
}

RankPlan rank_plan(Arena *arena, const Factor *factors, size_t count, size_t runs, uint64_t seed) {
    RankPlan plan = {factors, count, runs, arena_alloc(arena, runs, count)};
    SearchDice dice = dice_seeded(seed);
    for (size_t i = 0; i < runs * count; i++)
        plan.levels[i] =
            (unsigned char)(i < count ? LEVEL_NOW
                                      : draw_level(&factors[i % count], erand48(dice.state)));
    return plan;
}

/* One outcome's regression, on the runs that measured it. */
typedef struct {
    const RankPlan *plan;
    RankedOutcome *outcome;
    bool is_log;
    size_t columns;
    bool (*seen)[LEVEL_COUNT]; /* Which levels each factor had in enough of them. */
    double *table, *means;     /* The last column is the outcome's. */
    StepwiseTerm *terms;
} OutcomeFit;

static void survey(OutcomeFit *fit) {
    const RankPlan *plan = fit->plan;
    RankedOutcome *outcome = fit->outcome;
    Tally tally = {0};
    double least = INFINITY, most = -INFINITY;
    for (size_t run = 0; run < plan->runs; run++) {
        if (isnan(outcome->results[run])) continue;
        tally_add(&tally, outcome->results[run]);
        least = fmin(least, outcome->results[run]);
        most = fmax(most, outcome->results[run]);
    }
    for (size_t i = 0; i < plan->factor_count; i++) {
        size_t counts[LEVEL_COUNT] = {0};
        for (size_t run = 0; run < plan->runs; run++)
            counts[plan->levels[run * plan->factor_count + i]] += !isnan(outcome->results[run]);
        for (FactorLevel level = 0; level < LEVEL_COUNT; level++)
            fit->seen[i][level] = counts[level] >= FEWEST_AT_A_LEVEL;
    }
    outcome->runs = (size_t)tally.n;
    outcome->mean = tally.mean;
    if (!outcome->tolerance)
        outcome->tolerance =
            goal_tolerance(outcome->is_rate ? GOAL_WIN_RATE : GOAL_METRIC, tally.mean);
    outcome->is_saturated = outcome->is_rate && fabs(tally.mean - 0.5) > 0.45;
    fit->is_log = !outcome->is_rate && least > 0 && most > WIDE * least;
}

static bool has_bend(const bool *seen) {
    return seen[LEVEL_LOW] && seen[LEVEL_NOW] && seen[LEVEL_HIGH];
}

static void write_terms(const bool *seen, FactorLevel level, double *terms) {
    terms[SLOPE] = (double)level - LEVEL_NOW;
    terms[BEND] = has_bend(seen) && level == LEVEL_NOW;
}

static void tabulate(OutcomeFit *fit) {
    const RankPlan *plan = fit->plan;
    size_t size = fit->columns + 1, rows = fit->outcome->runs;
    double *row = fit->table;
    for (size_t run = 0; run < plan->runs; run++) {
        double result = fit->outcome->results[run];
        if (isnan(result)) continue;
        for (size_t i = 0; i < plan->factor_count; i++)
            write_terms(fit->seen[i], plan->levels[run * plan->factor_count + i], row + TERMS * i);
        row[fit->columns] = fit->is_log ? log(result) : result;
        row += size;
    }
    /* A tally's mean of equal numbers is exact, so a column that never varies becomes all zeros. */
    for (size_t column = 0; column < size; column++) {
        Tally tally = {0};
        for (size_t i = 0; i < rows; i++) tally_add(&tally, fit->table[i * size + column]);
        for (size_t i = 0; i < rows; i++) fit->table[i * size + column] -= tally.mean;
        fit->means[column] = tally.mean;
    }
}

/* The outcome in its own units, at this distance from its mean on the fitted scale. */
static double outcome_at(const OutcomeFit *fit, double distance) {
    double level = fit->means[fit->columns] + distance;
    return fit->is_log ? exp(level) : level;
}

static Interval change_of(const OutcomeFit *fit, const StepwiseTerm *term, double span) {
    double ends[] = {term->slope, term->slope - term->margin, term->slope + term->margin};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = fit->is_log
                      ? outcome_at(fit, ends[i] * span / 2) - outcome_at(fit, -ends[i] * span / 2)
                      : ends[i] * span;
    return (Interval){ends[0], ends[1], ends[2]};
}

static bool is_slight(const RankedOutcome *outcome, Interval change) {
    return change.low > -2 * outcome->tolerance && change.high < 2 * outcome->tolerance;
}

static Influence influence_of(const OutcomeFit *fit, size_t index) {
    const RankedOutcome *outcome = fit->outcome;
    const StepwiseTerm *slope = &fit->terms[TERMS * index + SLOPE];
    const StepwiseTerm *bend = &fit->terms[TERMS * index + BEND];
    const double *means = fit->means + TERMS * index;
    const bool *seen = fit->seen[index];
    Influence influence = {FINDING_UNSURE, .strength = fmax(slope->strength, bend->strength)};
    bool all_seen = true;
    for (FactorLevel level = 0; level < LEVEL_COUNT; level++) {
        double terms[TERMS];
        write_terms(seen, level, terms);
        double at = outcome_at(fit, slope->slope * (terms[SLOPE] - means[SLOPE]) +
                                        bend->slope * (terms[BEND] - means[BEND]));
        influence.at[level] = !seen[level] ? NAN : outcome->is_rate ? fmin(fmax(at, 0), 1) : at;
        all_seen &= seen[level] || !fit->plan->factors[index].settings[level];
    }
    Interval rise = change_of(fit, slope, seen[LEVEL_LOW] && seen[LEVEL_HIGH] ? 2 : 1);
    Interval hump = change_of(fit, bend, 1);
    bool turns = bend->kept && (!slope->kept || fabs(bend->slope) - bend->margin >
                                                    fabs(slope->slope) + slope->margin);
    influence.change = turns ? hump : rise;
    influence.share = slope->kept * slope->share + bend->kept * bend->share;
    if (turns)
        influence.finding = bend->slope > 0 ? FINDING_PEAKS : FINDING_DIPS;
    else if (slope->kept)
        influence.finding = slope->slope > 0 ? FINDING_RAISES : FINDING_LOWERS;
    else if (all_seen && outcome->runs >= FEWEST_TO_COMPARE && !outcome->is_saturated &&
             is_slight(outcome, rise) && (!has_bend(seen) || is_slight(outcome, hump)))
        influence.finding = FINDING_NOTHING;
    return influence;
}

void rank_outcomes(Arena *arena, const RankPlan *plan, RankedOutcome *outcomes, size_t count) {
    size_t columns = TERMS * plan->factor_count;
    for (RankedOutcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        Arena scratch = {0};
        OutcomeFit fit = {plan,
                          outcome,
                          .columns = columns,
                          .seen = arena_alloc(&scratch, plan->factor_count, sizeof *fit.seen),
                          .table =
                              arena_alloc(&scratch, plan->runs * (columns + 1), sizeof *fit.table),
                          .means = arena_alloc(&scratch, columns + 1, sizeof *fit.means),
                          .terms = arena_alloc(&scratch, columns, sizeof *fit.terms)};
        survey(&fit);
        tabulate(&fit);
        stepwise_fit(fit.table, outcome->runs, columns, RANK_RISK / (double)count, fit.terms);
        outcome->influences = arena_alloc(arena, plan->factor_count, sizeof(Influence));
        for (size_t i = 0; i < plan->factor_count; i++)
            outcome->influences[i] = influence_of(&fit, i);
        arena_free(&scratch);
    }
}
