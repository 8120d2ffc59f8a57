#include "cli/args.h"

#include <string.h>

#include "tests/support/unit.h"

static const Option options[] = {
    {'a', "aspects", "PATH", ""}, {'n', "runs", "N", ""}, {0, "json", NULL, ""}, {0}};
static const Command plain = {.options = options, .max_operands = 1, .takes_rest = true};
static const Command launcher = {
    .options = options, .takes_rest = true, .rest_needs_no_dashes = true};

static Args args;
static Error error;

static bool parse(const Command *command, const char *line) {
    LIST(char *) words = {0};
    for (char *rest = arena_strdup(&unit_arena, line), *word; (word = strsep(&rest, " "));)
        LIST_PUSH(&unit_arena, &words, word);
    args = (Args){.arena = &unit_arena};
    return args_parse(command, (int)words.count, words.items, &args, &error);
}

START_TEST(options_take_every_usual_form) {
    ck_assert(parse(&plain, "-a x -ay --aspects z file --aspects=w --json -- game --json"));
    Strings values = args_values(&args, "aspects");
    ck_assert(values.count == 4 && !strcmp(values.items[1], "y") && !strcmp(values.items[3], "w"));
    ck_assert(args_has(&args, "json") && !args_has(&args, "runs"));
    ck_assert(args.operands.count == 1 && args.rest.count == 2 && !args.rest.items[2]);
}
END_TEST

START_TEST(a_launcher_leaves_the_compiler_its_own) {
    ck_assert(parse(&launcher, "-a x gcc -a --help"));
    ck_assert(args.rest.count == 3 && !args_has(&args, "help"));
}
END_TEST

START_TEST(mistakes_are_named) {
    static const char *const cases[][2] = {{"--jsno", "did you mean --json?"},
                                           {"-a -- game", "-a needs a value"},
                                           {"--json=1", "takes no value"},
                                           {"one two", "unexpected argument 'two'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!parse(&plain, cases[i][0]));
        ck_assert_contains(error.message, cases[i][1]);
    }
    int64_t runs = 1;
    ck_assert(parse(&plain, "-n 0") && !args_int(&args, "runs", 1, 9, &runs, &error));
    ck_assert_str_eq(error.message, "--runs takes a whole number from 1 to 9, not '0'");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, options_take_every_usual_form);
    tcase_add_test(tests, a_launcher_leaves_the_compiler_its_own);
    tcase_add_test(tests, mistakes_are_named);
}
