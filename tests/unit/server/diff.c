#include "server/push/diff.h"

#include "tests/support/unit.h"

static const char *merge(const char *base, const char *mine, const char *theirs) {
    const char *merged = diff_merge(&unit_arena, base, mine, theirs);
    return merged ? merged : "(a clash)";
}

START_TEST(only_different_changes_to_one_place_clash) {
    ck_assert_str_eq(merge("a\n", "b\n", "c\n"), "(a clash)");
    ck_assert_str_eq(merge("a\n", "", "c\n"), "(a clash)");
    ck_assert_str_eq(merge("a\n", "a\nb\n", "a\nc\n"), "(a clash)");
    ck_assert_str_eq(merge("a\n", "b", "b\r\n"), "b");
    ck_assert_str_eq(merge("a\n", "a\r\n", "a\nb"), "a\r\nb\r\n");
    ck_assert_str_eq(merge("", "", "a\n"), "a\n");
}
END_TEST

/* Each edit is made by me, by them or by both, so what the merge must give is known. */
START_TEST(edits_to_different_places_are_all_kept) {
    enum { BASE, MINE, THEIRS, MERGED, TEXTS };
    static const char *const edits[] = {"", "a changed line\n", "one line\nand another\n"};
    for (int trial = 0; trial < 500; trial++) {
        Text *texts[TEXTS];
        for (int i = 0; i < TEXTS; i++) texts[i] = arena_text(&unit_arena);
        for (int place = 0; place < 8; place++) {
            uint64_t by = unit_random() % 4;
            const char *old = unit_random() % 3 ? "the line as it was\n" : "";
            const char *edit = edits[unit_random() % COUNT_OF(edits)];
            const bool edited[TEXTS] = {false, by & 1, by & 2, by};
            for (int i = 0; i < TEXTS; i++) {
                const char *lines = edited[i] ? edit : old;
                if (*lines) text_add(texts[i], arena_printf(&unit_arena, "%d: %s", place, lines));
                text_add(texts[i], arena_printf(&unit_arena, "this is line %d\n", place));
            }
        }
        ck_assert_str_eq(
            merge(text_string(texts[BASE]), text_string(texts[MINE]), text_string(texts[THEIRS])),
            text_string(texts[MERGED]));
    }
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, only_different_changes_to_one_place_clash);
    tcase_add_test(tests, edits_to_different_places_are_all_kept);
}
