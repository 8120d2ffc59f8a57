/* The statements of advice and of patterns' blocks. */
#include "weaver/language/parse/parser.h"

#include <string.h>

static const Statement *parse_statement(Parser *parser);

/* if = "if" "(" expression ")" statement ["else" statement] */
static void parse_if(Parser *parser, Statement *statement) {
    parser_expect(parser, "(");
    statement->value = parse_up_to(parser, ")");
    statement->body = parse_statement(parser);
    if (parser_accept(parser, "else")) statement->otherwise = parse_statement(parser);
}

/* for = "for" WORD "in" expression ".." expression statement */
static void parse_for(Parser *parser, Statement *statement) {
    statement->name = parse_word(parser, "a name, as in 'for i in 1..3'");
    parser_expect(parser, "in");
    statement->value = parse_up_to(parser, "..");
    statement->limit = parse_expression(parser);
    statement->body = parse_statement(parser);
}

/* return = "return" [expression] ";" */
static void parse_return(Parser *parser, Statement *statement) {
    if (!parser_sees(parser, ";")) statement->value = parse_expression(parser);
    parser_expect(parser, ";");
}

/* report = "report" WORD "=" expression ";" */
static void parse_report(Parser *parser, Statement *statement) {
    statement->name = parse_word(parser, "a name to report under");
    parser_expect(parser, "=");
    statement->value = parse_up_to(parser, ";");
}

/* goto = "goto" WORD ";" */
static void parse_goto(Parser *parser, Statement *statement) {
    statement->name = parse_word(parser, "a state's name");
    parser_expect(parser, ";");
}

/* wait = "wait" ["until"] expression ";" */
static void parse_wait(Parser *parser, Statement *statement) {
    if (parser_accept(parser, "until")) statement->mark = "until";
    statement->value = parse_up_to(parser, ";");
}

/* send = "send" WORD ["(" arguments] ["to" expression] ["after" expression] ";" */
static void parse_send(Parser *parser, Statement *statement) {
    const Expression *call = parse_expression(parser);
    if (call->kind != EXPRESSION_CALL) {
        Expression *bare = ARENA_NEW(parser->arena, Expression);
        *bare = (Expression){EXPRESSION_CALL, call->span, .a = call};
        call = bare;
    }
    if (call->a->kind != EXPRESSION_NAME)
        parser_fail(parser, call->span, "expected a message, as in 'send Alarm(2) to Guard;'");
    statement->name = call->a->name;
    statement->value = call;
    if (parser_accept(parser, "to")) statement->target = parse_expression(parser);
    if (parser_accept(parser, "after")) statement->limit = parse_expression(parser);
    parser_expect(parser, ";");
    LIST_PUSH(parser->arena, &parser->set->behaviour->sends, statement);
}

/* scale = "scale" expression "by" expression ";" */
static void parse_scale(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_SCALE;
    parser_expect(parser, "scale");
    statement->target = parse_up_to(parser, "by");
    statement->value = parse_up_to(parser, ";");
}

/* A game may have a `scale` of its own. Only in this statement does `by` follow an operand. */
static bool starts_scale(const Token *token) {
    if (!token_is(token, "scale")) return false;
    for (token++; token->kind != TOKEN_END && !token_is(token, ";"); token++) {
        bool ends_operand =
            token->kind == TOKEN_WORD || token_is(token, "]") || token_is(token, ")");
        if (ends_operand && token_is(token + 1, "by")) return true;
    }
    return false;
}

/* local = type WORD ["=" expression] ";" */
static void parse_local(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_LOCAL;
    statement->type = parse_type(parser);
    statement->name = parse_word(parser, "a name");
    if (parser_accept(parser, "=")) statement->value = parse_expression(parser);
    parser_expect(parser, ";");
}

static const Expression *one(Parser *parser, Span span) {
    Literal *literal = ARENA_NEW(parser->arena, Literal);
    Expression *expression = ARENA_NEW(parser->arena, Expression);
    *literal = (Literal){span, LITERAL_INT, .value.i = 1};
    *expression = (Expression){EXPRESSION_LITERAL, span, .literal = literal};
    return expression;
}

static bool accept_step(Parser *parser, Statement *statement) {
    const Token *token = parser->token;
    if (!parser_accept(parser, "++") && !parser_accept(parser, "--")) return false;
    statement->mark = token->text + 1;
    statement->value = one(parser, token->span);
    return true;
}

