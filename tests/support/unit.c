#include "tests/support/unit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/file.h"

Arena unit_arena;

static char root[] = "/tmp/gamespect-unit-XXXXXX";

static char *swap_quotes(const char *text, char from, char to) {
    char *copy = arena_strdup(&unit_arena, text);
    for (char *at = copy; (at = strchr(at, from));) *at = to;
    return copy;
}

cJSON *unit_json(const char *text) {
    Error error;
    cJSON *json = json_parse(swap_quotes(text, '\'', '"'), strlen(text), &error);
    ck_assert_msg(json, "%s", error.message);
    return arena_defer(&unit_arena, json_release, json);
}

const char *unit_print(const cJSON *json) {
    Text text = {0};
    json_print(&text, json);
    const char *printed = swap_quotes(text_string(&text), '"', '\'');
    text_free(&text);
    return printed;
}

uint64_t unit_random(void) {
    static uint64_t state = 0x2545f4914f6cdd1d;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

void unit_assert_contains(const char *string, const char *part, const char *file, int line) {
    ck_assert_msg(string && strstr(string, part), "%s:%d: no \"%s\" in \"%.1500s\"", file, line,
                  part, string ? string : "(null)");
}

static void before_test(void) {
    char *folder = arena_printf(&unit_arena, "%s/XXXXXX", root);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static void after_test(void) { arena_free(&unit_arena); }

int main(void) {
    if (!mkdtemp(root)) return EXIT_FAILURE;
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, 120);
    tcase_add_checked_fixture(tests, before_test, after_test);
    unit_tests(tests);

    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    folder_remove(root, NULL);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
