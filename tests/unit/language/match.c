#include <string.h>

#include "tests/unit/language/support/game.h"

/* A pointcut, a spec, and the functions that they must match. */
static const char *const cases[][3] = {
    {"declare Pointcut BEFORE hit(Ship *ship, int amount);", NULL, "hit "},
    {"before hit(const struct ship_s *, int);", NULL, "hit "},
    {"DURRING hit(Ship s, int /?);", NULL, "hit "},
    {"quiet After hit(/?, /?);", NULL, "hit "},
    {"declare Pointcut quiet during hit( /* );", NULL, "hit "},
    {"BEFORE hit(/?);", NULL, ""},
    {"BEFORE hit(/?, float);", NULL, ""},
    {"BEFORE hit(Ship **, *);", NULL, ""},
    {"BEFORE hit(/?, /?, /?, *);", NULL, ""},
    {"BEFORE hit(/?, unsigned);", NULL, ""},
    {"BEFORE hit(/?, signed int, *);", NULL, "hit "},
    {"BEFORE *(*);", NULL, "hit tick Game::Boss::wound Player::wound "},
    {"BEFORE *(float, *);", NULL, "tick Player::wound "},
    {"BEFORE wound(int, *);", NULL, "Game::Boss::wound Player::wound "},
    {"BEFORE ::wound(*);", NULL, ""},
    {"BEFORE Boss::wound(*) Player:wound;", NULL, "Game::Boss::wound Player::wound "},
    {"BEFORE Game.Boss.wound(*);", NULL, "Game::Boss::wound "},
    {"BEFORE oss::wound(*);", NULL, ""},
    {"BEFORE Ga*nd(*);", NULL, "Game::Boss::wound "},
    {"BEFORE h*(*) hit *it tick {}", NULL, "hit tick "},
    {"BEFORE *(*) in \"src/*\";", NULL, "hit tick "},
    {"BEFORE *(*) in \"game/src/ship.c\", \"*.lua\";", NULL, "hit Player::wound "},
    {"BEFORE *(*) in \"hip.c\";", NULL, ""},
    {"BEFORE hurt(int amount);",
     "C int hit(Ship *, int amount) hurt\nLUA Player:wound(amount) hurt", "hit Player::wound "},
    {"BEFORE hurt(*);",
     "void *Boss::wound(int amount,\n  Ship &by) const drain hurt # C or C++\r\n",
     "Game::Boss::wound "},
    {"BEFORE hurt(*);", "LUA Player.wound(self, amount) hurt", "Player::wound "},
    {"BEFORE hurt(*);", "LUA hit(/?, /?) hurt", ""},
    {"BEFORE hurt(*);", "C AFTER hit(*) hurt\nC BEFORE tick(*) hurt", "tick "},
    {"DURING drain(*);", "LUA  DURRING wound( /* ) hurt drain", "Player::wound "},
    {"BEFORE tick(*);", "C hit(*) tick", "hit "},
    {"BEFORE hurt(*);", "C hit(Ship *, int) 1 hurt", "hit "},
    {"BEFORE hurt(*);", "C hit(Ship *, int) 1 heal", ""},
};

START_TEST(matches_what_it_should) {
    const AspectSet *set = game_load(cases[_i][0], cases[_i][1]);
    const char *found = "";
    for (const HostFunction *const *each = game_functions; *each; each++) {
        const HostFunction *function = *each;
        Matches matches = match_function(&unit_arena, set, function);
        ck_assert_uint_le(matches.count, 1);
        if (!matches.count) continue;
        found = arena_printf(&unit_arena, "%s%s ", found, function->name);
        ck_assert(match_could(set, function->language, function->path, function->name,
                              strlen(function->name)));
    }
    ck_assert_str_eq(found, cases[_i][2]);
}
END_TEST

START_TEST(a_full_name_beats_a_wildcard) {
    const AspectSet *set = game_load("BEFORE *(*) hit;", NULL);
    ck_assert(!match_function(&unit_arena, set, game_function("hit")).items->wildcard);
    ck_assert(match_function(&unit_arena, set, game_function("tick")).items->wildcard);
}
END_TEST

