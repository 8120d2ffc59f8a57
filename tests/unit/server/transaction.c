#include "server/store/sql.h"
#include "tests/support/unit.h"

static Error error;

static Store *open_store(void) {
    Store *store = store_open("test.db", STORE_CREATE, &error);
    ck_assert_msg(store, "%s", error.message);
    return store;
}

static bool add_game(Store *store, const char *name) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "INSERT INTO games (name, created) VALUES (?1, 0)", name);
    return store_end(store, true, &error);
}

static int64_t count_games(Store *store) {
    store_begin(store, STORE_READ);
    int64_t count = SQL_INT(store, "SELECT count(*) FROM games");
    ck_assert(store_end(store, true, &error));
    return count;
}

/* The disk fills up at each place in turn. What is there must be what the commit claimed. */
START_TEST(a_full_disk_keeps_only_what_was_said_to_be_stored) {
    Store *store = open_store();
    store_begin(store, STORE_WRITE);
    int64_t limit = SQL_INT(store, "PRAGMA page_count") + _i * 3;
    SQL_RUN(store, arena_printf(&unit_arena, "PRAGMA max_page_count = %d", (int)limit));
    int added = 0;
    for (int i = 0; i < 20; i++) added += add_game(store, arena_printf(&unit_arena, "%5000d", i));
    ck_assert_contains(error.message, "full");
    bool committed = store_end(store, true, &error);
    ck_assert_int_eq(count_games(store), committed ? added : 0);
    store_close(store);
}
END_TEST

START_TEST(a_failure_sticks_until_its_operation_ends) {
    Store *store = open_store();
    store_begin(store, STORE_WRITE);
    ck_assert(add_game(store, "first"));
    sql_fail(store, ERROR_CONFLICT, "the cause");
    ck_assert(!add_game(store, "second"));
    ck_assert(!store_end(store, true, &error));
    ck_assert_str_eq(error.message, "the cause");
    ck_assert(add_game(store, "third"));
    ck_assert_int_eq(count_games(store), 1);
    store_close(store);
}
END_TEST

START_TEST(the_feed_says_when_a_reader_fell_behind) {
    Store *writer = open_store(), *reader = open_store();
    ck_assert(add_game(writer, "game"));
    int64_t cursor = -1;
    bool missed;
    for (int count = 0; count <= 20000; count += 10000) {
        store_begin(writer, STORE_WRITE);
        for (int i = 0; i < 2 * count; i++) sql_announce(writer, CHANGE_VALUES, 1, i / 2);
        ck_assert(store_end(writer, true, &error));
        Changes changes = {0};
        ck_assert(store_changes(reader, &unit_arena, NULL, &cursor, &changes, &missed, &error));
        if (count < 20000) ck_assert_uint_eq(changes.count, count);
        ck_assert_int_eq(missed, count == 20000);
    }
    store_close(writer);
    store_close(reader);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_full_disk_keeps_only_what_was_said_to_be_stored, 0, 6);
    tcase_add_test(tests, a_failure_sticks_until_its_operation_ends);
    tcase_add_test(tests, the_feed_says_when_a_reader_fell_behind);
}
