/* The tuner's decisions against simulated players, whose true curves are known. */
#include <math.h>

#include "server/tuner/decision.h"
#include "tests/support/unit.h"

static Param damage;
static Tuning tuning;
static TunerState state;
static Decision decision;

static double uniform(void) { return ((double)(unit_random() >> 12) + 0.5) / 0x1p52; }
static double logistic(double lead) { return 1 / (1 + exp(-lead)); }

static void set_goal(GoalKind kind, double target) {
    ck_assert(
        param_read(unit_json("{'name':'damage','type':'float','default':1,'min':0.125,'max':8}"),
                   &damage, NULL));
    tuning = (Tuning){.goal = {.subject = "x", .kind = kind, .step = 0.1},
                      .path = {1, {{&damage, .free = true}}}};
    decision = (Decision){&tuning, target, .home = {{0.5}}};
    state = (TunerState){0};
    population_start(&state.population, kind == GOAL_WIN_RATE, true, 0.5, target);
}

static void next_player(void) {
    belief_start(&state.belief, &state.population);
    state.member.chosen = false;
}

/* The next round's damage, in doublings. */
static double begin_round(void) {
    const Standing *standing = state.member.chosen ? &state.member : &state.newcomers;
    decision.ran = standing->chosen ? standing->place : decision.home;
    return log2(lever_value(tuning.path.levers, decision.ran.shares[0]));
}

static void end_round(double observed, double margin) {
    decision.observed = observed;
    decision.margin = margin;
    decision_make(&decision, &state);
    ck_assert(fabs(decision.chosen.shares[0] - decision.ran.shares[0]) < 0.1 + 1e-9);
    ck_assert(decision.estimate.low <= decision.estimate.high && isfinite(decision.estimate.mean));
}

static double no_margin(double by) { return (void)by, NAN; }
static double true_margin(double by) { return tanh(by / 2); }
static double tiny_margin(double by) { return tanh(by / 2) / 100; }
static double constant_margin(double by) { return by > 0 ? 1 : -1; }
static double random_margin(double by) { return copysign(uniform(), by); }
static double backward_margin(double by) { return -tanh(by / 2); }

typedef struct {
    double error;    /* The mean distance of the true chance from the target, after ten rounds. */
    double coverage; /* How often the interval held the true chance. */
} Score;

static Score play_crowd(double (*margin)(double), double gain_each_round) {
    enum { PLAYERS = 150, ROUNDS = 30, SETTLING = 10, SCORED = PLAYERS * (ROUNDS - SETTLING) };
    Score score = {0};
    set_goal(GOAL_WIN_RATE, 0.6);
    for (int player = 0; player < PLAYERS; player++) {
        double skill = 3 * uniform() - 1.5, slope = 1.5 + 2.5 * uniform();
        next_player();
        for (int round = 0; round < ROUNDS; round++) {
            double lead = slope * (skill + gain_each_round * round - begin_round());
            double luck = uniform(), by = lead - log(luck / (1 - luck)), chance = logistic(lead);
            end_round(by > 0, margin(by));
            if (round < SETTLING) continue;
            score.error += fabs(chance - 0.6) / SCORED;
            score.coverage += (decision.estimate.low < chance && chance < decision.estimate.high);
        }
    }
    score.coverage /= SCORED;
    return score;
}

/* The best staircase has an error of 0.12 on steady players, and 0.165 on those who improve. */
START_TEST(beats_the_staircase_with_honest_intervals) {
    Score score = play_crowd(no_margin, 0.05 * _i);
    ck_assert_double_lt(score.error, _i ? 0.13 : 0.11);
    ck_assert_double_eq_tol(score.coverage, 0.9, 0.06);
    ck_assert_double_eq_tol(6 * population_gain(&state.population, 30), 1.5 * _i, 0.3);
}
END_TEST

START_TEST(a_margin_helps_at_any_scale_and_a_useless_one_does_no_harm) {
    static double (*const margins[])(double) = {true_margin, tiny_margin, constant_margin,
                                                random_margin, backward_margin};
    ck_assert_double_lt(play_crowd(margins[_i], 0).error, _i < 2 ? 0.092 : 0.11);
}
END_TEST

/* Gives the mean chance over the later half of the rounds. */
static double play_alone(double skill, double slope, int rounds) {
    double total = 0;
    for (int round = 0; round < rounds; round++) {
        double chance = logistic(slope * (skill - begin_round()));
        end_round(uniform() < chance, NAN);
        if (2 * round >= rounds) total += chance;
    }
    return 2 * total / rounds;
}