static bool could(const char *pointcut, const char *text) {
    return match_could(game_load(pointcut, NULL), LANGUAGE_C, "src/a.c", text, strlen(text));
}

START_TEST(the_prefilter_knows_whole_words) {
    ck_assert(could("BEFORE hit(*);", "white hit"));
    ck_assert(!could("BEFORE hit(*);", "white hits ship_hit"));
    ck_assert(could("BEFORE pickup_*(*);", "void pickup_gem()"));
    ck_assert(!could("BEFORE pickup_*(*);", "void no_pickup_gem()"));
    ck_assert(could("BEFORE *_hit(*);", "ship_hit()"));
    ck_assert(!could("BEFORE hit(*) in \"lib/*\";", "hit"));
}
END_TEST

static const char *const misses[][2] = {
    {"BEFORE hitt(*);", "nearest: hit, int (Ship *, int), at src/ship.c:40\n"},
    {"BEFORE tik*(*);", "^~~~\nnote: nearest: tick,"},
    {"BEFORE hit(/?, float amount);", "its parameter 2 is 'int', not 'float'"},
    {"BEFORE hit(Ship *);", "it has 2 parameters, and the pointcut lists 1"},
    {"BEFORE hit(*) in \"lib/*\";", "its file is not among those after 'in'"},
};

START_TEST(names_the_nearest_functions) {
    const AspectSet *set = game_load(misses[_i][0], NULL);
    Nearest nearest = {.advice = set->advice.items[0],
                       .pointcut = set->advice.items[0]->names.items};
    for (const HostFunction *const *function = game_functions; *function; function++)
        nearest_consider(&unit_arena, set, &nearest, *function);
    nearest_report(&nearest, game_diagnostics());
    ck_assert_contains(game_messages(), "matches no function");
    ck_assert_contains(game_messages(), misses[_i][1]);
}
END_TEST

START_TEST(dispatchers_are_represented) {
    const AspectSet *set =
        game_load("", "LUA  BEFORE int script_call(lua_State *L, int, const char *name) 3 hurt\n"
                      "SKOOKUM BEFORE void Vm::run(char* top, int32 /?, Frame&) 1\n"
                      "BLUEPRINT Call(TArray<TMap<int, int>> &list) 1\n"
                      "CSHARP Player.Hit(float) hurt\n"
                      "BIND Engine.GetDifficulty() = session.difficulty\n");
    ck_assert_uint_eq(set->specs.count, 4);
    const SpecEntry *lua = set->specs.items[0], *skookum = set->specs.items[1];
    ck_assert(lua->languages == LANGUAGE_LUA && lua->dispatch == 3 && lua->has_phase);
    ck_assert_str_eq(lua->signature.formals.items[1].type.name, "int");
    ck_assert_str_eq(lua->pointcuts.items->text, "hurt");
    ck_assert_str_eq(skookum->function.text, "Vm::run");
    ck_assert(skookum->dispatch == 1 && skookum->signature.formals.count == 3);
    ck_assert_str_eq(set->binds.items[0]->name.text, "session::difficulty");
}
END_TEST

static const char *const bad_specs[][2] = {
    {"C hit(int a) 2", "a.cspect:1:14: error: this number must be the parameter"},
    {"C hit hurt\nC tick(*) x", "a.cspect:1:1: error: expected a function and its parameters"},
    {"LAU hit(a) hurt", "unknown language"},
    {"C hit(int a hurt\nC b(", "expected ')', found 'hurt'"},
    {"BIND f() =\nC hit(*)", "expected a name after this"},
};

START_TEST(refuses_a_bad_spec) {
    ck_assert(!game_try("", bad_specs[_i][0]));
    ck_assert_contains(game_messages(), bad_specs[_i][1]);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, matches_what_it_should, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_full_name_beats_a_wildcard);
    tcase_add_test(tests, the_prefilter_knows_whole_words);
    tcase_add_loop_test(tests, names_the_nearest_functions, 0, COUNT_OF(misses));
    tcase_add_test(tests, dispatchers_are_represented);
    tcase_add_loop_test(tests, refuses_a_bad_spec, 0, COUNT_OF(bad_specs));
}
