/* What a pattern has that an aspect does not: its object, states and triggers. Also actions. */
#include <string.h>

#include "weaver/language/parse/parser.h"

static Term *new_term(Parser *parser, TermKind kind, const Token *start) {
    Term *term = ARENA_NEW(parser->arena, Term);
    *term = (Term){kind, start->span, .name = {start->text, start->span}};
    return term;
}

/* join = pattern signature */
static Term *parse_join(Parser *parser, TermKind kind, const Token *start) {
    Term *term = new_term(parser, kind, start);
    term->name = parse_pattern(parser, "a function's name");
    term->signature = parse_signature(parser);
    term->span = parser_since(parser, start);
    return term;
}

/* term = ["on"] ("message" WORD [signature] | join) | "when" "(" expression ")"
 *      | ("after" | "every") expression */
static Term *parse_term(Parser *parser) {
    const Token *start = parser->token;
    Term *term;
    if (parser_accept(parser, "when")) {
        term = new_term(parser, TERM_WHEN, start);
        parser_expect(parser, "(");
        term->value = parse_up_to(parser, ")");
    } else if (parser_accept(parser, "after") || parser_accept(parser, "every")) {
        term = new_term(parser, *start->text == 'a' ? TERM_AFTER : TERM_EVERY, start);
        term->value = parse_expression(parser);
    } else {
        parser_accept(parser, "on");
        if (!parser_sees(parser, "message") || parser->token[1].kind != TOKEN_WORD)
            return parse_join(parser, TERM_CALL, start);
        parser->token++;
        term = new_term(parser, TERM_MESSAGE, start);
        term->name = parse_word(parser, "a message's name");
        if (parser_sees(parser, "(")) term->signature = parse_signature(parser);
    }
    term->span = parser_since(parser, start);
    return term;
}

/* way = term {"and" term}, where "and" may be left out before "when" */
static Way parse_way(Parser *parser) {
    Way way = {0};
    do {
        Term *term = parse_term(parser);
        way.events += term->kind == TERM_CALL || term->kind == TERM_MESSAGE;
        LIST_PUSH(parser->arena, &way.terms, term);
    } while ((parser_accept(parser, "and") || parser_sees(parser, "when")) &&
             parser_has_room(parser, way.terms.count, ASPECTS_MAX_ITEMS, "terms"));
    return way;
}

/* trigger = [WORD ":"] way {"or" way} ["priority" INTEGER] */
static void parse_trigger(Parser *parser, Handler *handler) {
    bool is_labelled = token_is(parser->token + 1, ":");
    if (is_labelled) parser->token += 2;
    do LIST_PUSH(parser->arena, &handler->ways, parse_way(parser));
    while (parser_continues(parser, "or", handler->ways.count, "alternatives"));
    if (!is_labelled) handler->label = handler->ways.items[0].terms.items[0]->name;
    if (parser_accept(parser, "priority"))
        handler->priority = parse_integer(parser, "a whole number");
}

/* `after` in lower case is a timer. In any other it is advice. */
static bool sees_handler(const Parser *parser, HandlerKind *kind) {
    static const char *const words[] = {"enter", "exit", "update", "on", "when", "after", "every"};
    *kind = HANDLER_TRIGGER;
    if (parser->token->kind == TOKEN_WORD && token_is(parser->token + 1, ":")) return true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!parser_sees(parser, words[i])) continue;
        if (i < HANDLER_TRIGGER) *kind = (HandlerKind)i;
        return true;
    }
    return false;
}

/* handler = ("enter" | "exit" | "update" | trigger) block */
static void parse_handler(Parser *parser, HandlerKind kind) {
    const Token *start = parser->token;
    Handler *handler = ARENA_NEW(parser->arena, Handler);
    *handler = (Handler){kind, parser->state, .label = {start->text, start->span}};
    if (kind == HANDLER_TRIGGER)
        parse_trigger(parser, handler);
    else
        parser->token++;
    if (kind == HANDLER_EXIT && !parser->state)
        parser_fail(parser, start->span, "only a state has an 'exit'");
    handler->head = parser_since(parser, start);
    handler->body = parse_block(parser);
    PARSER_ADD(parser, &parser->pattern->handlers, ASPECTS_MAX_ITEMS, "blocks in this pattern",
               handler);
}

