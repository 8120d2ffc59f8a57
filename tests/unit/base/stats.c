#include "base/stats/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/stats/batches.h"
#include "base/stats/distribution.h"
#include "base/stats/within.h"
#include "tests/support/unit.h"

static Tally rate(int won, int of) {
    Tally tally = {0};
    for (int i = 0; i < of; i++) tally_add(&tally, i < won);
    return tally;
}

static Tally tally_of(const double *values, size_t count) {
    Tally tally = {0};
    for (size_t i = 0; i < count; i++) tally_add(&tally, values[i]);
    return tally;
}

static void assert_interval(Interval interval, double low, double high, double within) {
    ck_assert_double_eq_tol(interval.low, low, within);
    ck_assert_double_eq_tol(interval.high, high, within);
}

/* The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998). */
START_TEST(rates_match_the_published_intervals) {
    Tally some = rate(81, 263), none = rate(0, 20), a = rate(48, 80), b = rate(56, 70);
    assert_interval(estimate_interval(&some, ESTIMATE_RATE), 0.2553, 0.3662, 1e-4);
    assert_interval(estimate_interval(&none, ESTIMATE_RATE), 0, 0.1611, 1e-4);
    assert_interval(estimate_change(&a, &b, ESTIMATE_RATE, 0.05), 0.0524, 0.3339, 1e-4);
}
END_TEST

/* Student's data on two sleeping drugs, with the intervals that R's t.test gives. */
START_TEST(means_match_the_published_intervals) {
    static const double first[] = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, NAN, INFINITY};
    static const double second[] = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
    Tally a = tally_of(first, COUNT_OF(first)), b = tally_of(second, COUNT_OF(second));
    assert_interval(estimate_interval(&a, ESTIMATE_MEAN), -0.52978, 2.02978, 1e-4);
    assert_interval(estimate_change(&a, &b, ESTIMATE_MEAN, 0.05), -0.20548, 3.36548, 1e-4);
}
END_TEST

static const char *verdict(Tally a, Tally b) {
    cJSON *json =
        arena_defer(&unit_arena, json_release, estimate_sequence_json(&a, &b, ESTIMATE_RATE, 1));
    return json_get_string(json, "verdict", "");
}

START_TEST(a_verdict_waits_for_enough_rounds) {
    ck_assert_str_eq(verdict(rate(0, 9), rate(90, 90)), "too_few");
    ck_assert_str_eq(verdict(rate(0, 0), rate(0, 0)), "too_few");
    ck_assert_str_eq(verdict(rate(10, 20), rate(12, 20)), "unclear");
    Tally high = rate(56, 70), low = rate(48, 80);
    ck_assert_str_eq(estimate_verdict(estimate_change(&high, &low, ESTIMATE_RATE, 0.05)), "lower");
    ck_assert_str_eq(verdict(rate(560, 700), rate(480, 800)), "lower");
    /* 7.849 * (0.25 + 0.24) / 0.1^2 */
    Tally half = rate(10, 20), more = rate(12, 20);
    ck_assert_double_eq(estimate_needed(&half, &more, ESTIMATE_RATE), 385);
}
END_TEST

/* One and two degrees of freedom have closed forms, and the rest are from printed tables. */
START_TEST(students_t_is_exact) {
    for (int i = -8; i <= 80; i++) {
        double t = i / 2.0;
        ck_assert_double_eq_tol(student_tail(t, 1), 0.5 - atan(t) / M_PI, 1e-13);
        ck_assert_double_eq_tol(student_tail(t, 2), 0.5 - t / 2 / sqrt(2 + t * t), 1e-13);
    }
    ck_assert_double_eq_tol(student_point(1e-6, 1), 1 / tan(M_PI * 1e-6), 1e-3);
    ck_assert_double_eq_tol(student_point(0.025, 4), 2.776445, 1e-6);
    ck_assert_double_eq_tol(student_point(0.995, 30), -2.749996, 1e-6);
    ck_assert_double_eq_tol(student_point(0.025, 5e6), 1.959964, 2e-6);
    ck_assert_double_eq_tol(student_point(0.025, INFINITY), 1.959964, 1e-6);
    ck_assert(isnan(student_point(0.025, 0)) && student_tail(INFINITY, 3) == 0);
    ck_assert_double_eq_tol(binomial_at_most(2, 10, 0.5), (1 + 10 + 45) / 1024.0, 1e-14);
    ck_assert_double_eq_tol(binomial_at_most(0, 20, 0.1), pow(0.9, 20), 1e-14);
}
END_TEST