START_TEST(finds_the_target_on_a_gentle_slope_or_a_cliff) {
    static const double slopes[] = {0.7, 3, 20}, targets[] = {0.25, 0.6, 0.9};
    set_goal(GOAL_WIN_RATE, targets[_i % 3]);
    next_player();
    ck_assert_double_eq_tol(play_alone(0.7, slopes[_i / 3], 400), decision.target, 0.07);
    ck_assert_int_eq(decision.status, STATUS_ON_TARGET);
}
END_TEST

START_TEST(follows_a_player_who_hands_over_the_controller) {
    set_goal(GOAL_WIN_RATE, 0.6);
    next_player();
    play_alone(1.5, 3, 500);
    ck_assert_double_eq_tol(play_alone(-1.5, 3, 80), 0.6, 0.15);
}
END_TEST

START_TEST(says_when_a_goal_is_out_of_reach_and_comes_back) {
    set_goal(GOAL_WIN_RATE, 0.6);
    next_player();
    play_alone(9, 3, 100);
    ck_assert_int_eq(decision.status, STATUS_UNREACHABLE);
    ck_assert_double_eq(begin_round(), 3);
    ck_assert_double_eq_tol(play_alone(0, 3, 80), 0.6, 0.15);
}
END_TEST

START_TEST(a_parameter_named_the_wrong_way_round_is_noticed) {
    set_goal(GOAL_WIN_RATE, 0.6);
    next_player();
    play_alone(0.7, -3, 40);
    ck_assert_int_eq(decision.status, STATUS_UNREACHABLE);
}
END_TEST

/* Each has the mean 100 at a damage of 2, or of a half. */
static double exact_amount(double x) { return 200 / exp2(x); }
static double skewed_amount(double x) { return -log(uniform()) * 50 / exp2(x); }
static double steep_amount(double x) { return 100 * exp2(4 * (1 - x)) * (0.5 + uniform()); }
static double rare_amount(double x) { return 500 * (uniform() < 0.2 / exp2(x + 1)); }

START_TEST(brings_the_mean_of_an_amount_to_its_target) {
    static double (*const amounts[])(double) = {exact_amount, skewed_amount, steep_amount,
                                                rare_amount};
    set_goal(GOAL_METRIC, 100);
    next_player();
    double mean = 0;
    for (int round = 0; round < 600; round++) {
        double x = begin_round();
        end_round(amounts[_i](x), NAN);
        if (round >= 200) mean += x / 400;
    }
    ck_assert_double_eq_tol(mean, _i % 2 ? -1 : 1, _i % 2 ? 0.3 : 0.05);
    ck_assert_int_eq(decision.status, STATUS_ON_TARGET);
}
END_TEST

START_TEST(an_amount_is_found_whatever_its_scale_or_first_value) {
    static const struct {
        double target, slope, first;
    } cases[] = {{1000, 2, NAN}, {0.01, 50, NAN}, {0, 50, 1e300}, {0, 50, 1e-9}, {-50, 10, 1e9}};
    set_goal(GOAL_METRIC, cases[_i].target);
    next_player();
    for (int round = 0; round < 200; round++) {
        double x = begin_round(), amount = decision.target + cases[_i].slope * (-1.3 - x);
        if (round >= 40) ck_assert_double_eq_tol(x, -1.3, 0.1);
        end_round(round || isnan(cases[_i].first) ? amount : cases[_i].first, NAN);
    }
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, beats_the_staircase_with_honest_intervals, 0, 2);
    tcase_add_loop_test(tests, a_margin_helps_at_any_scale_and_a_useless_one_does_no_harm, 0, 5);
    tcase_add_loop_test(tests, finds_the_target_on_a_gentle_slope_or_a_cliff, 0, 9);
    tcase_add_test(tests, follows_a_player_who_hands_over_the_controller);
    tcase_add_test(tests, says_when_a_goal_is_out_of_reach_and_comes_back);
    tcase_add_test(tests, a_parameter_named_the_wrong_way_round_is_noticed);
    tcase_add_loop_test(tests, brings_the_mean_of_an_amount_to_its_target, 0, 4);
    tcase_add_loop_test(tests, an_amount_is_found_whatever_its_scale_or_first_value, 0, 5);
}
