#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/os.h"
#include "tests/support/unit.h"

START_TEST(a_listing_is_in_the_order_of_bytes) {
    ck_assert(folder_make("f/a", NULL) && fs_make_file("f/B") && fs_make_link("gone", "f/.c"));
    Strings names;
    ck_assert(fs_list(&unit_arena, "f", &names, NULL) && names.count == 3);
    ck_assert_str_eq(names.items[0], ".c");
    ck_assert_str_eq(names.items[1], "B");
    ck_assert_str_eq(names.items[2], "a");
    ck_assert(fs_list(&unit_arena, "f/a", &names, NULL) && names.count == 0);
    ck_assert(fs_link_status("f/.c").kind == FS_LINK && fs_status("f/.c").kind == FS_MISSING);
    ck_assert(!fs_is_same(fs_status("f/.c"), fs_status("gone")));

    Error error;
    ck_assert(!fs_list(&unit_arena, "f/B", &names, &error));
    ck_assert_str_eq(error.message, "cannot read f/B: Not a directory");
}
END_TEST

START_TEST(a_failed_sync_says_why) {
    ck_assert(fs_make_file("f") && fs_sync("f") && fs_sync("."));
    ck_assert(mkfifo("pipe", 0600) == 0 && !fs_sync("pipe"));
    ck_assert_int_eq(errno, EINVAL);
}
END_TEST

START_TEST(a_copied_time_stays_in_its_second) {
    struct timespec late = {1700000000, 999999999};
    ck_assert(fs_make_file("old") && fs_make_file("new"));
    ck_assert(utimensat(AT_FDCWD, "old", (struct timespec[]){late, late}, 0) == 0);
    struct stat status;
    ck_assert(fs_set_times("new", fs_status("old")) && stat("new", &status) == 0);
    ck_assert_int_eq(status.st_mtime, late.tv_sec);
}
END_TEST

START_TEST(only_a_loopback_number_is_loopback) {
    static const struct {
        const char *host;
        OsHostKind kind;
    } cases[] = {{"127.8.0.1", OS_HOST_LOOPBACK},  {"::1", OS_HOST_LOOPBACK},
                 {"0.0.0.0", OS_HOST_EVERY},       {"::", OS_HOST_EVERY},
                 {"192.0.2.127", OS_HOST_NUMBER},  {"7f00::1", OS_HOST_NUMBER},
                 {"127.0.0.1.test", OS_HOST_NAME}, {"::1%lo", OS_HOST_NAME},
                 {"127.1", OS_HOST_NAME},          {"", OS_HOST_NAME}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(os_host_kind(cases[i].host) == cases[i].kind, "%s", cases[i].host);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, a_listing_is_in_the_order_of_bytes);
    tcase_add_test(tests, a_failed_sync_says_why);
    tcase_add_test(tests, a_copied_time_stays_in_its_second);
    tcase_add_test(tests, only_a_loopback_number_is_loopback);
}
