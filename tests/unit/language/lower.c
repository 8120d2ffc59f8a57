#include "tests/unit/language/support/game.h"

static const char declarations[] =
    "param float scale = 1; param int grid[row 1..2][column 5..7] = 0; param string motto = \"go\";"
    "param enum(Calm, Storm) weather = Calm; var int deaths; var string last;"
    "var enum(Low, Storm) mood; difficulty Hard {}";

static const Lowered *weave(const char *advice, const char *spec) {
    const Lowered *lowered =
        game_weave(game_load(arena_printf(&unit_arena, "%s %s", declarations, advice), spec));
    ck_assert_msg(lowered, "%s", game_messages());
    return lowered;
}

/* Each is the body of advice on hit(Ship *ship, int amount), and what it must become. */
static const char *const bodies[][2] = {
    {"amount = amount * scale;", "t0 = multiply(float(amount), scale); if not(nan(t0)) { amount = "
                                 "fit32(t0); } else { fault nan; }"},
    {"float f = 7 / 2; int n = div(7, 2) % 3;",
     "f = divide(7.0, 2.0); n = remainder(divide(7, 2), 3);"},
    {"score = 1 + 2 * 3 << 65 | ~amount;",
     "score = fit32(bitor(left(add(1, multiply(2, 3)), 1), bitnot(amount)));"},
    {"fleet[1].armour = 300; fleet[0].ready = amount;",
     "at(fleet, 1).armour = fit(300, 0, 255); at(fleet, 0).ready = fit(amount, 0, 1);"},
    {"fleet[0].seed ^= 1;", "t0 = at(fleet, 0).seed; t1 = xor(t0, 1); at(fleet, 0).seed = t1;"},
    {"ship->target.hull += 1;", "if and(set(ship), set(ship.target)) { ship.target.hull = "
                                "fit32(add(ship.target.hull, 1)); } else { fault null; }"},
    {"score = ship.ammo[amount];", "t0 = amount; if set(ship) { if and(ge(t0, 0), lt(t0, 4)) { t1 "
                                   "= at(ship.ammo, t0); } else { fault index; t1 = 0; } } "
                                   "else { fault null; t1 = 0; } score = fit32(t1);"},
    {"int n = grid[9][amount];",
     "n = grid[add(multiply(1, 3), subtract(min(max(amount, 5), 7), 5))];"},
    {"int n = len(grid) + len(grid[1]) + len(fleet);", "t0 = add(2, 3); n = add(t0, 3);"},
    {"int n = score + roll();", "t0 = score; t1 = roll(); n = add(t0, t1);"},
    {"bool b = ship && ship.hull;", "t1 = set(ship); if t1 { if set(ship) { t0 = ship.hull; } else "
                                    "{ fault null; t0 = 0; } t1 = ne(t0, 0); } b = t1;"},
    {"float f = amount ? 1 : 0.5;", "if ne(amount, 0) { t0 = 1.0; } else { t0 = 0.5; } f = t0;"},
    {"heal(&fleet[amount], MAX_HULL);",
     "t0 = amount; if and(ge(t0, 0), lt(t0, 3)) { heal(address(at(fleet, t0)), fit32(MAX_HULL)); } "
     "else { fault index; }"},
    {"say(\"%d\", score);", "say('%d', score);"},
    {"Ship s = player; if (s != null) s = 0;", "s = player; if ne(s, null) { s = null; }"},
    {"deaths++; deaths -= 2; deaths *= 2;",
     "deaths += 1; deaths += negate(2); deaths = multiply(deaths, 2);"},
    {"last += amount;", "t0 = last; t1 = string(amount); t2 = join(t0, t1); last = t2;"},
    {"fleet[0].title = motto; fleet[0].name = \"x\";",
     "at(fleet, 0).title = motto; at(fleet, 0).name = 'x';"},
    {"if (weather == Storm) mood = Storm; if (mood != \"Low\") return;",
     "if eq(weather, 1) { mood = 1; } if ne(mood, 0) { leave; }"},
    {"for i in 1..amount { score = i; }",
     "t0 = amount; for i in 1..t0 { steps = add(steps, 1); if gt(steps, 100000) { fault steps; "
     "leave; } score = fit32(i); }"},
    {"round.begin(amount); round.record(\"n\", 1); round.end(amount, 1);",
     "t0 = string(amount); begin(t0); refresh(); record('n', 1); end(ne(amount, 0), 1.0);"},
    {"session.difficulty = \"hARD\";",
     "t0 = set_difficulty('Hard'); if t0 { refresh(); } else { fault difficulty; }"},
    {"if (session.difficulty == \"hard\") round.seconds = 2;",
     "t0 = difficulty(); if eq(t0, 'Hard') { set_seconds(2.0); }"},
    {"int score = 1; ::score = score;", "score = 1; score = fit32(score);"},
    {"float f = lerp(1, 3, clamp(scale, 0, 1));",
     "f = add(1.0, multiply(subtract(3.0, 1.0), min(max(scale, 0.0), 1.0)));"},
    {"int n = -9223372036854775808; n = 0xff + 'a';",
     "n = -9223372036854775808; n = add(255, 97);"},
};

START_TEST(lowers_each_construct) {
    const Lowered *lowered =
        weave(arena_printf(&unit_arena, "BEFORE hit(*) { %s }", bodies[_i][0]), NULL);
    ck_assert_str_eq(print_steps(lowered, lowered->body),
                     arena_printf(&unit_arena, "amount: amount; %s", bodies[_i][1]));
}
END_TEST

