#include "schemas/param.h"

#include "tests/support/unit.h"

#define AXES "'axes':[{'name':'stage','from':1,'to':2},{'name':'level','from':0,'to':2}]"

static Param declare(const char *text) {
    Param param;
    Error error;
    ck_assert_msg(param_read(unit_json(text), &param, &error), "%s", error.message);
    return param;
}

static const char *typed(const Param *param, const char *text) {
    Value value;
    Error error;
    if (!param_from_text(param, text, &value, &error))
        return arena_strdup(&unit_arena, error.message);
    return unit_print(arena_defer(&unit_arena, json_release, param_to_json(param, value)));
}

START_TEST(values_keep_to_type_and_range) {
    Param speed = declare("{'name':'speed','type':'float','default':1,'min':0.25,'max':4}");
    ck_assert_str_eq(typed(&speed, "4"), "4");
    ck_assert_str_eq(typed(&speed, "4.5"),
                     "speed takes a number from 0.25 to 4; 4.5 is out of range");
    ck_assert_contains(typed(&speed, "NaN"), "out of range");
    ck_assert_contains(typed(&speed, "fast"), "'fast' is not that");

    Param lives = declare("{'name':'lives','type':'int','default':3}");
    ck_assert_str_eq(typed(&lives, "9007199254740993"), "9007199254740993");
    ck_assert_str_eq(typed(&lives, "3.0"), "3");
    ck_assert_contains(typed(&lives, "3.5"), "a whole number");

    Param sky = declare("{'name':'sky','type':'enum','choices':['Calm','Storm'],'default':'Calm'}");
    ck_assert_str_eq(typed(&sky, "storm"), "'Storm'");
    ck_assert_contains(typed(&sky, "Fog"), "one of Calm, Storm");
}
END_TEST

START_TEST(keys_name_cells_rows_and_tables) {
    Param table = declare("{'name':'hp','type':'int'," AXES ",'default':[[1,2,3],4]}");
    Value cells[6];
    ck_assert(param_cells_from_json(&table, json_get(table.json, "default"), cells, NULL));
    cJSON *json = arena_defer(&unit_arena, json_release, param_cells_to_json(&table, cells));
    ck_assert_str_eq(unit_print(json), "[[1,2,3],[4,4,4]]");

    static const struct {
        const char *key;
        size_t first, count;
    } cases[] = {{"hp", 0, 6}, {"hp[2]", 3, 3}, {"hp[2][1]", 4, 1}};
    ParamKey key;
    Error error;
    size_t first, count;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(param_key_parse(cases[i].key, &key, NULL));
        ck_assert(param_key_cells(&table, &key, &first, &count, NULL));
        ck_assert(first == cases[i].first && count == cases[i].count);
    }
    ck_assert(param_key_parse("hp[1][3]", &key, NULL));
    ck_assert(!param_key_cells(&table, &key, &first, &count, &error));
    ck_assert_str_eq(error.message, "hp has no level 3: that axis is 0..2");
    static const char *const bad[] = {"", "hp[", "hp[]", "hp]", "hp[1]x", "hp[1][1][1]"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) ck_assert(!param_key_parse(bad[i], &key, NULL));

    Text text = {0};
    param_key_print(&text, &table, 5);
    ck_assert_str_eq(text.data, "hp[2][2]");
    text_free(&text);
}
END_TEST

START_TEST(bad_declarations_say_why) {
    static const char *const cases[][2] = {
        {"{'name':'a b','type':'int','default':1}", "not a parameter's name"},
        {"{'name':'a','type':'long','default':1}", "no known type"},
        {"{'name':'a','type':'int','default':1,'min':2,'max':1}", "bad range"},
        {"{'name':'a','type':'int'}", "bad default"},
        {"{'name':'a','type':'int'," AXES ",'default':[[1,2,3],[1,2]]}", "stage 2: a needs 3"},
        {"{'name':'a','type':'int','axes':[{'from':0,'to':10000}],'default':1}", "10000 cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Param param;
        Error error;
        ck_assert(!param_read(unit_json(cases[i][0]), &param, &error));
        ck_assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, values_keep_to_type_and_range);
    tcase_add_test(tests, keys_name_cells_rows_and_tables);
    tcase_add_test(tests, bad_declarations_say_why);
}