START_TEST(intervals_stay_inside_what_is_possible) {
    Tally seconds = tally_of((double[]){1, 2, 90}, 3), shares = tally_of((double[]){0.1, 1}, 2);
    ck_assert_double_eq(estimate_interval(&seconds, ESTIMATE_AMOUNT).low, 0);
    assert_interval(estimate_interval(&shares, ESTIMATE_SHARE), 0, 1, 1e-12);
    assert_interval(estimate_change(&shares, &shares, ESTIMATE_SHARE, 0.05), -1, 1, 1e-12);
}
END_TEST

static double normal(unsigned short *seed) {
    return sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed));
}

/* The rounds of a new player, whose skill has a deviation of 1.2 logits about `edge`. */
static Tally play(unsigned short *seed, int rounds, double edge) {
    double chance = 1 / (1 + exp(-edge - 1.2 * normal(seed)));
    Tally tally = {0};
    for (int i = 0; i < rounds; i++) tally_add(&tally, erand48(seed) < chance);
    return tally;
}

START_TEST(players_are_the_unit_of_an_interval) {
    unsigned short seed[3] = {1, 2, 3};
    int by_round = 0, by_player = 0;
    for (int trial = 0; trial < 1000; trial++) {
        Pool pool = {0};
        for (int i = 0; i < 3 + trial % 10; i++) {
            Tally player = play(seed, 10 + 10 * (i % 4), 0);
            pool_add(&pool, &player);
        }
        Interval pooled = estimate_interval(&pool.rounds, ESTIMATE_RATE);
        Interval fair = pool_interval(&pool, ESTIMATE_RATE, 0.05);
        by_round += pooled.low > 0.5 || pooled.high < 0.5;
        by_player += fair.low > 0.5 || fair.high < 0.5;
    }
    ck_assert_int_gt(by_round, 300);
    ck_assert_int_le(by_player, 60);

    /* Players with equal rounds give Student's interval of their means: 20 ± 4.3027 × 10 / √3. */
    Pool pool = {0};
    for (int i = 1; i <= 3; i++) pool_add(&pool, &(Tally){50, 10 * i, 1});
    assert_interval(pool_interval(&pool, ESTIMATE_MEAN, 0.05), -4.8414, 44.8414, 1e-4);
}
END_TEST

/* Of 500 splits, those that get a verdict in any of 20 looks. */
static int splits_called(double edge, int rounds, int against_one) {
    unsigned short seed[3] = {4, 5, 6};
    int called = 0;
    for (int trial = 0; trial < 500; trial++) {
        Tally a = {0}, b = {0};
        bool ever = false;
        for (int look = 0; look < 20 && !ever; look++) {
            for (int i = 0; i < 4 * against_one; i++) tally_add(&a, play(seed, rounds, 1).mean);
            for (int i = 0; i < 4; i++) tally_add(&b, play(seed, rounds, 1 + edge).mean);
            Interval change = estimate_sequence(&a, &b, ESTIMATE_SHARE, 1);
            ever = b.n >= FEWEST_TO_COMPARE && (change.low > 0 || change.high < 0);
        }
        called += ever;
    }
    return called;
}

START_TEST(a_sequence_can_be_looked_at_again_and_again) {
    ck_assert_int_le(splits_called(0, 10, 1), 25);
    ck_assert_int_le(splits_called(0, 1, 9), 25);
    ck_assert_int_ge(splits_called(-1, 10, 1), 450);
}
END_TEST

