#include "base/text.h"

#include <iconv.h>
#include <string.h>

#include "tests/support/unit.h"

START_TEST(it_grows_and_stays_terminated) {
    Text text = {0};
    ck_assert_str_eq(text_string(&text), "");
    for (int i = 0; i < 500; i++) text_printf(&text, "%03d", i);
    ck_assert_uint_eq(strlen(text.data), 1500);
    ck_assert_str_eq(text.data + 1494, "498499");
    text_free(&text);
}
END_TEST

START_TEST(a_failure_sticks_until_cleared) {
    Text text = {0};
    text_add(&text, "kept");
    ck_assert_ptr_null(text_reserve(&text, SIZE_MAX - 2));
    text_add(&text, "lost");
    ck_assert(text.failed);
    ck_assert_str_eq(text.data, "kept");
    text_clear(&text);
    text_add(&text, "new");
    ck_assert_str_eq(text.data, "new");
    text_free(&text);
}
END_TEST

START_TEST(valid_utf8_is_what_iconv_takes) {
    static const unsigned char edges[] = {0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2,
                                          0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xff};
    iconv_t peer = iconv_open("UTF-16LE", "UTF-8");
    for (int i = 0; i < 50000; i++) {
        char bytes[4], wide[16], *in = bytes, *out = wide;
        size_t left = sizeof bytes, room = sizeof wide;
        for (size_t n = 0; n < left; n++) bytes[n] = (char)edges[unit_random() % sizeof edges];
        iconv(peer, &in, &left, &out, &room);
        ck_assert_uint_eq(utf8_valid_length(bytes, sizeof bytes), sizeof bytes - left);
    }
    iconv_close(peer);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, it_grows_and_stays_terminated);
    tcase_add_test(tests, a_failure_sticks_until_cleared);
    tcase_add_test(tests, valid_utf8_is_what_iconv_takes);
}