static const char *const layouts[][2] = {
    {"BEFORE hit(*);", "amount:int"},
    {"AFTER tick(*);", "dt:float paused:bool"},
    {"BEFORE tick(float step, /?) { step = 0; }", "step:float paused:bool step_out:float"},
    {"AFTER hit(*) { result += 1; }", "amount:int result:int result_out:int"},
    {"DURING hit(*) { report seed = ship.seed; report sky = weather; }",
     "amount:int result:int seed:uint? sky:string?"},
    {"BEFORE hit(*) { amount = 1; report amount = true; report amount = false; }",
     "arg_amount:int amount_out:int amount:bool?"},
    {"AFTER hit(/?, int result);", "arg_result:int result:int"},
    {"BEFORE tick(float paused, *);", "paused:float arg_paused:bool"},
    {"BEFORE Player:wound(*);", "amount:float"},
    {"BEFORE Player:wound(int amount);", "amount:int"},
};

START_TEST(lays_out_the_hit) {
    ck_assert_str_eq(print_values(weave(layouts[_i][0], NULL)), layouts[_i][1]);
}
END_TEST

START_TEST(during_with_no_body_proceeds) {
    const Lowered *lowered = weave("DURING hit(*);", NULL);
    ck_assert_str_eq(print_steps(lowered, lowered->body), "amount: amount; proceed;");
    ck_assert_str_eq(print_steps(lowered, lowered->finish), "result: result;");
}
END_TEST

START_TEST(each_proceed_keeps_its_own_result) {
    const Lowered *lowered = weave("DURING hit(*) { return proceed() - proceed(); }", NULL);
    ck_assert_contains(
        print_steps(lowered, lowered->body),
        "proceed; t0 = result; proceed; result = fit32(subtract(t0, result)); leave;");
    ck_assert(lowered->proceeds && lowered->leaves && !lowered->calls_game);
    ck_assert(weave("DURING tick(*) { return proceed(); }", NULL)->proceeds);
}
END_TEST

START_TEST(a_dynamic_number_is_a_float_unless_declared) {
    const Lowered *lowered =
        weave("BEFORE Player.wound(int amount) { amount = 0.5; self.hp = 0.5; }", NULL);
    ck_assert_contains(print_steps(lowered, lowered->body), "amount = round(0.5); this.hp = 0.5;");
}
END_TEST

START_TEST(numbers_convert_through_a_spec) {
    const Lowered *lowered =
        weave("BEFORE hurt(float harm) { report twice = harm * 2; }", "C hit(/?, int harm) hurt");
    ck_assert_str_eq(print_steps(lowered, lowered->body),
                     "harm: float(amount); twice: multiply(float(amount), 2.0);");
}
END_TEST

START_TEST(a_spec_that_lacks_an_argument_is_an_error) {
    ck_assert(!game_weave(game_load("BEFORE hurt(int damage);", "C hit(/?, int damag) hurt")));
    ck_assert_contains(
        game_messages(),
        "error: the spec at a.cspect:1 names no parameter 'damage'; did you mean 'damag'?");
}
END_TEST

START_TEST(a_bound_name_is_the_games_expression) {
    const char *spec = "BIND roll() = session.difficulty\nLUA BIND other() = session.difficulty";
    const Lowered *lowered = weave("BEFORE hit(*) { report level = session.difficulty; }", spec);
    ck_assert_contains(print_steps(lowered, lowered->body), "t0 = roll(); level: t0;");
    ck_assert(!game_weave(game_load("BEFORE hit(*) { session.difficulty = \"Normal\"; }", spec)));
    ck_assert_contains(game_messages(), "a name from BIND is read-only");
}
END_TEST

START_TEST(a_wildcard_only_warns_and_repeats_merge) {
    ck_assert(!game_weave(game_load("BEFORE *(*) { missing = 1; }", NULL)));
    ck_assert_uint_eq(game_diagnostics()->errors, 0);
    ck_assert_uint_eq(game_diagnostics()->list.count, 1);
    ck_assert_contains(game_messages(), "warning: unknown name 'missing'");
    ck_assert_contains(game_messages(), "note: in hit (src/ship.c:40) and 3 more");
}
END_TEST

static const char *reporting(int count) {
    const char *body = "";
    for (int i = 0; i < count; i++) body = arena_printf(&unit_arena, "%s report r%d = 1;", body, i);
    return arena_printf(&unit_arena, "BEFORE hit(*) { %s }", body);
}

START_TEST(a_hit_holds_64_values) {
    ck_assert_uint_eq(weave(reporting(63), NULL)->values.count, 64);
    ck_assert(!game_weave(game_load(reporting(64), NULL)));
    ck_assert_contains(game_messages(), "a hit holds at most 64 values");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, lowers_each_construct, 0, COUNT_OF(bodies));
    tcase_add_loop_test(tests, lays_out_the_hit, 0, COUNT_OF(layouts));
    tcase_add_test(tests, during_with_no_body_proceeds);
    tcase_add_test(tests, each_proceed_keeps_its_own_result);
    tcase_add_test(tests, a_dynamic_number_is_a_float_unless_declared);
    tcase_add_test(tests, numbers_convert_through_a_spec);
    tcase_add_test(tests, a_spec_that_lacks_an_argument_is_an_error);
    tcase_add_test(tests, a_bound_name_is_the_games_expression);
    tcase_add_test(tests, a_wildcard_only_warns_and_repeats_merge);
    tcase_add_test(tests, a_hit_holds_64_values);
}
