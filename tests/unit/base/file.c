#include "base/os/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/unit.h"

START_TEST(a_rewritten_file_keeps_its_permissions) {
    ck_assert(folder_make("a/b", NULL) && file_write("a/b/f", "old", 3, NULL));
    ck_assert(chmod("a/b/f", 0604) == 0 && file_write("a/b/f", "newer", 5, NULL));
    struct stat status;
    ck_assert(stat("a/b/f", &status) == 0 && (status.st_mode & 0777) == 0604);

    Text text = {0};
    Error error;
    ck_assert(file_read("a/b/f", 5, &text, &error));
    ck_assert_str_eq(text.data, "newer");
    ck_assert(!file_read("a/b/f", 4, &text, &error) && error.kind == ERROR_LIMIT);
    ck_assert(!file_read("a/g", 4, &text, &error) && error.kind == ERROR_NOT_FOUND);
    ck_assert_contains(error.message, "cannot read a/g");
    text_free(&text);
}
END_TEST

START_TEST(removing_a_folder_spares_what_it_links_to) {
    ck_assert(folder_make("kept", NULL) && file_write("kept/f", "", 0, NULL));
    ck_assert(folder_make("gone", NULL) && symlink("../kept", "gone/link") == 0);
    ck_assert(folder_remove("gone", NULL));
    ck_assert(access("gone", F_OK) != 0 && access("kept/f", F_OK) == 0);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, a_rewritten_file_keeps_its_permissions);
    tcase_add_test(tests, removing_a_folder_spares_what_it_links_to);
}
