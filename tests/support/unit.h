/* The frame of a unit test program. A file holds Check's START_TEST blocks, and ends with:
 *
 *     void unit_tests(TCase *tests) { tcase_add_test(tests, ...); ... }
 *
 * Each test runs in a process of its own, in an empty temporary folder. SOURCE_FOLDER is the
 * project's root. */
#pragma once

#include <check.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/json.h"

void unit_tests(TCase *tests);

/* Freed after each test. */
extern Arena unit_arena;

/* Parses JSON written with ' for ", into unit_arena. */
cJSON *unit_json(const char *text);
/* Prints JSON with ' for ", into unit_arena. */
const char *unit_print(const cJSON *json);

/* For property tests: the same numbers in every run. */
uint64_t unit_random(void);

#define ck_assert_contains(string, part) unit_assert_contains(string, part, __FILE__, __LINE__)
void unit_assert_contains(const char *string, const char *part, const char *file, int line);