static bool accept_assignment(Parser *parser, Statement *statement) {
    static const char *const marks[] = {
        "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    for (size_t i = 0; i < COUNT_OF(marks) && !statement->mark; i++)
        if (parser_accept(parser, marks[i]))
            statement->mark = arena_copy(parser->arena, marks[i], strlen(marks[i]) - 1);
    if (!statement->mark && !parser_accept(parser, "=")) return false;
    statement->value = parse_expression(parser);
    return true;
}

/* simple = (call | expression ("=" | "+=" | ...) expression | expression step | step expression)
 * ";" step   = "++" | "--" */
static void parse_simple(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_ASSIGN;
    bool stepped = accept_step(parser, statement);
    const Expression *first = statement->target = parse_expression(parser);
    if (!stepped && !accept_step(parser, statement) && !accept_assignment(parser, statement)) {
        *statement = (Statement){STATEMENT_CALL, statement->span, .value = first};
        if (first->kind != EXPRESSION_CALL && parser_sees(parser, ";"))
            parser_fail(parser, first->span, "this does nothing: assign it, report it or call it");
        else if (first->kind != EXPRESSION_CALL)
            parser_wanted(parser, "'=' or '('");
    }
    parser_expect(parser, ";");
}

static const struct {
    const char *word;
    StatementKind kind;
    void (*parse)(Parser *, Statement *);
    const char *refusal;
    bool may_be_called; /* Games have functions of this name. */
} keywords[] = {
    {"if", STATEMENT_IF, .parse = parse_if},
    {"for", STATEMENT_FOR, .parse = parse_for},
    {"return", STATEMENT_RETURN, .parse = parse_return},
    {"report", STATEMENT_REPORT, .parse = parse_report},
    {"goto", STATEMENT_GOTO, .parse = parse_goto},
    {"wait", STATEMENT_WAIT, .parse = parse_wait, .may_be_called = true},
    {"send", STATEMENT_SEND, .parse = parse_send, .may_be_called = true},
    {"else", .refusal = "this 'else' has no 'if'"},
    {"while", .refusal = "there is no 'while'; loop with 'for i in 1..n'"},
};

/* A type and a name: two words, with only parts of a type between them. */
static bool starts_local(const Token *token) {
    if (token->kind != TOKEN_WORD) return false;
    while (token_is(token + 1, "::") && token[2].kind == TOKEN_WORD) token += 2;
    while (token_is(token + 1, "*")) token++;
    return token[1].kind == TOKEN_WORD;
}

/* A word before a name is taken for a type, so a misspelt keyword would be an unknown type. */
static void refuse_misspelt(Parser *parser) {
    const Token *token = parser->token;
    Suggestion suggestion = {.typed = token->text};
    suggest_consider(&suggestion, "report");
    suggest_consider(&suggestion, "return");
    if (suggestion.best && suggestion.distance == 1)
        parser_fail(parser, token->span, "unknown statement '%s'%s", token->text,
                    diagnose_hint(parser->diagnostics, suggestion.best));
}

static void parse_unbraced(Parser *parser, Statement *statement) {
    bool names_the_games = !parser->pattern && parser->token->kind == TOKEN_WORD &&
                           parser->token[1].kind == TOKEN_MARK;
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (keywords[i].may_be_called && names_the_games) continue;
        if (!parser_accept(parser, keywords[i].word)) continue;
        statement->kind = keywords[i].kind;
        if (keywords[i].parse)
            keywords[i].parse(parser, statement);
        else
            parser_fail(parser, statement->span, "%s", keywords[i].refusal);
        return;
    }
    if (starts_scale(parser->token)) {
        parse_scale(parser, statement);
    } else if (starts_local(parser->token)) {
        refuse_misspelt(parser);
        parse_local(parser, statement);
    } else if (!parser_accept(parser, ";")) {
        parse_simple(parser, statement);
    }
}

/* statement = block | if | for | return | report | goto | wait | send | scale | local | simple
 *           | ";" */
static const Statement *parse_statement(Parser *parser) {
    Statement *statement = ARENA_NEW(parser->arena, Statement);
    const Statement *parsed = statement;
    statement->span = parser->token->span;
    if (parser_descend(parser) && parser_sees(parser, "{"))
        parsed = parse_block(parser);
    else if (!parser->lost)
        parse_unbraced(parser, statement);
    parser->depth--;
    return parsed;
}

/* block = "{" {statement} "}" */
const Statement *parse_block(Parser *parser) {
    Statement *block = ARENA_NEW(parser->arena, Statement);
    block->span = parser->token->span;
    parser_expect(parser, "{");
    while (parser_before(parser, "}")) {
        const Token *start = parser->token;
        LIST_PUSH(parser->arena, &block->statements, parse_statement(parser));
        parser_recover(parser, start);
    }
    parser_expect(parser, "}");
    return block;
}
