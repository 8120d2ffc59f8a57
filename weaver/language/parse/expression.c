/* Expressions, and the scalars that declarations hold too. */
#include "weaver/language/parse/parser.h"

#include <string.h>

static const struct {
    const char *mark;
    int precedence;
} binary_marks[] = {{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};

static bool is_number(const Token *token) {
    return token->kind == TOKEN_INT || token->kind == TOKEN_FLOAT;
}

/* scalar = "true" | "false" | STRING | ["-" | "+"] NUMBER */
Literal *parse_scalar(Parser *parser) {
    const Token *start = parser->token;
    bool negative = token_is(start, "-");
    const Token *token = start + ((negative || token_is(start, "+")) && is_number(start + 1));
    bool is_bool = token_is(token, "true") || token_is(token, "false");
    if (parser->lost || !(is_bool || is_number(token) || token->kind == TOKEN_STRING)) return NULL;

    parser->token = token + 1;
    Literal *literal = ARENA_NEW(parser->arena, Literal);
    *literal = (Literal){parser_since(parser, start), LITERAL_STRING, .value = token->value};
    if (is_bool) {
        literal->kind = LITERAL_BOOL;
        literal->value.i = token_is(token, "true");
    } else if (token->kind == TOKEN_FLOAT) {
        literal->kind = LITERAL_FLOAT;
        if (negative) literal->value.f = -literal->value.f;
    } else if (token->kind == TOKEN_INT) {
        literal->kind = LITERAL_INT;
        if (negative) literal->value.u = -literal->value.u;
        /* Hexadecimal may set the top bit. In decimal only the lowest int does. */
        if (!negative && literal->value.i < 0 &&
            token->span.source->text[token->span.offset] != '0')
            parser_fail(parser, token->span,
                        "this number does not fit in an int, which has 64 bits");
    }
    return literal;
}

int64_t parse_integer(Parser *parser, const char *what) {
    const Token *start = parser->token;
    const Literal *literal = parse_scalar(parser);
    if (literal && literal->kind == LITERAL_INT) return literal->value.i;
    parser->token = start;
    parser_wanted(parser, what);
    return 0;
}

static void adopt(Expression *parent, const Expression *child) {
    if (!child) return;
    parent->has_call |= child->has_call;
    if (child->depth >= parent->depth) parent->depth = child->depth + 1;
}

/* A long chain such as a + b + c is as deep as it is long, though the parser reads it in a loop. */
static const Expression *finish(Parser *parser, const Token *start, Expression expression) {
    expression.span = parser_since(parser, start);
    adopt(&expression, expression.a);
    adopt(&expression, expression.b);
    adopt(&expression, expression.c);
    for (size_t i = 0; i < expression.arguments.count; i++)
        adopt(&expression, expression.arguments.items[i]);
    if (expression.depth > ASPECTS_MAX_NESTING)
        parser_fail(parser, expression.span, "this is nested more than %d deep",
                    ASPECTS_MAX_NESTING);
    return memcpy(ARENA_NEW(parser->arena, Expression), &expression, sizeof expression);
}

/* name = ["::"] WORD {"::" WORD} */
static Name parse_name(Parser *parser) {
    const Token *start = parser->token;
    const char *text = parser_sees(parser, "::") ? "" : parse_word(parser, "a value").text;
    for (size_t parts = 0; parser_accept(parser, "::"); parts++) {
        text = arena_printf(parser->arena, "%s::%s", text, parse_word(parser, "a name").text);
        parser_has_room(parser, parts, ASPECTS_MAX_NESTING, "parts in this name");
    }
    return (Name){text, parser_since(parser, start)};
}

/* primary = scalar | name | "(" expression ")" */
static const Expression *parse_primary(Parser *parser) {
    const Token *start = parser->token;
    const Literal *literal = parse_scalar(parser);
    if (literal) return finish(parser, start, (Expression){EXPRESSION_LITERAL, .literal = literal});
    if (!parser_accept(parser, "("))
        return finish(parser, start, (Expression){EXPRESSION_NAME, .name = parse_name(parser)});

    bool is_type = parser_sees(parser, "int") || parser_sees(parser, "float");
    if (is_type && token_is(parser->token + 1, ")"))
        parser_fail(parser, parser->token->span,
                    "there are no casts: a number converts when it is stored, and floor and div "
                    "give ints");
    return parse_up_to(parser, ")");
}

/* arguments = [expression {"," expression}] ")" */
static void parse_arguments(Parser *parser, Expression *call) {
    if (parser_accept(parser, ")")) return;
    do LIST_PUSH(parser->arena, &call->arguments, parse_expression(parser));
    while (parser_continues(parser, ",", call->arguments.count, "arguments"));
    parser_expect(parser, ")");
}

/* postfix = primary {("." | "->") WORD | "[" expression "]" | "(" arguments} */
static const Expression *parse_postfix(Parser *parser) {
    const Token *start = parser->token;
    for (const Expression *left = parse_primary(parser);;) {
        Expression next = {.a = left};
        if (parser_accept(parser, ".") || parser_accept(parser, "->")) {
            next.kind = EXPRESSION_MEMBER;
            next.mark = token_is(parser->token - 1, ".") ? "." : "->";
            next.name = parse_word(parser, "a field's name");
        } else if (parser_accept(parser, "[")) {
            next.kind = EXPRESSION_INDEX;
            next.b = parse_up_to(parser, "]");
        } else if (parser_accept(parser, "(")) {
            next.kind = EXPRESSION_CALL;
            next.has_call = true;
            parse_arguments(parser, &next);
        } else {
            return left;
        }
        left = finish(parser, start, next);
    }
}

/* unary = ("-" | "+" | "!" | "~" | "&" | "*") unary | postfix */
static const Expression *parse_unary(Parser *parser) {
    const Token *start = parser->token;
    const char *mark = start->text;
    bool is_unary = start->kind == TOKEN_MARK && !mark[1] && strchr("-+!~&*", *mark);
    if (parser->lost || !is_unary || (strchr("-+", *mark) && is_number(start + 1)))
        return parse_postfix(parser);
    parser->token++;
    parser_descend(parser);
    const Expression *operand = parse_unary(parser);
    parser->depth--;
    return finish(parser, start, (Expression){EXPRESSION_UNARY, .mark = mark, .a = operand});
}

static int next_precedence(const Parser *parser) {
    for (size_t i = 0; i < COUNT_OF(binary_marks); i++)
        if (parser_sees(parser, binary_marks[i].mark)) return binary_marks[i].precedence;
    return 0;
}

/* binary = unary {MARK unary}, grouped by C's precedence */
static const Expression *parse_binary(Parser *parser, int above) {
    const Token *start = parser->token;
    const Expression *left = parse_unary(parser);
    for (int precedence; (precedence = next_precedence(parser)) > above;) {
        Expression next = {EXPRESSION_BINARY, .mark = parser->token++->text, .a = left};
        next.b = parse_binary(parser, precedence);
        left = finish(parser, start, next);
    }
    return left;
}

/* expression = binary ["?" expression ":" expression] */
const Expression *parse_expression(Parser *parser) {
    const Token *start = parser->token;
    parser_descend(parser);
    const Expression *expression = parse_binary(parser, 0);
    if (parser_accept(parser, "?")) {
        Expression choice = {EXPRESSION_CHOICE, .a = expression, .b = parse_up_to(parser, ":")};
        choice.c = parse_expression(parser);
        expression = finish(parser, start, choice);
    }
    parser->depth--;
    return expression;
}

const Expression *parse_up_to(Parser *parser, const char *mark) {
    const Expression *expression = parse_expression(parser);
    parser_expect(parser, mark);
    return expression;
}
