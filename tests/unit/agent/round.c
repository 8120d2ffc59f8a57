#include <math.h>
#include <signal.h>
#include <string.h>

#include "tests/unit/agent/support/rig.h"

static const char *member(const cJSON *message, const char *name) {
    ck_assert(json_get(message, name));
    return unit_print(json_get(message, name));
}

static void unpaired_rounds(void) {
    gs_binding *game = rig_bind();
    gs_round_record("ignored", 1);
    gs_round_end(true);
    rig_hit(game, 0, 0);
    gs_round_begin("left open");
    rig_hit(game, 0, 1);
    gs_round_begin("won");
    gs_round_record("hull", 1);
    gs_round_record_int("hull", INT64_MIN);
    gs_round_record("odd", NAN);
    gs_round_record_text("by", "a \xff rock");
    gs_round_record_bool("clean", 7);
    gs_round_set_seconds(12.5);
    REQUIRE(gs_round_active() && gs_round_number() == 2 && gs_round_seconds() == 12.5);
    gs_int ended = gs_round_close(true, &(double){3});
    gs_hit_any(game, SITE_NUMBERED, 0, (gs_value[]){{0}, {2}}, ended);
    REQUIRE(!gs_round_active() && !gs_round_close(false, NULL));
    rig_hit(game, 0, 0);
    gs_round_begin(NULL);
    gs_round_cancel();
    gs_round_begin("abandoned");
    gs_round_abandon();
    REQUIRE(!gs_round_active());
    gs_round_begin("open at exit");
    rig_hit(game, 0, 5);
}

START_TEST(closes_rounds_that_a_game_does_not_pair) {
    static const char *const statuses[] = {"'abandoned'", "'finished'", "'cancelled'",
                                           "'abandoned'", "'abandoned'"};
    rig_set_up("live");
    Report report = rig_play(unpaired_rounds, 0);
    for (int i = 0; i < 5; i++) {
        const cJSON *end = report_find(&report, "round_end", i);
        ck_assert_int_eq(json_get_int(end, "round", 0), i + 1);
        ck_assert_str_eq(member(end, "status"), statuses[i]);
        ck_assert_str_eq(member(end, "won"), i == 1 ? "true" : "null");
    }
    const cJSON *won = report_find(&report, "round_end", 1);
    ck_assert_str_eq(member(won, "metrics"),
                     "{'hull':-9223372036854775808,'odd':'NaN','by':'a ? rock','clean':true}");
    ck_assert_str_eq(member(won, "seconds"), "12.5");
    ck_assert_str_eq(member(won, "margin"), "1");
    ck_assert_str_eq(member(report_find(&report, "round_end", 0), "metrics"), "{}");
    ck_assert(!report_find(&report, "round_end", 5));
    ck_assert_uint_eq(report.hits.count, 5);
    for (size_t i = 0; i < 5; i++)
        ck_assert_int_eq(report.hits.items[i].round, report.hits.items[i].values[1].i);
    ck_assert_str_eq(member(report_find(&report, "end", 0), "status"), "'ended'");
}
END_TEST

static void changes_in_a_round(void) {
    rig_bind();
    gs_round_begin("1");
    rig_receive("{'revision':4,'layers':[{'source':'base','values':{'damage':2,'shields':5}}]}");
    gs_round_begin("2");
    gs_round_record("score", 8);
    raise(SIGKILL);
}

START_TEST(tells_what_each_round_ran_with_even_after_a_crash) {
    rig_set_up("live");
    Report report = rig_play(changes_in_a_round, SIGKILL);
    ck_assert_str_eq(
        member(report_find(&report, "round_begin", 0), "params"),
        "{'damage':1,'shields':3,'boss':[[10,20],[30,40]],'weather':'Calm','motto':'onward'}");
    ck_assert_str_eq(member(report_find(&report, "round_change", 0), "params"), "{'shields':5}");
    ck_assert(!report_find(&report, "round_change", 1));
    ck_assert_str_eq(member(report_find(&report, "state", -2), "pending"), "4");
    ck_assert_str_eq(member(report_find(&report, "state", -1), "pending"), "null");
    ck_assert_str_eq(member(report_find(&report, "round_begin", 1), "revision"), "4");
    ck_assert_str_eq(member(report_find(&report, "round_end", -1), "status"), "'crashed'");
    ck_assert_str_eq(member(report_find(&report, "round_end", -1), "metrics"), "{'score':8}");
    ck_assert_str_eq(member(report_find(&report, "end", 0), "status"), "'crashed'");
    ck_assert_str_eq(member(report_find(&report, "hello", 0), "replay"), "true");
}
END_TEST

