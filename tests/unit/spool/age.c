/* A spooled session's age, after the machine's clocks have moved on in various ways. */
#include "spool/age.h"

#include "spool/disk.h"
#include "tests/support/unit.h"

static const int64_t HOUR = 3600000, YEAR = HOUR * 24 * 365;

typedef enum { SAME_BOOT, REBOOTED, ELSEWHERE } Where;

/* The age in hours, or -1, of a session that began `ago` by its own date. After a reboot, those
 * hours come on top of the time that this machine has been up. */
static int64_t hours_old(int64_t ago, Where where, bool is_over) {
    Text *text = arena_text(&unit_arena);
    text_printf(text, "{\"replay\":%s", is_over ? "true" : "false");
    age_describe_start(text, 0);
    text_add_char(text, '}');
    cJSON *hello = unit_json(text_string(text)), *clocks = json_get(hello, "clocks");
    int64_t uptime = where == SAME_BOOT ? 0 : json_get_int(clocks, "uptime", 0);
    json_put(hello, "started", json_int(json_get_int(hello, "started", 0) - uptime - ago));
    if (where >= REBOOTED) json_put(clocks, "boot", json_int(1));
    if (where == ELSEWHERE) json_put(clocks, "machine", json_int(1));
    ck_assert(age_put(hello));
    ck_assert_ptr_null(json_get(hello, "clocks"));
    return json_get(hello, "age") ? (json_get_int(hello, "age", 0) - uptime) / HOUR : -1;
}

START_TEST(in_one_boot_the_date_may_be_set_by_years) {
    ck_assert_int_eq(hours_old(20 * YEAR, SAME_BOOT, true), 0);
    ck_assert_int_eq(hours_old(-20 * YEAR, SAME_BOOT, true), 0);
    ck_assert_int_eq(hours_old(5 * HOUR, SAME_BOOT, false), 0);
}
END_TEST

START_TEST(a_paused_machine_goes_by_its_date) {
    ck_assert_int_eq(hours_old(5 * HOUR, SAME_BOOT, true), 5);
    ck_assert_int_eq(hours_old(YEAR / 2, SAME_BOOT, true), 0);
}
END_TEST

START_TEST(after_a_reboot_only_a_steady_date_on_the_same_machine_tells) {
    bool has_id = disk_status("/etc/machine-id").size;
    ck_assert_int_eq(hours_old(50 * HOUR, REBOOTED, true), has_id ? 50 : -1);
    ck_assert_int_eq(hours_old(-HOUR, REBOOTED, true), -1);
    ck_assert_int_eq(hours_old(20 * YEAR, REBOOTED, true), -1);
    ck_assert_int_eq(hours_old(50 * HOUR, ELSEWHERE, true), -1);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, in_one_boot_the_date_may_be_set_by_years);
    tcase_add_test(tests, a_paused_machine_goes_by_its_date);
    tcase_add_test(tests, after_a_reboot_only_a_steady_date_on_the_same_machine_tells);
}
