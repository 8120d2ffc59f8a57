/* An aspect file: its aspects, and the pointcuts in them. */
#include "weaver/language/parse/parser.h"

#include <string.h>

Name parse_string(Parser *parser, const char *what) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_STRING || !*token->value.s) parser_wanted(parser, what);
    return (Name){parser->lost ? "" : parser->token++->value.s, token->span};
}

static bool sees_files(const Parser *parser) {
    return parser_sees(parser, "in") && parser->token[1].kind != TOKEN_MARK;
}

/* files = "in" STRING {"," STRING} */
void parse_files(Parser *parser, Names *globs) {
    parser->token++;
    do LIST_PUSH(parser->arena, globs, parse_string(parser, "a path in quotes"));
    while (parser_continues(parser, ",", globs->count, "paths"));
}

/* What a declaration may start with here. */
static const char *const *first_words(const Parser *parser) {
    enum { PATTERNS_OWN = 10 };
    static const char *const words[] = {
        "state",   "enter",      "exit",   "update", "on",        "when",  "every", "ignores",
        "clock",   "ends",       "BEFORE", "DURING", "AFTER",     "param", "var",   "quiet",
        "declare", "difficulty", "goal",   "action", "condition", NULL};
    return parser->pattern ? words : words + PATTERNS_OWN;
}

/* A name on the next line may be a further function, or follow a forgotten semicolon. */
static bool sees_further_name(const Parser *parser) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD && !token_is(token, "*") && !token_is(token, "::")) return false;
    if (parser->lost || !token->starts_line) return !parser->lost;
    Parser ahead = *parser;
    Phase phase;
    for (const char *const *word = first_words(parser); *word; word++)
        if (token_is(token, *word)) return false;
    return !parse_phase(&ahead, &phase);
}

/* Takes the words that may stand before a phase, and says whether there were any. */
static bool parse_preamble(Parser *parser, Advice *advice) {
    const Token *start = parser->token;
    advice->quiet = parser_accept(parser, "quiet");
    if (parser_accept(parser, "declare") && !parser_accept(parser, "pointcut"))
        parser_expect(parser, "Pointcut");
    advice->quiet |= parser_accept(parser, "quiet");
    return parser->token != start;
}

static void refuse_word(Parser *parser, const char *wanted, const char *const *words) {
    const Token *token = parser->token;
    Suggestion suggestion = {.typed = token->text};
    for (; *words; words++) suggest_consider(&suggestion, *words);
    if (suggestion.best)
        parser_fail(parser, token->span, "expected %s, found '%s'%s", wanted, token->text,
                    diagnose_hint(parser->diagnostics, suggestion.best));
    parser_wanted(parser, wanted);
}

/* A function that is itself named `set` has its parameters next, or more of its name. */
static bool accept_set(Parser *parser) {
    if (!parser_sees(parser, "set")) return false;
    const Token *next = parser->token + 1;
    return next->spaced &&
           (next->kind == TOKEN_WORD || token_is(next, "*") || token_is(next, "::")) &&
           parser_accept(parser, "set");
}

/* callers = "called" "from" pattern {"," pattern} */
static void parse_callers(Parser *parser, Advice *advice) {
    parser->token += 2;
    if (!advice->joins) advice->joins = JOIN_CALL;
    do LIST_PUSH(parser->arena, &advice->callers, parse_pattern(parser, "a function's name"));
    while (parser_continues(parser, ",", advice->callers.count, "names"));
}

/* pointcut = ["quiet"] ["declare" "Pointcut"] phase ["set"] pattern signature
 *            {files | callers | [","] pattern} (block | ";") */
static void parse_pointcut(Parser *parser, const Aspect *aspect, const Token *start) {
    Advice *advice = ARENA_NEW(parser->arena, Advice);
    *advice = (Advice){.aspect = aspect,
                       .description = start->description,
                       .pattern = parser->pattern,
                       .state = parser->state};
    bool announced = parse_preamble(parser, advice);
    advice->reports_state = advice->pattern && !advice->quiet;
    advice->quiet |= advice->reports_state;
    if (!parse_phase(parser, &advice->phase))
        refuse_word(parser, announced ? "BEFORE, DURING or AFTER" : "a declaration",
                    first_words(parser));
    if (accept_set(parser)) advice->joins = JOIN_WRITE;
    const char *what = advice->joins ? "the name of a field or global" : "a function's name";
    LIST_PUSH(parser->arena, &advice->names, parse_pattern(parser, what));
    advice->signature = parse_signature(parser);
    size_t listed = advice->signature.formals.count;
    if (advice->joins && (listed > 1 || (!listed && !advice->signature.open)))
        parser_fail(parser, advice->signature.span,
                    "a write has one parameter, the value that is stored, as in (int value)");
    while (sees_further_name(parser) &&
           parser_has_room(parser, advice->names.count, ASPECTS_MAX_ITEMS, "names")) {
        if (sees_files(parser)) {
            parse_files(parser, &advice->globs);
            continue;
        }
        if (parser_sees(parser, "called") && token_is(parser->token + 1, "from")) {
            parse_callers(parser, advice);
            continue;
        }
        LIST_PUSH(parser->arena, &advice->names, parse_pattern(parser, what));
        parser_accept(parser, ",");
    }
    if (parser_sees(parser, "{"))
        advice->body = parse_block(parser);
    else
        parser_expect(parser, ";");
    advice->span = parser_since(parser, start);
    PARSER_ADD(parser, &parser->set->advice, ASPECTS_MAX_DECLARATIONS, "pointcuts", advice);
}

