/* Goals, in a file or on a command line, and the targets that difficulties give them. */
#include <string.h>

#include "weaver/language/parse/goal_line.h"
#include "weaver/language/parse/parser.h"

static const Literal *parse_number(Parser *parser, const char *what) {
    const Token *start = parser->token;
    const Literal *literal = parse_scalar(parser);
    if (literal && (literal->kind == LITERAL_INT || literal->kind == LITERAL_FLOAT)) {
        if (parser_sees(parser, "%"))
            parser_fail(parser, parser->token->span, "write a share, as in 0.6 for 60%%");
        return literal;
    }
    parser->token = start;
    parser_wanted(parser, what);
    return NULL;
}

/* aim = (WORD | STRING) "=" NUMBER */
static Aim parse_aim(Parser *parser) {
    const Token *subject = parser->token;
    Aim aim = {0};
    if (subject->kind == TOKEN_STRING)
        aim.subject = (Name){parser->token++->value.s, subject->span};
    else
        aim.subject = parse_word(parser, "win_rate, seconds or a metric's name");
    parser_expect(parser, "=");
    aim.target = parse_number(parser, "a target");
    return aim;
}

/* scope = "per" ("player" | "label") */
static bool parse_scope(Parser *parser, Aim *aim) {
    if (aim->per || !parser_accept(parser, "per")) return false;
    if (parser_sees(parser, "player") || parser_sees(parser, "label"))
        aim->per = parser->token++->text;
    else
        parser_wanted(parser, "'player', or 'label' for each level");
    return true;
}

/* A parameter may itself be called "step" or "per", so the token after the word decides. */
static bool is_clause(const Token *word) {
    if (word->kind != TOKEN_WORD) return true;
    if (token_is(word, "per")) return word[1].kind == TOKEN_WORD;
    if (token_is(word, "step")) return word[1].kind == TOKEN_INT || word[1].kind == TOKEN_FLOAT;
    return token_is(word + 1, "by");
}

/* levers = "by" WORD {("," | "and") WORD} */
static void parse_levers(Parser *parser, Names *names) {
    parser_expect(parser, "by");
    do LIST_PUSH(parser->arena, names, parse_word(parser, "a parameter's name"));
    while ((parser_accept(parser, ",") || parser_accept(parser, "and")) &&
           !is_clause(parser->token) &&
           parser_has_room(parser, names->count, ASPECTS_MAX_ITEMS, "names"));
}

/* goal   = "goal" aim {[","] clause} ";"
 * clause = scope | "lowered" levers | "raised" levers | "step" NUMBER */
void parse_goal(Parser *parser, const Aspect *aspect, const Token *start) {
    DeclaredGoal *goal = ARENA_NEW(parser->arena, DeclaredGoal);
    *goal = (DeclaredGoal){parse_aim(parser), aspect, .description = start->description};
    for (;;) {
        parser_accept(parser, ",");
        if (parser_accept(parser, "lowered"))
            parse_levers(parser, &goal->lowered_by);
        else if (parser_accept(parser, "raised"))
            parse_levers(parser, &goal->raised_by);
        else if (!goal->step && parser_accept(parser, "step"))
            goal->step = parse_number(parser, "a share of each range, as in 0.1");
        else if (!parse_scope(parser, &goal->aim))
            break;
    }
    if (parser->token->kind == TOKEN_WORD && !parser->token->starts_line)
        parser_wanted(parser, "'per', 'lowered by', 'raised by', 'step' or ';'");
    parser_expect(parser, ";");
    PARSER_ADD(parser, &parser->set->goals, GOAL_MAX_COUNT, "goals", goal);
}

/* target = "goal" aim [scope] ";" */
void parse_target(Parser *parser, Difficulty *difficulty) {
    Aim aim = parse_aim(parser);
    parse_scope(parser, &aim);
    if (parser_sees(parser, ",") || parser_sees(parser, "lowered") || parser_sees(parser, "raised"))
        parser_fail(parser, parser->token->span,
                    "a difficulty gives only a target; name the parameters in a goal outside it");
    parser_expect(parser, ";");
    PARSER_ADD(parser, &difficulty->targets, GOAL_MAX_COUNT, "goals", aim);
}

static cJSON *number_json(const Literal *literal) {
    return literal->kind == LITERAL_INT ? json_int(literal->value.i) : json_float(literal->value.f);
}

cJSON *goal_line_parse(const char *text, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *line = arena_printf(arena, "%s;", text);
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){SOURCE_ASPECT, "goal", "goal", line, strlen(line)};
    Parser parser = {arena, diagnostics, ARENA_NEW(arena, AspectSet),
                     .token = lexer_run(arena, source)};
    if (parser_sees(&parser, "goal") && !token_is(parser.token + 1, "=")) parser.token++;
    parse_goal(&parser, NULL, parser.token);
    parser_accept(&parser, ";");
    if (parser.token->kind != TOKEN_END) parser_wanted(&parser, "only one goal");
    if (parser.lost) return NULL;

    const DeclaredGoal *goal = parser.set->goals.items[0];
    cJSON *json = cJSON_CreateObject();
    json_put(json, "subject", json_string(goal->aim.subject.text));
    json_put(json, "target", number_json(goal->aim.target));
    if (goal->aim.per) json_put(json, "per", json_string(goal->aim.per));
    if (goal->step) json_put(json, "step", number_json(goal->step));
    if (goal->lowered_by.count || goal->raised_by.count) {
        json_put(json, "lowered_by", names_to_json(goal->lowered_by));
        json_put(json, "raised_by", names_to_json(goal->raised_by));
    }
    return json;
}
