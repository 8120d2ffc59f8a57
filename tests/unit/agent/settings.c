#include "agent/core/settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "tests/unit/agent/support/rig.h"

static void load(const char *conf, size_t length) {
    rig_catch_warnings();
    ck_assert(file_write("gamespect.conf", conf, length, NULL));
    settings_load("game", ".");
}

static const char *const alike[] = {
    "GAMESPECT_SERVER=ws://tuning.test:90\nGAMESPECT_PLAYER=bot #1\n",
    "\xef\xbb\xbfserver = ws://tuning.test:90\r\n\r\nplayer = bot\r\n",
    "# For testers\rServer: ws://tuning.test:90 \rPLAYER:\tbot",
    "export GAMESPECT_SERVER='ws://tuning.test:90'\n; a note\ngamespect_player=\"bot\" # who\n",
};

START_TEST(reads_a_file_as_people_save_it) {
    clearenv();
    load(alike[_i], strlen(alike[_i]));
    ck_assert_str_eq(settings.server.authority, "tuning.test:90");
    ck_assert_str_eq(settings.player, "bot");
    ck_assert_str_eq(rig_warnings(), "");
}
END_TEST

START_TEST(lets_a_variable_win) {
    static const char conf[] = "mode = off\nseed = 5\nspool = kept\nspool_mb = 3\n";
    clearenv();
    setenv("GAMESPECT_MODE", "Lockstep", true);
    setenv("GAMESPECT_SEED", "", true);
    setenv("HOME", "/nowhere", true);
    load(conf, sizeof conf - 1);
    ck_assert_int_eq(settings.mode, MODE_LOCKSTEP);
    ck_assert_uint_eq(settings.seed, 5);
    ck_assert_str_eq(settings.spool, "./kept");
    ck_assert_uint_eq(settings.spool_limit, 3 << 20);
    ck_assert_str_eq(settings.state, "/nowhere/.local/state/gamespect");
}
END_TEST

START_TEST(names_each_mistake) {
    static const char conf[] = "sever = x\r\nplayer\r\nmode = fast\r\nkey = top secret\r\nseed=9";
    clearenv();
    setenv("GAMESPECT_SERVER", "ftp://tuning.test", true);
    load(conf, sizeof conf - 1);
    const char *said = rig_warnings();
    ck_assert_contains(said, "gamespect.conf:1: there is no setting 'sever'; did you mean SERVER?");
    ck_assert_contains(said, "gamespect.conf:2: expected NAME = VALUE");
    ck_assert_contains(said, "gamespect.conf:3: GAMESPECT_MODE: 'fast' is not live, lockstep");
    ck_assert_contains(said, "gamespect.conf:4: GAMESPECT_KEY");
    ck_assert_contains(said, "gamespect: GAMESPECT_SERVER: the address must start");
    ck_assert(!strstr(said, "secret"));
    ck_assert(!settings.has_server && !settings.key && settings.seed == 9);
}
END_TEST

START_TEST(names_a_wide_encoding) {
    clearenv();
    load("\xff\xfem\0o\0d\0e\0", 10);
    ck_assert_contains(rig_warnings(), "UTF-16");
}
END_TEST

static const struct {
    const char *conf, *said;
} without_address[] = {
    {"key = k-1\n", "the settings have a key but no server"},
    {"sever = wss://tuning.test\nkey = k-1\n", "the settings have a key but no server"},
    {"server =\nkey = two words\n", "the settings have a key but no server"},
    {"wss://tuning.test\n", "the settings have a mistake but no server"},
    {"server = wss://tuning.test:http\n", "the port must be a number"},
};

START_TEST(takes_the_default_address_only_if_no_other_was_meant) {
    clearenv();
    const char *conf = without_address[_i].conf;
    load(conf, strlen(conf));
    ck_assert(!settings.has_server);
    ck_assert_contains(rig_warnings(), without_address[_i].said);
    load("player = bot", 12);
    ck_assert(settings.has_server && settings.server.port == 7341);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, reads_a_file_as_people_save_it, 0, COUNT_OF(alike));
    tcase_add_test(tests, lets_a_variable_win);
    tcase_add_test(tests, names_each_mistake);
    tcase_add_loop_test(tests, takes_the_default_address_only_if_no_other_was_meant, 0,
                        COUNT_OF(without_address));
    tcase_add_test(tests, names_a_wide_encoding);
}
