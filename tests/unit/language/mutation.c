/* Whatever the files hold, loading and weaving give a result or a message, and never crash. */
#include <string.h>

#include "tests/unit/language/support/game.h"
#include "weaver/language/load/load.h"

static const char aspect[] =
    "game \"g\"; Aspect A (X) priority 1 in \"*\" { param float scale = 1.5 range 0..4 live;\n"
    "param int grid[a 1..2][b 1..2] = \"t.csv\"; param enum(Calm, Storm) sky = Calm; var string "
    "last;\n"
    "difficulty Hard { grid[1] = {1, 2}; }\n"
    "DURING hurt(Ship *ship, int amount) { for i in 1..3 { ship.ammo[i] += grid[i][amount] * "
    "scale; }\n"
    "if (ship.target != null && sky == Storm) heal(&fleet[roll()], 2); else last = last + "
    "ship.name;\n"
    "report r = amount > 0 ? proceed() : min(level, len(fleet)); return -amount; }\n"
    "quiet AFTER *(*) { Ship *s = player; round.begin(session.player); say(\"x\", *s); } }";
static const char spec[] =
    "C int hit(Ship *ship, int amount) hurt # note\nLUA BEFORE call(/?, const char *name) 2\nBIND "
    "roll() = level\n";
static const char table[] = "Title\n\"a\";1;2\r\n1;10;20\n2;30;40\n";
static const char *const seeds[] = {aspect, spec, table};

static size_t below(size_t limit) { return (size_t)(unit_random() % limit); }

/* Puts a random byte, nothing, or a piece of the same text in place of a random piece. */
static Source mutate(Source source) {
    size_t at = below(source.length + 1), cut = below(6), from = below(source.length + 1),
           size = below(12);
    if (cut > source.length - at) cut = source.length - at;
    if (size > source.length - from) size = source.length - from;
    char byte = (char)(1 + below(255));
    const char *piece = below(4) ? source.text + from : &byte;
    source.text = arena_printf(&unit_arena, "%.*s%.*s%s", (int)at, source.text,
                               piece == &byte ? 1 : (int)size, piece, source.text + at + cut);
    source.length = strlen(source.text);
    return source;
}

static bool survives(const Source *sources, size_t count) {
    *game_diagnostics() = (Diagnostics){.arena = &unit_arena};
    const AspectSet *set = aspects_parse(sources, count, game_diagnostics());
    if (set) {
        aspects_check_alone(set, game_diagnostics());
        game_weave(set);
        manifest_aspects(&unit_arena, set);
    }
    bool complains = strstr(game_messages(), "error: ");
    if (!set && !complains) ck_abort_msg("refused in silence:\n%s", sources->text);
    arena_free(&unit_arena);
    return !complains;
}

START_TEST(mutated_files_never_crash) {
    static const char *const paths[] = {"a.gs", "a.cspect", "t.csv"};
    for (int round = 0; round < 3000; round++) {
        Source sources[COUNT_OF(seeds)];
        for (SourceKind kind = SOURCE_ASPECT; kind <= SOURCE_TABLE; kind++)
            sources[kind] = (Source){kind, paths[kind], NULL, seeds[kind], strlen(seeds[kind])};
        if (round == 0) ck_assert(survives(sources, COUNT_OF(sources)));
        for (int i = 0; i <= round % 3; i++) sources[_i] = mutate(sources[_i]);
        survives(sources, COUNT_OF(sources));
    }
}
END_TEST

static const char *random_expression(int depth) {
    static const char *const leaves[] = {
        "1",         "0",           "0.5",          "true",          "\"s\"",         "null",
        "amount",    "this",        "player",       "fleet",         "score",         "roll",
        "MAX_HULL",  "grid",        "sky",          "Storm",         "last",          "result",
        "proceed()", "player.name", "player.title", "round.seconds", "session.player"};
    static const char *const forms[][3] = {
        {"(", "+", ")"},    {"(", "==", ")"},   {"(", "<", ")"},   {"(", "&", ")"},
        {"(", "&&", ")"},   {"", "[", "]"},     {"(1?", ":", ")"}, {"heal(", ",", ")"},
        {"say(", ",", ")"}, {"min(", ",", ")"}, {"", "(", ")"},    {"&", 0, ""},
        {"*", 0, ""},       {"~", 0, ""},       {"len(", 0, ")"},  {"(", 0, ").target"}};
    if (!depth || !below(3)) return leaves[below(COUNT_OF(leaves))];
    const char *const *form = forms[below(COUNT_OF(forms))], *first = random_expression(depth - 1);
    return arena_printf(&unit_arena, "%s%s%s%s%s", form[0], first, form[1] ? form[1] : "",
                        form[1] ? random_expression(depth - 1) : "", form[2]);
}

/* Mutation seldom gets past the parser, so the checker gets well-formed nonsense of its own. */
START_TEST(ill_typed_advice_never_crashes) {
    static const char *const starts[] = {"report r", "Ship s", "string s", "return 0; sky"};
    size_t accepted = 0;
    for (int round = 0; round < 10000; round++) {
        const char *target = round % 2 ? random_expression(1) : starts[below(COUNT_OF(starts))];
        const char *text =
            arena_printf(&unit_arena,
                         "Aspect A { param int grid[a 1..2] = 0; var enum(Calm, Storm) sky; var "
                         "string last; %s hit(*) wound { %s %s %s; } }",
                         below(2) ? "DURING" : "AFTER", target, round % 4 == 1 ? "+=" : "=",
                         random_expression(2));
        accepted += survives(&(Source){SOURCE_ASPECT, "a.gs", NULL, text, strlen(text)}, 1);
    }
    ck_assert_uint_gt(accepted, 100);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, mutated_files_never_crash, 0, COUNT_OF(seeds));
    tcase_add_test(tests, ill_typed_advice_never_crashes);
}