/* ignores = "ignores" ["message"] pattern {"," ["message"] pattern} ";" */
static void parse_ignores(Parser *parser, State *state) {
    do {
        if (parser->token[1].kind == TOKEN_WORD) parser_accept(parser, "message");
        LIST_PUSH(parser->arena, &state->ignores, parse_pattern(parser, "a trigger's name"));
    } while (parser_continues(parser, ",", state->ignores.count, "names"));
    parser_expect(parser, ";");
}

/* state = "state" WORD ["extends" WORD] "{" {handler | ignores | declaration} "}" */
static void parse_state(Parser *parser, const Token *start) {
    Pattern *pattern = parser->pattern;
    State *state = ARENA_NEW(parser->arena, State);
    state->description = start->description;
    state->name = parse_word(parser, "the state's name");
    state->number = pattern->states.count + 1;
    if (parser_accept(parser, "extends")) state->base_name = parse_word(parser, "a state's name");
    PARSER_ADD(parser, &pattern->states, PATTERN_MAX_STATES, "states", state);
    parser->state = state;
    parse_declarations(parser, pattern->aspect);
    parser->state = NULL;
}

/* clock = "clock" join ["by" expression] ";"
 * ends  = "ends" join ";" */
static void parse_lifetime(Parser *parser, TermKind kind, Terms *list, const Token *start) {
    Term *term = parse_join(parser, kind, start);
    if (kind == TERM_CLOCK && parser_accept(parser, "by")) term->value = parse_expression(parser);
    parser_expect(parser, ";");
    PARSER_ADD(parser, list, ASPECTS_MAX_ITEMS, "such lines", term);
}

bool parse_behaviour(Parser *parser) {
    const Token *start = parser->token;
    Pattern *pattern = parser->pattern;
    HandlerKind kind;
    if (sees_handler(parser, &kind))
        parse_handler(parser, kind);
    else if (parser->state && parser_accept(parser, "ignores"))
        parse_ignores(parser, parser->state);
    else if (parser->state && (parser_sees(parser, "state") || parser_sees(parser, "clock") ||
                               parser_sees(parser, "ends")))
        parser_fail(parser, start->span, "'%s' belongs outside the states", start->text);
    else if (parser_accept(parser, "state"))
        parse_state(parser, start);
    else if (parser_accept(parser, "clock"))
        parse_lifetime(parser, TERM_CLOCK, &pattern->clocks, start);
    else if (parser_accept(parser, "ends"))
        parse_lifetime(parser, TERM_ENDS, &pattern->ends, start);
    else
        return false;
    return true;
}

static void require_named(Parser *parser, Signature signature, const char *example) {
    bool named = !signature.open;
    for (size_t i = 0; i < signature.formals.count; i++)
        named &= signature.formals.items[i].type.name && signature.formals.items[i].name.text;
    if (!named) parser_fail(parser, signature.span, "give a type and a name, as in %s", example);
}

/* object = "for" "(" type WORD ")" */
void parse_object(Parser *parser) {
    Signature signature = parse_signature(parser);
    signature.open |= signature.formals.count != 1;
    require_named(parser, signature, "(Actor *a)");
    if (!parser->lost) parser->pattern->object = signature.formals.items[0];
}

/* action    = "action" WORD signature block
 * condition = "condition" WORD signature "=" expression ";" */
void parse_action(Parser *parser, const Aspect *aspect, const Token *start) {
    (void)aspect;
    Action *action = ARENA_NEW(parser->arena, Action);
    action->pattern = parser->pattern;
    action->name = parse_word(parser, "a name");
    action->signature = parse_signature(parser);
    require_named(parser, action->signature, "(float range)");
    if (!strcmp(start->text, "action")) {
        action->body = parse_block(parser);
    } else {
        parser_expect(parser, "=");
        action->value = parse_up_to(parser, ";");
    }
    action->span = parser_since(parser, start);
    Behaviour *behaviour = parser->set->behaviour;
    PARSER_ADD(parser, &behaviour->actions, ASPECTS_MAX_DECLARATIONS, "actions", action);
}
