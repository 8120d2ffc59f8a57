/* The search, against games that are formulas, so that the right answer can be worked out. */
#include "client/search/search.h"

#include <math.h>

#include "tests/support/unit.h"

typedef struct {
    Problem problem;
    /* Gives each target's true mean. A rate is drawn from it, and the rest are exact. */
    void (*formula)(const double *values, double *means);
    size_t played;
} Toy;

enum { ROUNDS = 100 };

static void add_param(Toy *toy, const char *declaration) {
    Param *param = ARENA_NEW(&unit_arena, Param);
    ck_assert(param_read(unit_json(declaration), param, NULL));
    Problem *problem = &toy->problem;
    Lever *lever = &problem->levers[problem->param_count];
    *lever = (Lever){param, .free = true};
    problem->home.at[problem->param_count++] =
        lever_share(lever, json_get_float(param->json, "default", 0));
}

static Toy with_floats(void (*formula)(const double *, double *), int count) {
    Toy toy = {.formula = formula};
    while (count--) add_param(&toy, "{'name':'x','type':'float','default':2,'min':0,'max':10}");
    return toy;
}

static void add_target(Toy *toy, Objective target) {
    toy->problem.targets[toy->problem.target_count++] = target;
}

static void values_at(const Toy *toy, const Position *point, double *values) {
    for (size_t i = 0; i < toy->problem.param_count; i++)
        values[i] = lever_value(&toy->problem.levers[i], point->at[i]);
}

static double draw_rate(double chance) {
    int wins = 0;
    for (int i = 0; i < ROUNDS; i++) wins += (double)(unit_random() >> 11) * 0x1p-53 < chance;
    return (double)wins / ROUNDS;
}

static bool play(void *context, const TrialBatch *batch, Error *error) {
    (void)error;
    Toy *toy = context;
    ck_assert_uint_eq(batch->first, toy->played);
    toy->played += batch->count;
    for (Trial *trial = batch->trials; trial < batch->trials + batch->count; trial++) {
        double values[SEARCH_MAX_PARAMS] = {0}, means[SEARCH_MAX_TARGETS] = {0};
        values_at(toy, &trial->point, values);
        toy->formula(values, means);
        for (size_t i = 0; i < toy->problem.target_count; i++)
            trial->measures[i] =
                (Measure){ROUNDS, toy->problem.targets[i].is_rate ? draw_rate(means[i]) : means[i]};
    }
    return true;
}

static Proposal search(Toy *toy, size_t budget, int seed, double *values) {
    Proposal proposal;
    toy->played = 0;
    ck_assert(search_run(&(SearchOptions){&toy->problem, budget, (uint64_t)seed, play, toy},
                         &proposal, NULL));
    ck_assert_uint_le(toy->played, budget);
    ck_assert_uint_eq(proposal.runs, toy->played);
    values_at(toy, &proposal.candidate.point, values);
    return proposal;
}

static void plane(const double *x, double *means) { means[0] = means[1] = x[0] + 2 * x[1]; }

/* From (2, 2), the perpendicular to x + 2y = 16 ends at (4, 6). */
START_TEST(of_many_solutions_it_takes_the_nearest) {
    Toy toy = with_floats(plane, 3);
    add_target(&toy, (Objective){"sum", 16, .tolerance = 0.1});
    double values[3];
    Proposal proposal = search(&toy, 100, _i, values);
    ck_assert_int_eq(proposal.verdicts[0], VERDICT_MET);
    ck_assert_double_eq_tol(values[0], 4, 0.2);
    ck_assert_double_eq_tol(values[1], 6, 0.15);
    ck_assert_double_eq(values[2], 2);
    ck_assert_double_eq_tol(proposal.before[0], 6, 0.01);
    ck_assert(candidate_depends(&proposal.candidate, 0, 0));
    ck_assert(!candidate_depends(&proposal.candidate, 0, 2));
}
END_TEST

START_TEST(values_that_meet_the_goals_are_left_alone) {
    Toy toy = with_floats(plane, 2);
    add_target(&toy, (Objective){"sum", 6.1, .tolerance = 0.3});
    double values[2];
    ck_assert(!search(&toy, 100, _i, values).missed);
    ck_assert(values[0] == 2 && values[1] == 2);
}
END_TEST

START_TEST(goals_that_conflict_are_missed_by_a_compromise) {
    Toy toy = with_floats(plane, 2);
    add_target(&toy, (Objective){"sum", 10, .tolerance = 0.5});
    add_target(&toy, (Objective){"same", 14, .tolerance = 0.5});
    double values[2];
    Proposal proposal = search(&toy, 60, _i, values);
    ck_assert(proposal.verdicts[0] == VERDICT_MISSED && proposal.verdicts[1] == VERDICT_MISSED);
    ck_assert_double_eq_tol(values[0] + 2 * values[1], 12, 0.8);
}
END_TEST

static void product(const double *x, double *means) {
    means[0] = 10 * x[1];
    means[1] = x[0] * x[1];
}

START_TEST(a_float_makes_up_for_a_whole_number) {
    Toy toy = with_floats(product, 1);
    add_param(&toy, "{'name':'n','type':'int','default':1,'min':1,'max':6}");
    add_target(&toy, (Objective){"tens", 41, .tolerance = 3});
    add_target(&toy, (Objective){"product", 30, .tolerance = 0.3});
    double values[2];
    ck_assert(!search(&toy, 100, _i, values).missed);
    ck_assert_double_eq(values[1], 4);
    ck_assert_double_eq_tol(values[0], 7.5, 0.075);
}
END_TEST

/* Every round is lost anywhere near the designer's values. */
static void cliff(const double *x, double *means) { means[0] = erfc(15 - x[0] - x[1]) / 2; }

START_TEST(it_finds_its_way_off_a_plateau) {
    Toy toy = with_floats(cliff, 4);
    add_target(&toy, (Objective){"win_rate", 0.6, 0.05, .is_rate = true});
    double values[4], chance;
    ck_assert(!search(&toy, 200, _i, values).missed);
    cliff(values, &chance);
    ck_assert_double_eq_tol(chance, 0.6, 0.05);
    ck_assert_double_eq_tol(values[0], values[1], 1.5);
}
END_TEST

static void nothing(const double *x, double *means) {
    (void)x;
    means[0] = means[1] = 0;
}

START_TEST(a_subject_that_never_moves_is_missed) {
    Toy toy = with_floats(nothing, _i ? SEARCH_MAX_PARAMS : 1);
    add_target(&toy, (Objective){"win_rate", 0.6, 0.05, .is_rate = true});
    add_target(&toy, (Objective){"deaths", 0, .tolerance = 0.05});
    double values[SEARCH_MAX_PARAMS];
    Proposal proposal = search(&toy, SEARCH_MIN_BUDGET, 1, values);
    ck_assert(proposal.verdicts[0] == VERDICT_MISSED && proposal.verdicts[1] == VERDICT_MET);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, of_many_solutions_it_takes_the_nearest, 0, 5);
    tcase_add_loop_test(tests, values_that_meet_the_goals_are_left_alone, 0, 5);
    tcase_add_loop_test(tests, goals_that_conflict_are_missed_by_a_compromise, 0, 5);
    tcase_add_loop_test(tests, a_float_makes_up_for_a_whole_number, 0, 5);
    tcase_add_loop_test(tests, it_finds_its_way_off_a_plateau, 0, 10);
    tcase_add_loop_test(tests, a_subject_that_never_moves_is_missed, 0, 2);
}
