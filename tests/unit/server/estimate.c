#include "server/views/estimate.h"

#include <math.h>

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
    assert_interval(estimate_change(&a, &b, ESTIMATE_RATE), 0.0524, 0.3339, 1e-4);
}
END_TEST

/* Student's data on two sleeping drugs, with the intervals that R's t.test gives. */
START_TEST(means_match_the_published_intervals) {
    static const double first[] = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, NAN, INFINITY};
    static const double second[] = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
    Tally a = tally_of(first, COUNT_OF(first)), b = tally_of(second, COUNT_OF(second));
    assert_interval(estimate_interval(&a, ESTIMATE_MEAN), -0.52978, 2.02978, 1e-4);
    assert_interval(estimate_change(&a, &b, ESTIMATE_MEAN), -0.20548, 3.36548, 1e-4);
}
END_TEST

static const char *verdict(Tally a, Tally b) {
    cJSON *json =
        arena_defer(&unit_arena, json_release, estimate_change_json(&a, &b, ESTIMATE_RATE));
    return json_get_string(json, "verdict", "");
}

START_TEST(a_verdict_waits_for_enough_rounds) {
    ck_assert_str_eq(verdict(rate(0, 9), rate(90, 90)), "too_few");
    ck_assert_str_eq(verdict(rate(0, 0), rate(0, 0)), "too_few");
    ck_assert_str_eq(verdict(rate(10, 20), rate(12, 20)), "unclear");
    ck_assert_str_eq(verdict(rate(56, 70), rate(48, 80)), "lower");
    /* 7.849 * (0.25 + 0.24) / 0.1^2 */
    Tally half = rate(10, 20), more = rate(12, 20);
    ck_assert_double_eq(estimate_needed(&half, &more, ESTIMATE_RATE), 385);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, rates_match_the_published_intervals);
    tcase_add_test(tests, means_match_the_published_intervals);
    tcase_add_test(tests, a_verdict_waits_for_enough_rounds);
}
