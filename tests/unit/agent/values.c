#include <stdlib.h>

#include "tests/unit/agent/support/rig.h"

static gs_binding *game;

static void start(void) {
    rig_set_up("off");
    game = rig_bind();
}

static double damage(void) { return gs_params(game)[DAMAGE].f; }
static int64_t shields(void) { return gs_params(game)[SHIELDS].i; }

static const char *boss(void) {
    const gs_value *cells = gs_params(game)[BOSS].cells;
    return arena_printf(&unit_arena, "%d %d %d %d", (int)cells[0].i, (int)cells[1].i,
                        (int)cells[2].i, (int)cells[3].i);
}

START_TEST(stacks_layers_by_strength_not_by_order) {
    start();
    rig_receive("{'player':'bot','layers':["
                "{'source':'tuner','difficulty':'easy','label':'3','values':{'damage':9}},"
                "{'source':'cohort','difficulty':'Easy','values':{'damage':8}},"
                "{'source':'difficulty','difficulty':'Easy','values':{'damage':7,'shields':1}},"
                "{'source':'base','values':{'boss[2][1]':5,'boss[2]':6,'damage':2,"
                " 'weather':'Storm','motto':'again'}}]}");
    ck_assert(damage() == 2 && shields() == 3 && gs_params(game)[WEATHER].i == 1);
    ck_assert_str_eq(gs_params(game)[MOTTO].s, "again");
    ck_assert_str_eq(boss(), "10 20 5 6");

    ck_assert(gs_set_difficulty("EASY"));
    ck_assert_str_eq(gs_difficulty(), "Easy");
    ck_assert(damage() == 8 && shields() == 1);
    ck_assert_str_eq(boss(), "10 20 5 4");
    gs_round_begin("3");
    ck_assert(damage() == 9);
    gs_round_cancel();
    gs_set_player("other bot");
    ck_assert(damage() == 7);
}
END_TEST

START_TEST(holds_values_until_the_next_round) {
    start();
    gs_round_begin(NULL);
    const gs_value *before = gs_params(game);
    rig_receive("{'layers':[{'source':'base','values':{'damage':2,'shields':5}}]}");
    ck_assert(damage() == 1 && shields() == 5);
    ck_assert_int_eq(before[SHIELDS].i, 3);
    gs_round_end(true);
    ck_assert(damage() == 1);
    gs_round_begin(NULL);
    ck_assert(damage() == 2);

    /* Values that come back are the same memory, so a long session does not grow. */
    rig_receive("{'layers':[]}");
    gs_round_begin(NULL);
    ck_assert_ptr_eq(gs_params(game), before);
}
END_TEST

START_TEST(holds_the_difficulty_during_a_round) {
    start();
    gs_round_begin(NULL);
    ck_assert(gs_set_difficulty("Easy") && !gs_set_difficulty("Brutal"));
    gs_set_player("other bot");
    ck_assert(damage() == 1);
    ck_assert_str_eq(gs_difficulty(), "Normal");
    ck_assert_str_eq(gs_player(), "bot");
    gs_round_begin(NULL);
    ck_assert(damage() == 0.5);
    ck_assert_str_eq(gs_player(), "other bot");
}
END_TEST

START_TEST(passes_over_what_does_not_fit) {
    start();
    rig_receive("{'layers':[7,{'source':'base','values':[1]},{'source':'base','values':{"
                "'damage':-1,'damages':5,'shields':1.5,'weather':'Fog','boss[3][1]':1,"
                "'boss[1]':[1,'x'],'boss[2][2]':44}}]}");
    ck_assert(damage() == 1 && shields() == 3 && gs_params(game)[WEATHER].i == 0);
    ck_assert_str_eq(boss(), "10 20 30 44");
}
END_TEST

