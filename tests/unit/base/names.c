#include "base/names.h"

#include "tests/support/unit.h"

START_TEST(names_keep_their_numbers_as_the_table_grows) {
    NameSet names = {0};
    ck_assert(!names_have(&names, "0"));
    for (size_t i = 0; i < 3000; i++) {
        const char *name = arena_printf(&unit_arena, "%zu", i % 1000);
        ck_assert_uint_eq(names_number(&unit_arena, &names, name), i % 1000);
    }
    ck_assert(names.all.count == 1000 && names_have(&names, "999") && !names_have(&names, "1000"));
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, names_keep_their_numbers_as_the_table_grows);
}
