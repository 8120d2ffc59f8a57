/* The ranking, against outcomes that are formulas of the levels. */
#include "client/search/rank.h"

#include <math.h>
#include <stdlib.h>

#include "client/search/search.h"
#include "tests/support/unit.h"

enum { FACTORS = 30, RUNS = 80 };

typedef double Formula(const unsigned char *levels, double roll);

static RankedOutcome ranked(Formula *formula, size_t runs, uint64_t seed) {
    Factor *factors = arena_alloc(&unit_arena, FACTORS, sizeof *factors);
    for (size_t i = 0; i < FACTORS; i++)
        factors[i] = (Factor){"p", .settings = {i == 3 ? NULL : "", "", ""}};
    RankPlan plan = rank_plan(&unit_arena, factors, FACTORS, runs, seed);
    SearchDice dice = dice_seeded(~seed / 2);
    double *results = arena_alloc(&unit_arena, runs, sizeof *results);
    for (size_t run = 0; run < runs; run++)
        results[run] = formula(plan.levels + run * FACTORS, erand48(dice.state));
    RankedOutcome outcome = {"score", .results = results};
    rank_outcomes(&unit_arena, &plan, &outcome, 1);
    return outcome;
}

static size_t count_of(const RankedOutcome *outcome, Finding finding) {
    size_t count = 0;
    for (size_t i = 0; i < FACTORS; i++) count += outcome->influences[i].finding == finding;
    return count;
}

static double exact(const unsigned char *levels, double roll) {
    (void)roll;
    return 100 + 10 * levels[0] - 0.5 * levels[1] + 7 * (levels[2] == LEVEL_NOW) + 3 * levels[3];
}

START_TEST(an_exact_game_gives_exact_effects) {
    RankedOutcome outcome = ranked(exact, RUNS, (uint64_t)_i);
    static const Finding findings[] = {FINDING_RAISES, FINDING_LOWERS, FINDING_PEAKS,
                                       FINDING_RAISES};
    static const double changes[] = {20, -1, 7, 3};
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        ck_assert_int_eq(outcome.influences[i].finding, findings[i]);
        ck_assert_double_eq_tol(outcome.influences[i].change.value, changes[i], 1e-6);
    }
    ck_assert(isnan(outcome.influences[3].at[LEVEL_LOW]));
    ck_assert_uint_eq(count_of(&outcome, FINDING_NOTHING), FACTORS - 4);
}
END_TEST

static double even(const unsigned char *levels, double roll) { return (void)levels, roll; }
static double wild(const unsigned char *levels, double roll) { return (void)levels, tan(3 * roll); }
static double rare(const unsigned char *levels, double roll) { return (void)levels, roll < 0.08; }

/* Were the risk 1%, four or more in 60 would come three times in 1,000. */
START_TEST(chance_alone_seldom_names_a_factor) {
    Formula *formula = (Formula *[]){even, wild, rare}[_i % 3];
    int wrong = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        RankedOutcome outcome =
            ranked(formula, (size_t[]){SEARCH_MIN_BUDGET, 25, RUNS}[_i / 3], seed);
        wrong += count_of(&outcome, FINDING_NOTHING) + count_of(&outcome, FINDING_UNSURE) < FACTORS;
    }
    ck_assert_int_le(wrong, 3);
}
END_TEST

static double drowned(const unsigned char *levels, double roll) {
    return 100 + 6 * (levels[0] - 1) + 160 * (roll - 0.5);
}

START_TEST(an_effect_that_noise_hides_is_not_called_nothing) {
    RankedOutcome outcome = ranked(drowned, RUNS, (uint64_t)_i);
    ck_assert_int_eq(outcome.influences[0].finding, FINDING_UNSURE);
}
END_TEST

static double fatal(const unsigned char *levels, double roll) {
    return levels[0] == LEVEL_LOW ? NAN : 5 + 0 * roll;
}

START_TEST(a_level_that_no_run_survived_is_not_called_nothing) {
    RankedOutcome outcome = ranked(fatal, RUNS, 1);
    ck_assert_int_eq(outcome.influences[0].finding, FINDING_UNSURE);
    ck_assert_uint_eq(count_of(&outcome, FINDING_NOTHING), FACTORS - 1);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_exact_game_gives_exact_effects, 0, 5);
    tcase_add_loop_test(tests, chance_alone_seldom_names_a_factor, 0, 9);
    tcase_add_loop_test(tests, an_effect_that_noise_hides_is_not_called_nothing, 0, 5);
    tcase_add_test(tests, a_level_that_no_run_survived_is_not_called_nothing);
}
