/* The agent's layering of values, on the cases that it shares with the server and the dashboard. */
#include "base/os/file.h"
#include "tests/unit/agent/support/rig.h"

enum { CASE_DAMAGE, CASE_SHIELDS, CASE_MOTTO, CASE_BOSS };

static const cJSON *read_table(void) {
    Text *text = arena_text(&unit_arena);
    ck_assert(file_read(SOURCE_FOLDER "/tests/layering.json", 1 << 20, text, NULL));
    return arena_defer(&unit_arena, json_release, json_parse(text->data, text->length, NULL));
}

/* A `values` message with a layer for each override. */
static const char *message_of(const cJSON *overrides) {
    cJSON *message = unit_json("{'layers':[]}");
    const cJSON *override;
    cJSON_ArrayForEach(override, overrides) {
        const char *difficulty = json_get_string(override, "difficulty", NULL);
        cJSON *layer = cJSON_CreateObject();
        json_put(layer, "source", json_string(difficulty ? "difficulty" : "base"));
        if (difficulty) json_put(layer, "difficulty", json_string(difficulty));
        json_put(cJSON_AddObjectToObject(layer, "values"), json_get_string(override, "key", ""),
                 cJSON_Duplicate(json_get(override, "value"), true));
        json_push(json_get(message, "layers"), layer);
    }
    return unit_print(message);
}

static const char *print_values(const gs_value *values) {
    const gs_value *boss = values[CASE_BOSS].cells;
    return arena_printf(
        &unit_arena, "{'damage':%g,'shields':%s,'motto':'%s','boss':[[%d,%d],[%d,%d]]}",
        values[CASE_DAMAGE].f, values[CASE_SHIELDS].i ? "true" : "false", values[CASE_MOTTO].s,
        (int)boss[0].i, (int)boss[1].i, (int)boss[2].i, (int)boss[3].i);
}

START_TEST(layers_values_as_the_shared_table_says) {
    const cJSON *table = read_table(), *each, *expected;
    rig_set_up("off");
    gs_binding *game = rig_bind_other(unit_print(json_get(table, "aspects")));
    ck_assert_int_gt(cJSON_GetArraySize(json_get(table, "cases")), 0);
    cJSON_ArrayForEach(each, json_get(table, "cases")) {
        rig_receive(message_of(json_get(each, "overrides")));
        cJSON_ArrayForEach(expected, json_get(each, "expected")) {
            ck_assert(gs_set_difficulty(expected->string));
            const char *place = arena_printf(
                &unit_arena, "%s, on %s: ", json_get_string(each, "name", ""), expected->string);
            ck_assert_str_eq(
                arena_printf(&unit_arena, "%s%s", place, print_values(gs_params(game))),
                arena_printf(&unit_arena, "%s%s", place, unit_print(expected)));
        }
    }
}
END_TEST

void unit_tests(TCase *tests) { tcase_add_test(tests, layers_values_as_the_shared_table_says); }
