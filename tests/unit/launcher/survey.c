#include "weaver/survey/survey.h"

#include <string.h>

#include "tests/unit/launcher/support/tree.h"

static Survey take(const char *line) {
    tree_write("Makefile", "");
    Invocation command = tree_command(line);
    Survey survey;
    ck_assert(survey_take(&unit_arena, &command, &(ProjectHints){0},
                          invocation_value(&command, ROLE_C_SOURCE), NULL, &survey, NULL));
    return survey;
}

static bool is_hit(const void *context, const char *function, const SurveyFile *file) {
    (void)context, (void)file;
    return strcmp(function, "hit") == 0;
}

static SurveyAnswer defines_hit(const char *line) {
    Survey survey = take(line);
    SurveyWanted wanted = {.wants = is_hit};
    LIST_PUSH(&unit_arena, &wanted.patterns, "hit");
    return survey_defines(&unit_arena, &survey, &wanted);
}

static const struct {
    SurveyAnswer answer;
    const char *text;
} cases[] = {
    {SURVEY_NO, ""},
    {SURVEY_NO, "void hit(int); int hit(void), other(void);"},
    {SURVEY_NO, "void hit(int) __attribute__((cold));"},
    {SURVEY_NO, "void f(int hit) { if (hit(1)) { hit(2); } }"},
    {SURVEY_NO, "/* hit() { */ // hit() {\\\n hit() {\nchar *s = \"\\\" hit() {\";"},
    {SURVEY_NO, "void (*table[])(int) = {hit}; int hit;"},
    {SURVEY_NO, "#define HURT(x) hit(x)\nvoid f(void) { HURT(1); }"},
    {SURVEY_NO, "#ifdef __cplusplus\nextern \"C\" {\n#endif\nvoid hit(int);"},
    {SURVEY_NO, "#define A B\n#define B A\nA x;"},
    {SURVEY_LIKELY, "void hit(int amount) {}"},
    {SURVEY_LIKELY, "static int\r\nhit /* why */ (void)\r\n{}"},
    {SURVEY_LIKELY, "int hit(a, b) int a, b; {}"},
    {SURVEY_LIKELY, "int (hit)(int a) {}"},
    {SURVEY_LIKELY, "void (*hit(int a))(void) {}"},
    {SURVEY_LIKELY, "void hit PROTO((int a)) {}"},
    {SURVEY_LIKELY, "HANDLER(hit, 3) {}"},
    {SURVEY_LIKELY, "#define strike hit\nvoid strike(void) {}"},
    {SURVEY_LIKELY, "#define INNER void hit(void) {}\n#define OUTER() INNER\nOUTER();"},
    {SURVEY_LIKELY,
     "#if 0\nit's { over\n#endif\nchar c = '{';\nvoid hit(void) {}\n#if 0\n}\n#endif"},
    {SURVEY_LIKELY, "#if A\nvoid f(int a) {\n#else\nvoid f(void) {\n#endif\n}\nvoid hit(void) {}"},
    {SURVEY_CANNOT_TELL, "#define MAKE(x) void h##x(void) {}\nMAKE(it)"},
    {SURVEY_CANNOT_TELL, "#define JOIN(a, b) a ## b\nvoid JOIN(h, it)(void) {}"},
    {SURVEY_CANNOT_TELL, "#define MAKE(a, b) void a##b##t(void) {}\nMAKE(h, i)"},
    {SURVEY_CANNOT_TELL, "#define raw_a hit\n#define RAW(x) raw_##x\nvoid RAW(a)(void) {}"},
    {SURVEY_NO, "#define RAW(x) raw_ ## x\nvoid f(void *RAW(ship)) {}"},
    {SURVEY_NO, "#define LIST(x) struct x##_list\nLIST(ship) ships;"},
    {SURVEY_CANNOT_TELL, "#include PLATFORM"},
};

START_TEST(tells_definitions_from_mentions) {
    tree_write("a.c", cases[_i].text);
    ck_assert_int_eq(defines_hit("gcc a.c"), cases[_i].answer);
}
END_TEST

START_TEST(survives_text_that_is_cut_anywhere) {
    const char *text = "#define A(x) \\\n x##y\n#include <a\n#include \"b\n/* c */ void hit(char c "
                       "= '\\'') {\"\\\"\"}";
    for (size_t length = 0; length <= strlen(text); length++) {
        Outline outline =
            outline_read(&unit_arena, arena_copy(&unit_arena, text, length), length, false);
        ck_assert_uint_le(outline.includes.count, 2);
    }
}
END_TEST

START_TEST(sees_macros_and_headers_from_the_command_line) {
    tree_write("a.c", "void NAME(void) {}");
    tree_write("forced.h", "static void hit(void) {}");
    ck_assert_int_eq(defines_hit("gcc a.c"), SURVEY_NO);
    ck_assert_int_eq(defines_hit("gcc a.c -DNAME=hit"), SURVEY_LIKELY);
    ck_assert_int_eq(defines_hit("gcc a.c -include forced.h"), SURVEY_LIKELY);
}
END_TEST

START_TEST(finds_headers_in_the_compilers_order) {
    tree_write("src/a.c",
               "#include \"x.h\"\n # include <x.h>\n#include <vendor.h>\n#include <stdio.h>");
    tree_write("src/x.h", "#include \"../inc/y.h\"");
    tree_write("inc/x.h", "#include \"y.h\"");
    tree_write("inc/y.h", "#include \"x.h\"");
    tree_write("vendor/vendor.h", "void hit(void) {}");
    Survey survey = take("gcc src/a.c -Iinc -I/usr/include -isystem vendor");
    Strings names = {0};
    for (size_t i = 0; i < survey.files.count; i++)
        LIST_PUSH(&unit_arena, &names, survey.files.items[i]->name);
    ck_assert_str_eq(tree_joined(names), "src/a.c|src/x.h|inc/y.h|inc/x.h");
    ck_assert(strings_have(&survey.spellings, "src/../inc/x.h"));
    ck_assert(strings_have(&survey.spellings, "inc/x.h"));
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, tells_definitions_from_mentions, 0, COUNT_OF(cases));
    tcase_add_test(tests, survives_text_that_is_cut_anywhere);
    tcase_add_test(tests, sees_macros_and_headers_from_the_command_line);
    tcase_add_test(tests, finds_headers_in_the_compilers_order);
}
