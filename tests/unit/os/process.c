#include "base/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "tests/support/unit.h"

static Strings command(const char *const *words) {
    Strings all = {0};
    for (; *words; words++) LIST_PUSH(&unit_arena, &all, *words);
    return all;
}

static Strings shell(const char *script) {
    return command((const char *[]){"sh", "-c", script, NULL});
}

static int run(Strings words) {
    return process_run(&unit_arena, words, &(ProcessStreams){0}, NULL);
}

static ProcessEnd play(ProcessPlan plan) {
    Process game;
    process_begin_supervising();
    ck_assert(process_start(&unit_arena, &plan, &game, NULL));
    ProcessEnd end = process_wait(game);
    process_end_supervising();
    return end;
}

START_TEST(statuses_are_a_shells) {
    ck_assert(file_write("text", "", 0, NULL));
    ck_assert_int_eq(run(shell("exit 7")), 7);
    ck_assert_int_eq(run(command((const char *[]){"./text", NULL})), 126);
    ck_assert_int_eq(run(command((const char *[]){"./nothing", NULL})), 127);
    ck_assert_int_eq(run(shell("kill -KILL $$")), 128 + SIGKILL);
}
END_TEST

START_TEST(a_tool_inherits_open_files_and_a_game_does_not) {
    ck_assert_int_eq(dup2(open("/dev/null", O_WRONLY), 9), 9);
    ck_assert_int_eq(run(shell("test -e /dev/fd/9")), 0);
    ck_assert_int_eq(play((ProcessPlan){.words = shell("test -e /dev/fd/9")}).status, 1);
}
END_TEST

START_TEST(what_nohup_ignores_stays_ignored) {
    signal(SIGHUP, SIG_IGN);
    ck_assert_int_eq(run(shell("kill -HUP $$")), 0);
    ck_assert_int_eq(play((ProcessPlan){.words = shell("kill -HUP $$")}).signal, 0);
    ck_assert_int_eq(play((ProcessPlan){.words = shell("kill -USR1 $$")}).signal, SIGUSR1);
}
END_TEST

START_TEST(a_question_has_its_own_folder_streams_and_language) {
    ck_assert(setenv("LC_ALL", "POSIX", 1) == 0 && folder_make("in", NULL));
    Text *input = arena_text(&unit_arena);
    text_add(input, "given ");
    ProcessStreams streams = {input, arena_text(&unit_arena), arena_text(&unit_arena)};
    ck_assert(process_ask(&unit_arena, "in", shell("cat; echo $LC_ALL >&2; : >made"), &streams));
    ck_assert_str_eq(text_string(streams.output), "given ");
    ck_assert_str_eq(text_string(streams.messages), "C\n");
    ck_assert(path_is_file("in/made"));
}
END_TEST

START_TEST(the_first_variable_of_a_name_counts) {
    ck_assert(setenv("A", "inherited", 1) == 0 && setenv("AB", "kept", 1) == 0);
    ProcessPlan plan = {.words = shell("test \"$A $AB\" = 'first kept'"),
                        .variables = command((const char *[]){"A=first", "A=second", NULL})};
    ck_assert_int_eq(play(plan).status, 0);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, statuses_are_a_shells);
    tcase_add_test(tests, a_tool_inherits_open_files_and_a_game_does_not);
    tcase_add_test(tests, what_nohup_ignores_stays_ignored);
    tcase_add_test(tests, a_question_has_its_own_folder_streams_and_language);
    tcase_add_test(tests, the_first_variable_of_a_name_counts);
}
