#include "weaver/compiler/depfile.h"

#include "tests/unit/launcher/support/tree.h"

static const char *edited(const char *rules) {
    DepfileEdit edit = {0};
    LIST_PUSH(&unit_arena, &edit.prefixes, "/my tmp/root");
    LIST_PUSH(&unit_arena, &edit.prefixes, "/my tmp/here/");
    LIST_PUSH(&unit_arena, &edit.prerequisites, "/g/#1 $x.gs");
    Text *out = arena_text(&unit_arena);
    depfile_edit(&unit_arena, &edit, rules, out);
    return text_string(out);
}

START_TEST(names_originals_and_aspects) {
    const char *expected = "a.o: ../a.c \\\n /g/x.h y.h \\\n /g/\\#1\\ $$x.gs\n"
                           "/g/x.h:\n"
                           "/g/\\#1\\ $$x.gs:\n";
    ck_assert_str_eq(
        edited("a.o: /my\\ tmp/here/../a.c \\\n /my\\ tmp/root/g/x.h /my\\ tmp/here/./y.h\n"
               "/my\\ tmp/root/g/x.h:\n"),
        expected);
    ck_assert_str_eq(edited(expected), expected);
}
END_TEST

START_TEST(extends_the_rule_of_every_source) {
    ck_assert_str_eq(
        tree_joined(depfile_prerequisites(&unit_arena, edited("a.o a.d: a.c\nb.o: \\\n b\\ c.c"))),
        "a.c|/g/#1 $x.gs|b c.c|/g/#1 $x.gs");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, names_originals_and_aspects);
    tcase_add_test(tests, extends_the_rule_of_every_source);
}
