#include "tests/unit/launcher/support/tree.h"

static const struct {
    const char *line;
    Stage stage;
    const char *sources, *depfiles;
} cases[] = {
    {"gcc a.c b.c x.o -o game", STAGE_LINK, "a.c|b.c", ""},
    {"gcc -c -o out.c -include pre.c -MT t.c -D x.c --param y.c a.c", STAGE_COMPILE, "a.c", ""},
    {"gcc -S -x c a.txt -xnone b.txt c.c -x c++ d.c", STAGE_COMPILE, "a.txt|c.c|d.c", ""},
    {"gcc -c -xc -", STAGE_COMPILE, "-", ""},
    {"g++ -c a.c b.cpp", STAGE_COMPILE, "a.c|b.cpp", ""},
    {"/usr/bin/ccache clang++ -c a.c", STAGE_COMPILE, "a.c", ""},
    {"ccache gcc -c a.c -E", STAGE_PREPROCESS, "a.c", ""},
    {"gcc --version a.c", STAGE_NONE, "a.c", ""},
    {"gcc -print-prog-name=ld", STAGE_NONE, "", ""},
    {"gcc a.c -o", STAGE_NONE, "a.c", ""},
    {"gcc -c -MD src/a.c src/b.c", STAGE_COMPILE, "src/a.c|src/b.c", "a.d|b.d"},
    {"gcc -c -MMD a.c -oobj.1/a.c.o", STAGE_COMPILE, "a.c", "obj.1/a.c.d"},
    {"gcc -MMD a.c -o bin.1/game", STAGE_LINK, "a.c", "bin.1/game.d"},
    {"gcc -c -MD -MF one -MFtwo a.c", STAGE_COMPILE, "a.c", "two"},
    {"gcc -c -MF unused a.c", STAGE_COMPILE, "a.c", ""},
    {"gcc -c -Wp,-MD,.a.d,-MP a.c", STAGE_COMPILE, "a.c", ".a.d"},
    {"gcc -MM a.c", STAGE_DEPENDENCIES, "a.c", "-"},
    {"gcc -M a.c -o a.dep", STAGE_DEPENDENCIES, "a.c", "a.dep"},
};

START_TEST(finds_stage_sources_and_dependency_files) {
    Invocation command = tree_command(cases[_i].line);
    ck_assert_int_eq(command.stage, cases[_i].stage);
    ck_assert_str_eq(tree_joined(invocation_values(&unit_arena, &command, ROLE_C_SOURCE)),
                     cases[_i].sources);
    ck_assert_str_eq(tree_joined(invocation_depfiles(&unit_arena, &command)), cases[_i].depfiles);
}
END_TEST

START_TEST(keeps_only_flags_that_say_how_to_compile) {
    Invocation command = tree_command(
        "clang -O2 -I inc -DX=1 -MD -MT a.o -MF a.d -c a.c -o a.o -lm -Wl,-z,now -Xclang "
        "-include-pch -Xclang p.pch -Xclang -include -Xclang p.h");
    ck_assert_str_eq(tree_joined(invocation_flags(&unit_arena, &command)),
                     "-O2|-I|inc|-DX=1|-include|p.h");
}
END_TEST

START_TEST(reads_nested_response_files) {
    tree_write("outer", "-c\r\n 'my game.c' @inner\n");
    tree_write("inner", "-DNAME=\\\"a\\ b\\\" \"-Iit's\"");
    Invocation command = tree_command("gcc @outer");
    ck_assert_int_eq(command.stage, STAGE_COMPILE);
    ck_assert_str_eq(invocation_value(&command, ROLE_C_SOURCE), "my game.c");
    ck_assert_str_eq(tree_joined(invocation_flags(&unit_arena, &command)), "-DNAME=\"a b\"|-Iit's");
}
END_TEST

START_TEST(leaves_a_missing_or_endless_response_file_to_the_compiler) {
    tree_write("loop", "@loop");
    Invocation command = tree_command("gcc @missing @loop");
    ck_assert_str_eq(tree_joined(invocation_values(&unit_arena, &command, ROLE_LINK_INPUT)),
                     "@missing|@loop");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, finds_stage_sources_and_dependency_files, 0, COUNT_OF(cases));
    tcase_add_test(tests, keeps_only_flags_that_say_how_to_compile);
    tcase_add_test(tests, reads_nested_response_files);
    tcase_add_test(tests, leaves_a_missing_or_endless_response_file_to_the_compiler);
}
