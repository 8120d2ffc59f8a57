#include "schemas/site.h"

#include "tests/support/unit.h"

/* Keys are stored, so this one, worked out from docs/manifest.md, must never change. */
START_TEST(a_key_is_the_documented_hash) {
    Site site;
    ck_assert(site_read(unit_json("{'aspect':'Combat','pointcut':'hit','phase':'before','line':9,"
                                  "'function':'ship_hit','file':'ship.c',"
                                  "'values':[{'name':'amount','type':'int'}]}"),
                        &site, NULL));
    ck_assert_uint_eq(site.layout.key, 0xfe653488bde43bad);
    ck_assert(site.layout.count == 1 && site.layout.types[0] == VALUE_INT);
}
END_TEST

START_TEST(values_need_distinct_names) {
    Site site;
    Error error;
    ck_assert(!site_read(unit_json("{'pointcut':'hit','values':[{'name':'x','type':'int'},"
                                   "{'name':'x','type':'float'}]}"),
                         &site, &error));
    ck_assert_str_eq(error.message, "site hit: it has two values named 'x'");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, a_key_is_the_documented_hash);
    tcase_add_test(tests, values_need_distinct_names);
}
