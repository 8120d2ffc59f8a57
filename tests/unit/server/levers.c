#include "server/tuner/levers.h"

#include "tests/support/unit.h"

static Param params[3];

/* Damage lowers the subject, and the others raise it. */
static LeverPath three_levers(void) {
    static const char *const declared[] = {
        "{'name':'damage','type':'float','default':1,'min':0.25,'max':4}",
        "{'name':'pickups','type':'float','default':0,'min':0,'max':0.5}",
        "{'name':'gold','type':'int','default':0,'min':-500000000000000,'max':500000000000000}"};
    LeverPath path = {.count = COUNT_OF(params)};
    for (size_t i = 0; i < path.count; i++) {
        ck_assert(param_read(unit_json(declared[i]), &params[i], NULL));
        path.levers[i] = (Lever){&params[i], i > 0, .free = true};
    }
    return path;
}

static const char *values_at(const LeverPath *path, const Place *home, double position) {
    Place place = levers_place(path, home, position);
    return unit_print(arena_defer(&unit_arena, json_release, levers_values(path, &place)));
}

START_TEST(runs_through_the_designers_values_to_the_ends_of_the_ranges) {
    LeverPath path = three_levers();
    Place home;
    ck_assert_uint_eq(levers_read(&path, unit_json("{'damage':2,'pickups':0.125,'gold':0}"), &home),
                      3);
    ck_assert_double_eq_tol(levers_position(&path, &home), (0.75 + 0.75 + 0.5) / 3, 1e-12);
    ck_assert_str_eq(values_at(&path, &home, -1),
                     "{'damage':0.25,'pickups':0.5,'gold':500000000000000}");
    ck_assert_str_eq(values_at(&path, &home, 2),
                     "{'damage':4,'pickups':0,'gold':-500000000000000}");

    /* With gold held, the other two each go a quarter of their range. */
    path.levers[2].free = false;
    ck_assert_str_eq(values_at(&path, &home, 0.5), "{'damage':1,'pickups':0.25}");
}
END_TEST

START_TEST(rounding_keeps_a_share_to_a_thousandth) {
    LeverPath path = three_levers();
    for (int i = 0; i < 3000; i++) {
        const Lever *lever = &path.levers[i % 3];
        double share = (double)(unit_random() % 10001) / 10000;
        ck_assert_double_eq_tol(lever_share(lever, lever_value(lever, share)), share, 0.001);
    }
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, runs_through_the_designers_values_to_the_ends_of_the_ranges);
    tcase_add_test(tests, rounding_keeps_a_share_to_a_thousandth);
}
