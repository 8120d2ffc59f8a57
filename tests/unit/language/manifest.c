#include <string.h>

#include "tests/unit/language/support/game.h"

static cJSON *parse(const char *text) {
    cJSON *json = json_parse(text, strlen(text), NULL);
    ck_assert_msg(json, "%s", text);
    return arena_defer(&unit_arena, json_release, json);
}

static const char *member(const cJSON *json, const char *name) {
    return unit_print(json_get(json, name));
}

START_TEST(describes_the_aspect_set) {
    const AspectSet *set =
        game_try("\xef\xbb\xbfgame \"rocks\"; // caf\xe9\r\n"
                 "Aspect Combat (Health, Enemy AI) priority 3 {\r\n"
                 "  /// How hard\r\n  /// rocks hit.\r\n"
                 "  param float harm = 1 range 0.25..4 live;\n"
                 "  param int boss[stage 1..2][level 0..1] = {{1, 2}, 9223372036854775807};\n"
                 "  var enum(Calm, Storm) sky;\n"
                 "  difficulty Easy { boss[2][0] = 5; boss[1] = [3, 4]; }\n"
                 "  difficulty \"easy\" { harm = 0.5; }\n"
                 "  quiet AFTER hit(*) { round.begin(harm); }\n"
                 "}",
                 NULL);
    ck_assert_msg(set, "%s", game_messages());
    cJSON *json = parse(manifest_aspects(&unit_arena, set));
    ck_assert_str_eq(member(json, "game"), "'rocks'");
    ck_assert_str_eq(member(json, "rounds"), "true");
    ck_assert_str_eq(member(json, "aspects"), "[{'name':'Combat','categories':['Health','Enemy "
                                              "AI'],'priority':3,'file':'a.gs','line':2}]");
    const cJSON *harm = json_get(json, "params")->child;
    ck_assert(cJSON_Compare(
        harm,
        unit_json("{'name':'harm','aspect':'Combat','description':'How hard rocks hit.',"
                  "'type':'float','default':1,'min':0.25,'max':4,'live':true}"),
        true));
    ck_assert_str_eq(member(harm->next, "default"),
                     "[[1,2],[9223372036854775807,9223372036854775807]]");
    ck_assert_str_eq(member(json_get(json, "vars")->child, "default"), "'Calm'");
    ck_assert_str_eq(member(json, "difficulties"),
                     "[{'name':'Easy','values':{'harm':0.5,'boss[1]':[3,4],'boss[2][0]':5}}]");
    ck_assert_str_eq(
        member(json, "advice"),
        "[{'aspect':'Combat','pointcut':'hit','phase':'after','quiet':true,'file':'a.gs',"
        "'line':10,'params':['harm'],'text':'quiet AFTER hit(*) { round.begin(harm); }'}]");
}
END_TEST

START_TEST(describes_a_fragment) {
    const AspectSet *set =
        game_load("BEFORE hit(*) { amount = 1; report name = ship.name; }", NULL);
    ManifestSite woven = {game_weave(set), .code = "/* code */"};
    cJSON *json = parse(manifest_fragment(&unit_arena, set, LANGUAGE_C, "src/ship.c", &woven, 1));
    ck_assert_str_eq(json_get_string(json, "aspects", ""), set->hash);
    ck_assert_str_eq(
        member(json, "sites"),
        "[{'advice':0,'aspect':'A','pointcut':'hit','phase':'before','function':'hit','file':'src/"
        "ship.c','line':40,"
        "'signature':'int (Ship *, "
        "int)','values':[{'name':'amount','type':'int'},{'name':'amount_out','type':'int'},"
        "{'name':'name','type':'string'}],'code':'/* code */'}]");
    Site site;
    ck_assert(site_read(json_get(json, "sites")->child, &site, NULL));
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, describes_the_aspect_set);
    tcase_add_test(tests, describes_a_fragment);
}
