#include "base/suggest.h"

#include "tests/support/unit.h"

START_TEST(distances_count_slips) {
    ck_assert_uint_eq(suggest_distance("kitten", "sitting"), 3);
    ck_assert_uint_eq(suggest_distance("damage", "dmaage"), 1);
    ck_assert_uint_eq(suggest_distance("Hull", "hull"), 0);
    ck_assert_uint_eq(suggest_distance("", "abc"), 3);
}
END_TEST

START_TEST(only_a_near_name_is_offered) {
    static const char *const names[] = {"rock_speed", "rock_damage", "x"};
    Suggestion near = {.typed = "rock_damge"}, far = {.typed = "lives"}, tiny = {.typed = "y"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggest_consider(&near, names[i]);
        suggest_consider(&far, names[i]);
        suggest_consider(&tiny, names[i]);
    }
    ck_assert_str_eq(near.best, "rock_damage");
    ck_assert(!far.best && !tiny.best);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, distances_count_slips);
    tcase_add_test(tests, only_a_near_name_is_offered);
}
