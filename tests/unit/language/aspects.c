#include <string.h>

#include "base/os/file.h"
#include "tests/unit/language/support/game.h"
#include "weaver/language/load/load.h"

static void put(const char *path, const char *text) {
    ck_assert(file_write(path, text, strlen(text), NULL));
}

static const AspectSet *load(const char *first, const char *second) {
    *game_diagnostics() = (Diagnostics){.arena = &unit_arena};
    Strings paths = {(const char *[]){first, second}, second ? 2 : 1, 2};
    return aspects_load(paths, (Strings){0}, game_diagnostics());
}

static void put_folder(const char *folder, const char *cell) {
    ck_assert(folder_make(arena_printf(&unit_arena, "%s/more", folder), NULL));
    put(arena_printf(&unit_arena, "%s/b.gs", folder),
        "Aspect B { AFTER one(); AFTER two(); } Aspect Top priority 2 { AFTER top(); }");
    put(arena_printf(&unit_arena, "%s/a.gs", folder),
        "Aspect Last priority -1 { AFTER last(); } Aspect A { AFTER first(); }");
    put(arena_printf(&unit_arena, "%s/more/c.gs", folder),
        "Aspect C { param int t[i 1..1] = \"t.csv\"; }");
    put(arena_printf(&unit_arena, "%s/more/t.csv", folder), cell);
    put(arena_printf(&unit_arena, "%s/.hidden.gs", folder), "?");
}

START_TEST(orders_by_priority_then_file_then_position) {
    put_folder("x", "1,5");
    const AspectSet *set = load("x/b.gs", "x");
    ck_assert_msg(set, "%s", game_messages());
    const char *const order[] = {"top", "first", "one", "two", "last"};
    ck_assert_uint_eq(set->advice.count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++)
        ck_assert_str_eq(set->advice.items[i]->names.items->text, order[i]);
    ck_assert_uint_eq(set->sources.count, 4);
    ck_assert_str_eq(set->sources.items[3]->path, "x/more/t.csv");
    ck_assert_str_eq(set->sources.items[3]->name, "more/t.csv");
}
END_TEST

START_TEST(the_hash_follows_the_bytes_and_not_the_folder) {
    put_folder("x", "1,5");
    put_folder("y", "1,5");
    put_folder("z", "1,6");
    ck_assert_str_eq(load("x", NULL)->hash, load("./y/", NULL)->hash);
    ck_assert_str_ne(load("x", NULL)->hash, load("z", NULL)->hash);
}
END_TEST

START_TEST(names_what_it_cannot_read) {
    ck_assert(!load("nowhere.gs", NULL));
    ck_assert_contains(game_messages(), "nowhere.gs");
    ck_assert(!load(".", NULL));
    ck_assert_contains(game_messages(), ". holds no .gs file");
    put_folder("x", "Title\n1,many");
    ck_assert(!load("x", NULL));
    ck_assert_contains(game_messages(),
                       "x/more/t.csv:2:3: error: row 2, column 2: t takes a whole number");
}
END_TEST

START_TEST(keeps_where_values_are_written) {
    const AspectSet *set =
        game_load("param float t[i 1..2] = { 1, -2.50 }; difficulty Easy { t[2] = +3; }", NULL);
    ck_assert_str_eq(
        span_text(&unit_arena, set->params.items[0]->initial.literal->items.items[1]->span),
        "-2.50");
    ck_assert_str_eq(
        span_text(&unit_arena, set->difficulties.items[0]->settings.items->cells.literal->span),
        "+3");
}
END_TEST

START_TEST(keywords_are_names_elsewhere) {
    const AspectSet *set =
        game_load("param int range = 1; param bool live = true live; var int param; var int in;"
                  "BEFORE game(int quiet, int state) { param = range + in + state * quiet + "
                  "thing.if.return; }",
                  NULL);
    ck_assert_str_eq(set->advice.items[0]->params.items[0]->name.text, "range");
    ck_assert_str_eq(set->advice.items[0]->game_names.items[0], "thing");
}
END_TEST

START_TEST(alone_it_takes_a_near_name_for_a_slip) {
    const char *fine =
        "param int max_hull = 1; BEFORE f(int x) { y = MAX_HULL + ::max_hul + sound[x].z; }";
    ck_assert(aspects_check_alone(game_load(fine, NULL), game_diagnostics()));
    ck_assert(
        !aspects_check_alone(game_load("param int max_hull = 1; BEFORE f() { y = max_hul; }", NULL),
                             game_diagnostics()));
    ck_assert_contains(game_messages(), "unknown name 'max_hul'; did you mean 'max_hull'?");
}
END_TEST

/* What comes before, what is repeated, and the refusal. */
static const char *const excesses[][3] = {
    {"Aspect A { BEFORE f() { x = ", "(", "nested more than 100 deep"},
    {"Aspect A { BEFORE f() { x = ", "1+", "nested more than 100 deep"},
    {"Aspect A { BEFORE f() { x = ", "!", "nested more than 100 deep"},
    {"Aspect A { BEFORE f() { x = ", "a.", "nested more than 100 deep"},
    {"Aspect A { BEFORE f() ", "{", "nested more than 100 deep"},
    {"Aspect A { param int p = ", "[", "nested more than 100 deep"},
    {"Aspect A { BEFORE f(", "int,", "more than 256 parameters"},
    {"Aspect A { ", "var int v;", "more than 2000 vars"},
    {"Aspect A { ", "?;", "more messages are not shown"},
    {"Aspect ", "A", "longer than 255 characters"},
    {"", "// a comment that is long enough to make the whole file too large\n",
     "larger than 1048576 bytes"},
};

START_TEST(refuses_what_is_past_a_limit) {
    Text text = {0};
    text_add(&text, excesses[_i][0]);
    for (int i = 0; i < 20000; i++) text_add(&text, excesses[_i][1]);
    ck_assert(!game_try(text.data, NULL));
    ck_assert_contains(game_messages(), excesses[_i][2]);
    text_free(&text);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, orders_by_priority_then_file_then_position);
    tcase_add_test(tests, the_hash_follows_the_bytes_and_not_the_folder);
    tcase_add_test(tests, names_what_it_cannot_read);
    tcase_add_test(tests, keeps_where_values_are_written);
    tcase_add_test(tests, keywords_are_names_elsewhere);
    tcase_add_test(tests, alone_it_takes_a_near_name_for_a_slip);
    tcase_add_loop_test(tests, refuses_what_is_past_a_limit, 0, COUNT_OF(excesses));
}