static void changes_hands(void) {
    gs_set_player("ann");
    gs_round_begin(NULL);
    gs_set_player("bob");
    gs_round_begin(NULL);
    rig_receive("{'revision':1,'layers':[]}");
    gs_round_begin(NULL);
    raise(SIGKILL);
}

START_TEST(says_which_state_brings_a_new_player) {
    rig_set_up("live");
    Report report = rig_play(changes_hands, SIGKILL);
    int first = 0;
    while (strcmp(member(report_find(&report, "state", first), "player"), "'bob'") != 0) first++;
    ck_assert(json_get_bool(report_find(&report, "state", first), "new_player", false));
    ck_assert(!json_get(report_find(&report, "state", -1), "new_player"));
}
END_TEST

static void no_rounds(void) {
    const gs_param *lives = gs_declare_int("lives", 3, 1, 9, GS_NEXT_ROUND, "Ships at the start.");
    rig_receive("{'revision':1,'layers':[{'source':'base','values':{'lives':5}}]}");
    REQUIRE(gs_param_int(lives) == 5 && !gs_round_active());
    gs_round_record("score", 8);
    gs_field fields[] = {gs_field_text("kind", "shield"), gs_field_float("x", 1.5)};
    gs_report("pickup", fields, 2);
    gs_report("pickup", fields, 2);
    gs_report("pickup", fields, 1);
}

START_TEST(makes_one_round_of_a_game_with_none) {
    rig_set_up("live");
    Report report = rig_play(no_rounds, 0);
    ck_assert_str_eq(member(report_find(&report, "round_begin", 0), "round"), "0");
    ck_assert_str_eq(member(report_find(&report, "round_change", 0), "params"), "{'lives':5}");
    ck_assert_str_eq(member(report_find(&report, "round_end", 0), "status"), "'finished'");
    ck_assert_str_eq(member(report_find(&report, "round_end", 0), "metrics"), "{'score':8}");
    const SeenHit *hits = report.hits.items;
    ck_assert_uint_eq(report.hits.count, 3);
    ck_assert(hits[0].key == hits[1].key && hits[1].key != hits[2].key);
    ck_assert(strcmp(hits[1].values[0].s, "shield") == 0 && hits[1].values[1].f == 1.5);
}
END_TEST

enum { MANY_ROUNDS = 3000 };

static void many_rounds(void) {
    rig_bind();
    for (int i = 0; i < MANY_ROUNDS; i++) {
        gs_round_begin("again");
        gs_round_end(i % 2);
    }
    raise(SIGKILL);
}

START_TEST(drops_no_result_of_a_burst_of_rounds) {
    rig_set_up("live");
    Report report = rig_play(many_rounds, SIGKILL);
    int64_t ended = 0;
    for (size_t i = 0; i < report.messages.count; i++) {
        const cJSON *message = report.messages.items[i];
        if (json_get(message, "won") && json_get_int(message, "round", 0) == ended + 1)
            ck_assert(json_get_bool(message, "won", false) == ended++ % 2);
    }
    ck_assert_int_eq(ended, MANY_ROUNDS);
}
END_TEST

static void storm(void) {
    gs_binding *game = rig_bind();
    for (int i = 0; i < 5000; i++) {
        gs_fault(game, SITE_TEXT, 12, GS_FAULT_DIVIDE);
        gs_advice_alert(game, SITE_TEXT, 13, arena_printf(&unit_arena, "jumped %d", i));
    }
    gs_advice_alert(game, SITE_TEXT, 14, "rare");
}

START_TEST(counts_a_storm_of_faults_and_alerts_in_few_messages) {
    rig_set_up("live");
    Report report = rig_play(storm, 0);
    const char *faults = member(report_find(&report, "counts", -1), "faults");
    ck_assert_contains(faults, "'line':12,'kind':'divide','count':5000}]");
    int64_t total = 0;
    int count = 0;
    for (const cJSON *alert; (alert = report_find(&report, "alert", count));) {
        ck_assert_int_eq(json_get_int(alert, "number", 0), ++count);
        total += json_get_int(alert, "count", 0);
    }
    ck_assert(total == 5001 && count < 1000);
    ck_assert_str_eq(member(report_find(&report, "alert", 0), "text"), "'jumped 0'");
    ck_assert_str_eq(member(report_find(&report, "alert", -1), "text"), "'rare'");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, closes_rounds_that_a_game_does_not_pair);
    tcase_add_test(tests, says_which_state_brings_a_new_player);
    tcase_add_test(tests, tells_what_each_round_ran_with_even_after_a_crash);
    tcase_add_test(tests, makes_one_round_of_a_game_with_none);
    tcase_add_test(tests, drops_no_result_of_a_burst_of_rounds);
    tcase_add_test(tests, counts_a_storm_of_faults_and_alerts_in_few_messages);
}
