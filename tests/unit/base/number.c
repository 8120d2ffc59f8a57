#include "base/number.h"

#include <math.h>
#include <string.h>

#include "tests/support/unit.h"

START_TEST(doubles_print_in_few_digits) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0.1, "0.1"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {-0.0, "-0"},
                 {5000000000000001.0, "5000000000000001"},
                 {1e300, "1e+300"},
                 {NAN, "NaN"},
                 {-INFINITY, "-Infinity"}};
    char text[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(number_format(cases[i].value, text), cases[i].text);
}
END_TEST

START_TEST(every_double_reads_back) {
    for (int i = 0; i < 20000; i++) {
        union {
            uint64_t bits;
            double value;
        } sent = {unit_random()}, received;
        char text[NUMBER_TEXT_SIZE];
        ck_assert(number_parse_float(number_format(sent.value, text), &received.value));
        ck_assert(isnan(sent.value) ? isnan(received.value) : sent.bits == received.bits);
    }
}
END_TEST

START_TEST(integers_keep_their_limits) {
    int64_t i;
    uint64_t u;
    ck_assert(number_parse_int("-9223372036854775808", &i) && i == INT64_MIN);
    ck_assert(number_parse_uint("18446744073709551615", &u) && u == UINT64_MAX);
    ck_assert(!number_parse_int("9223372036854775808", &i));
    ck_assert(!number_parse_uint("-1", &u));
}
END_TEST

START_TEST(only_whole_decimal_text_parses) {
    static const char *const bad[] = {"", "-", " 1", "1 ", "0x10", "1,5", "1e", "nan", "1e999"};
    for (size_t n = 0; n < COUNT_OF(bad); n++) {
        double f;
        int64_t i;
        ck_assert_msg(!number_parse_float(bad[n], &f) && !number_parse_int(bad[n], &i), "%s",
                      bad[n]);
    }
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, doubles_print_in_few_digits);
    tcase_add_test(tests, every_double_reads_back);
    tcase_add_test(tests, integers_keep_their_limits);
    tcase_add_test(tests, only_whole_decimal_text_parses);
}
