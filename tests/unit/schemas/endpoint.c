#include "base/endpoint.h"

#include "tests/support/unit.h"

static const struct {
    const char *text, *host, *path;
    int port;
    bool secure;
} good[] = {
    {"ws://127.0.0.1:9000", "127.0.0.1", "/agent", 9000, false},
    {"ws://127.0.0.1:0/", "127.0.0.1", "/agent", 0, false},
    {"WSS://tuning.test", "tuning.test", "/agent", 443, true},
    {"wss://tuning.test/games/rocks/", "tuning.test", "/games/rocks/agent", 443, true},
    {"ws://tuning.test/agent", "tuning.test", "/agent", 80, false},
    {"http://[::1]:81/?token=abc", "::1", "/agent", 81, false},
    {"tuning.test:82", "tuning.test", "/agent", 82, false},
};

static const char *const bad[][2] = {
    {"ftp://tuning.test", "ws:// or wss://"},
    {"ws://", "host"},
    {"ws://[::1", "host"},
    {"ws://user@tuning.test", "host"},
    {"ws://tuning.test:70000", "port"},
    {"ws://tuning.test:x", "port"},
    {"ws://tuning.test/a\r\nHeader: b", "line end"},
};

START_TEST(reads_an_address) {
    Endpoint address;
    ck_assert(endpoint_parse(good[_i].text, &address, NULL));
    ck_assert_str_eq(address.host, good[_i].host);
    ck_assert_str_eq(address.path, good[_i].path);
    ck_assert_int_eq(address.port, good[_i].port);
    ck_assert(address.secure == good[_i].secure);
}
END_TEST

START_TEST(says_what_is_wrong) {
    Endpoint address;
    Error error;
    ck_assert(!endpoint_parse(bad[_i][0], &address, &error));
    ck_assert_contains(error.message, bad[_i][1]);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, reads_an_address, 0, COUNT_OF(good));
    tcase_add_loop_test(tests, says_what_is_wrong, 0, COUNT_OF(bad));
}