/* Berkeley's admissions of 1973, by department. R's mantelhaen.test, with no correction for
 * continuity, gives a chi-squared of 1.5246. At that test's own risk, the interval ends at 0. */
START_TEST(strata_match_the_published_test) {
    static const int admitted[][4] = {{512, 825, 89, 108},  {353, 560, 17, 25},
                                      {120, 325, 202, 593}, {138, 417, 131, 375},
                                      {53, 191, 94, 393},   {22, 373, 24, 341}};
    Within within = {0};
    for (size_t i = 0; i < COUNT_OF(admitted); i++) {
        Tally men = rate(admitted[i][0], admitted[i][1]),
              women = rate(admitted[i][2], admitted[i][3]);
        within_add(&within, stratum_of_two(&men, &women));
    }
    Interval change = within_change(&within, ESTIMATE_RATE, erfc(sqrt(1.5246 / 2)));
    ck_assert_double_gt(change.value, 0.01);
    ck_assert_double_eq_tol(change.low, 0, 1e-6);
}
END_TEST

START_TEST(a_slope_ignores_where_its_strata_stand) {
    Within within = {0}, all_won = {0};
    for (int player = 0; player < 3; player++) {
        Stratum stratum = {0};
        for (int i = 0; i < 8; i++) stratum_add(&stratum, player + i / 8.0, 100 * player - i);
        within_add(&within, stratum);
        Tally wins = rate(10, 10);
        within_add(&all_won, stratum_of_two(&wins, &wins));
    }
    assert_interval(within_slope(&within, 0.05), -8, -8, 1e-5);
    /* Wilson's lower end for 30 in 30 is 0.8865. */
    assert_interval(within_change(&all_won, ESTIMATE_RATE, 0.05), -0.1135, 0.1135, 1e-4);
}
END_TEST

/* The reach of a mean of three batches: 1, 2 and 3, and the same raised by `step` once and twice.
 */
static double reach_of_batches(double step) {
    Batch items[3] = {0};
    Batches batches = {items, .count = 3};
    Tally all = {0}, parts[3] = {0};
    for (int batch = 0; batch < 3; batch++) {
        for (int i = 1; i <= 3; i++) {
            tally_add(&all, i + batch * step);
            tally_add(&parts[batch], i + batch * step);
        }
    }
    for (int batch = 0; batch < 3; batch++) {
        batches_add(&batches, &items[batch], &parts[batch], &all);
        items[batch].pull = 1.0 / 3;
    }
    return batches_reach(&batches, 0.05);
}

START_TEST(batches_count_only_when_they_differ) {
    /* Tables of F give 5.143 for 2 and 6 degrees of freedom, and 2.978 for 10 and 10. */
    ck_assert_double_eq_tol(fisher_tail(5.143, 2, 6), 0.05, 1e-4);
    ck_assert_double_eq_tol(fisher_tail(2.978, 10, 10), 0.05, 1e-4);
    ck_assert_double_eq(reach_of_batches(1), 0);
    /* The mean squares are 27 and 1, so a batch's variance is 26 / 3. */
    ck_assert_double_eq_tol(reach_of_batches(3), 4.302653 * sqrt(26.0 / 9), 1e-5);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, batches_count_only_when_they_differ);
    tcase_add_test(tests, strata_match_the_published_test);
    tcase_add_test(tests, a_slope_ignores_where_its_strata_stand);
    tcase_add_test(tests, students_t_is_exact);
    tcase_add_test(tests, intervals_stay_inside_what_is_possible);
    tcase_add_test(tests, players_are_the_unit_of_an_interval);
    tcase_add_test(tests, a_sequence_can_be_looked_at_again_and_again);
    tcase_add_test(tests, rates_match_the_published_intervals);
    tcase_add_test(tests, means_match_the_published_intervals);
    tcase_add_test(tests, a_verdict_waits_for_enough_rounds);
}