/* Each function is called with its keyword taken. */
static const struct {
    const char *keyword;
    void (*parse)(Parser *, const Aspect *, const Token *start);
} declarations[] = {
    {"param", parse_param}, {"var", parse_var},       {"difficulty", parse_difficulty},
    {"goal", parse_goal},   {"action", parse_action}, {"condition", parse_action},
};

/* declaration = param | var | difficulty | goal | action | condition | pointcut | ";" */
static void parse_declaration(Parser *parser, const Aspect *aspect) {
    const Token *start = parser->token;
    if (parser->pattern && parse_behaviour(parser)) return;
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        if (!parser_accept(parser, declarations[i].keyword)) continue;
        declarations[i].parse(parser, aspect, start);
        return;
    }
    if (!parser_accept(parser, ";")) parse_pointcut(parser, aspect, start);
}

/* declarations = "{" {declaration} "}" */
void parse_declarations(Parser *parser, const Aspect *aspect) {
    parser_expect(parser, "{");
    while (parser_before(parser, "}")) {
        const Token *first = parser->token;
        parse_declaration(parser, aspect);
        parser_recover(parser, first);
    }
    parser_expect(parser, "}");
}

/* category = WORD {WORD} | STRING */
static Name parse_category(Parser *parser) {
    const Token *start = parser->token;
    if (start->kind == TOKEN_STRING) return parse_string(parser, "a category");
    Name name = parse_word(parser, "a category");
    while (parser->token->kind == TOKEN_WORD &&
           parser_has_room(parser, strlen(name.text), VALUE_MAX_STRING, "letters in this category"))
        name.text = arena_printf(parser->arena, "%s %s", name.text, parser->token++->text);
    name.span = parser_since(parser, start);
    return name;
}

/* aspect = "Aspect" WORD ["(" [category {"," category}] ")"] {"priority" INTEGER | files}
 *          declarations */
static void parse_aspect(Parser *parser, const Token *start) {
    Aspect *aspect = ARENA_NEW(parser->arena, Aspect);
    aspect->description = start->description;
    if (parser->pattern) parser->pattern->aspect = aspect;
    aspect->name = parse_word(parser, "the aspect's name");
    if (parser_accept(parser, "(") && !parser_accept(parser, ")")) {
        do LIST_PUSH(parser->arena, &aspect->categories, parse_category(parser));
        while (parser_continues(parser, ",", aspect->categories.count, "categories"));
        parser_expect(parser, ")");
    }
    while (sees_files(parser) || parser_sees(parser, "priority") ||
           (parser->pattern && parser_sees(parser, "for"))) {
        if (parser_accept(parser, "for"))
            parse_object(parser);
        else if (parser_accept(parser, "priority"))
            aspect->priority = parse_integer(parser, "a whole number");
        else
            parse_files(parser, &aspect->globs);
    }
    PARSER_ADD(parser, &parser->set->aspects, ASPECTS_MAX_DECLARATIONS, "aspects", aspect);
    parse_declarations(parser, aspect);
    aspect->span = parser_since(parser, start);
}

/* machine = "Pattern" aspect, which may also have an object before its declarations */
static void parse_machine(Parser *parser, const Token *start) {
    Behaviour *behaviour = parser->set->behaviour;
    parser->pattern = ARENA_NEW(parser->arena, Pattern);
    PARSER_ADD(parser, &behaviour->patterns, PATTERN_MAX_COUNT, "patterns", parser->pattern);
    parse_aspect(parser, start);
    parser->pattern = NULL;
}

/* game = "game" STRING ";" */
static void parse_game(Parser *parser) {
    Name name = parse_string(parser, "the game's name in quotes");
    const char *earlier = parser->set->game;
    if (earlier && strcmp(earlier, name.text) != 0)
        parser_fail(parser, name.span, "the game is already named \"%s\"", earlier);
    if (!parser->lost) parser->set->game = name.text;
    parser_expect(parser, ";");
}

/* file = {game | aspect | machine | ";"} */
void parse_aspect_file(Parser *parser) {
    while (!parser->lost && parser->token->kind != TOKEN_END) {
        const Token *start = parser->token;
        if (parser_accept(parser, "Aspect") || parser_accept(parser, "aspect"))
            parse_aspect(parser, start);
        else if (parser_accept(parser, "game"))
            parse_game(parser);
        else if (parser_accept(parser, "Pattern") || parser_accept(parser, "pattern"))
            parse_machine(parser, start);
        else if (!parser_accept(parser, ";"))
            refuse_word(parser, "'Aspect', 'Pattern' or 'game'",
                        (const char *const[]){"Aspect", "Pattern", "game", NULL});
        parser_recover(parser, start);
    }
}
