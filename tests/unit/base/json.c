#include "base/json.h"

#include <math.h>
#include <string.h>

#include "tests/support/unit.h"

START_TEST(numbers_keep_their_digits) {
    const char *text = "{'a-1':[9223372036854775807,'7 \\' 8',-0.30000000000000004],'b':5e-324}";
    const cJSON *json = unit_json(text);
    ck_assert_str_eq(unit_print(json), text);
    int64_t first;
    ck_assert(json_as_int(json_get(json, "a-1")->child, &first) && first == INT64_MAX);
    ck_assert(json_get_float(json, "b", 0) == 0x1p-1074);
}
END_TEST

START_TEST(readers_mind_type_and_case) {
    const cJSON *json = unit_json("{'whole':3e2,'part':1.5,'nan':'NaN','word':'12','On':true}");
    ck_assert_int_eq(json_get_int(json, "whole", -1), 300);
    ck_assert_int_eq(json_get_int(json, "part", -1), -1);
    ck_assert(isnan(json_get_float(json, "nan", 0)));
    ck_assert(json_get_float(json, "word", -1) == -1);
    ck_assert(!json_get_bool(json, "on", false));
}
END_TEST

START_TEST(bad_text_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {"{} x", "byte 4: text after"},
        {"[01]", "malformed number"},
        {"[1.]", "malformed number"},
        {"\"\xff\"", "byte 2: it is not UTF-8"},
        {"\"\\u0000\"", "u0000"},
        {"\"a\nb\"", "control character"},
        {"\"open\\", "does not end"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "byte 33: it nests"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_ptr_null(json_parse(cases[i][0], strlen(cases[i][0]), &error));
        ck_assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

START_TEST(put_replaces_in_place_and_strings_are_mended) {
    cJSON *json = unit_json("{'a':1,'b':2}");
    ck_assert(json_put(json, json->child->string, json_float(INFINITY)));
    ck_assert(json_put(json, "b", json_string("caf\xe9\n\x01")));
    ck_assert(json_put(json, "c", json_uint(UINT64_MAX)));
    ck_assert(!json_put(json, "d", NULL) && !json_put(NULL, "d", json_int(1)));
    ck_assert_str_eq(unit_print(json),
                     "{'a':'Infinity','b':'caf\xef\xbf\xbd\\n\\u0001','c':18446744073709551615}");
}
END_TEST

START_TEST(what_parses_prints_as_json_again) {
    static const char seed[] = "{\"a\":[1,-2.5e3,\"x\\\"1\",null],\"b\":{\"c\":0.25,\"d\":true}}";
    static const char alphabet[] = "\"\\-+.e019[]{},: x";
    int parsed = 0;
    for (int i = 0; i < 20000; i++) {
        char *text = arena_strdup(&unit_arena, seed);
        for (int n = 0; n < 2; n++)
            text[unit_random() % strlen(seed)] = alphabet[unit_random() % strlen(alphabet)];
        cJSON *json = json_parse(text, strlen(seed), NULL);
        if (!json) continue;
        parsed++;
        const char *printed = unit_print(arena_defer(&unit_arena, json_release, json));
        ck_assert_str_eq(unit_print(unit_json(printed)), printed);
    }
    ck_assert_int_gt(parsed, 500);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, numbers_keep_their_digits);
    tcase_add_test(tests, readers_mind_type_and_case);
    tcase_add_test(tests, bad_text_is_refused_with_its_place);
    tcase_add_test(tests, put_replaces_in_place_and_strings_are_mended);
    tcase_add_test(tests, what_parses_prints_as_json_again);
}