START_TEST(lets_the_environment_win_and_names_its_mistakes) {
    rig_set_up("off");
    rig_catch_warnings();
    setenv("GAMESPECT_SET", "damage=3, boss[1]=9,shields=many,motto,wether=Storm,", true);
    setenv("GAMESPECT_DIFFICULTY", "easy", true);
    game = rig_bind();
    rig_receive("{'layers':[{'source':'tuner','everyone':true,'values':{'damage':2}}]}");
    gs_round_begin(NULL);
    gs_round_begin(NULL);
    ck_assert(damage() == 3 && shields() == 3);
    ck_assert_str_eq(boss(), "9 9 30 4");
    const char *said = rig_warnings();
    ck_assert_contains(said, "GAMESPECT_SET: expected NAME=VALUE, not 'motto'");
    ck_assert_contains(said, "shields");
    ck_assert_contains(said, "no parameter 'wether'; did you mean weather?");
    int lines = 0;
    for (; *said; said++) lines += *said == '\n';
    ck_assert_int_eq(lines, 3);
}
END_TEST

START_TEST(shares_by_name_between_aspect_sets) {
    start();
    rig_catch_warnings();
    gs_binding *plugin =
        rig_bind_other("{'hash':'b2','params':[{'name':'shields','type':'bool','default':false},"
                       "{'name':'damage','type':'float','default':5}],"
                       "'vars':[{'name':'note','type':'string','default':''},"
                       "{'name':'deaths','type':'int','default':0}]}");
    const gs_param *by_hand = gs_declare_float("damage", 6, 0, 0, GS_NEXT_ROUND, NULL);
    ck_assert(gs_params(plugin)[1].f == 1 && gs_params(plugin)[0].i == 0);
    rig_receive("{'layers':[{'source':'base','values':{'damage':2}}]}");
    ck_assert(gs_params(plugin)[1].f == 2 && gs_param_float(by_hand) == 2);

    char note[GS_TEXT_SIZE];
    ck_assert_ptr_eq(plugin->vars[1], game->vars[0]);
    ck_assert_int_eq(plugin->vars[1]->i, 7);
    gs_var_text(plugin, 0, note);
    ck_assert_str_eq(note, "none");
    gs_var_set_text(game, 1, "shared");
    gs_var_text(plugin, 0, note);
    ck_assert_str_eq(note, "shared");
    ck_assert_contains(rig_warnings(), "different aspect sets, 00000000000000a1 and b2");
    ck_assert_contains(rig_warnings(), "shields is declared with two types");
}
END_TEST

START_TEST(refuses_a_wrong_declaration_and_another_abi) {
    start();
    rig_catch_warnings();
    ck_assert_int_eq(gs_param_int(gs_declare_int("lives", 12, 1, 9, GS_LIVE, NULL)), 12);
    ck_assert_str_eq(gs_param_text(gs_declare_text("a b", "kept", GS_LIVE, NULL)), "kept");
    ck_assert(!gs_register(&(gs_unit){.abi = GS_ABI + 1}));
    ck_assert_contains(rig_warnings(), "'lives' cannot be tuned");
    ck_assert_contains(rig_warnings(), "'a b' cannot be tuned");
    ck_assert_contains(rig_warnings(), "ABI 2, and this agent has ABI 1");
}
END_TEST

/* The generator's published first outputs for the seed 1234567. */
START_TEST(draws_splitmix) {
    rig_set_up("off");
    setenv("GAMESPECT_SEED", "1234567", true);
    rig_bind();
    ck_assert(gs_random() == (double)(UINT64_C(6457827717110365317) >> 11) * 0x1p-53);
    ck_assert(gs_random() == (double)(UINT64_C(3203168211198807973) >> 11) * 0x1p-53);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, stacks_layers_by_strength_not_by_order);
    tcase_add_test(tests, holds_values_until_the_next_round);
    tcase_add_test(tests, holds_the_difficulty_during_a_round);
    tcase_add_test(tests, passes_over_what_does_not_fit);
    tcase_add_test(tests, lets_the_environment_win_and_names_its_mistakes);
    tcase_add_test(tests, shares_by_name_between_aspect_sets);
    tcase_add_test(tests, refuses_a_wrong_declaration_and_another_abi);
    tcase_add_test(tests, draws_splitmix);
}
