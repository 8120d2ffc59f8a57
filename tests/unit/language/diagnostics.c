#include <glob.h>
#include <string.h>

#include "base/os/file.h"
#include "tests/unit/language/support/game.h"

START_TEST(shows_the_line_and_a_caret) {
    game_try("Aspect A {\r\n\tparam flaot x = 1; // \xc3\xa9\x1b[2J\xc2\x9b\xff\r\n}", NULL);
    ck_assert_str_eq(game_messages(), "a.gs:2:8: error: expected bool, int, float, string or enum, "
                                      "found 'flaot'; did you mean 'float'?\n"
                                      "    2 |  param flaot x = 1; // \xc3\xa9?[2J??\n"
                                      "      |        ^~~~~\n");
}
END_TEST

static const Diagnostic *find_on_line(unsigned line) {
    const Diagnostics *diagnostics = game_diagnostics();
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].span.line == line) return &diagnostics->list.items[i];
    return NULL;
}

/* Each line that must draw a message ends with `// error: ` and a part of it. No other may. */
static void check_case(const char *path, const char *text) {
    const AspectSet *set = game_try(text, NULL);
    if (set) game_weave(set);
    size_t expected = 0;
    unsigned line = 1;
    for (const char *at = text; *at; at++) {
        line += *at == '\n';
        if (strncmp(at, "// error: ", strlen("// error: ")) != 0) continue;
        at += strlen("// error: ");
        const char *wanted = arena_copy(&unit_arena, at, strcspn(at, "\n"));
        const Diagnostic *found = find_on_line(line);
        ck_assert_msg(found && found->severity == SEVERITY_ERROR && strstr(found->message, wanted),
                      "%s:%u: got: %s", path, line, found ? found->message : "nothing");
        expected++;
    }
    ck_assert_msg(expected && game_diagnostics()->list.count == expected, "%s:\n%.3000s", path,
                  game_messages());
}

START_TEST(each_error_case_draws_its_messages) {
    glob_t cases;
    ck_assert_int_eq(glob(SOURCE_FOLDER "/tests/language/errors/*.gs", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        Text text = {0};
        ck_assert(file_read(cases.gl_pathv[i], SOURCE_MAX_SIZE, &text, NULL));
        check_case(cases.gl_pathv[i], text.data);
        text_free(&text);
    }
    globfree(&cases);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, shows_the_line_and_a_caret);
    tcase_add_test(tests, each_error_case_draws_its_messages);
}
