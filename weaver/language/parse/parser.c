/* Taking tokens, failing, and finding the way again. */
#include "weaver/language/parse/parser.h"

#include <string.h>

bool token_is(const Token *token, const char *text) { return !strcmp(token->text, text); }

bool parser_sees(const Parser *parser, const char *text) {
    return !parser->lost && token_is(parser->token, text);
}

bool parser_accept(Parser *parser, const char *text) {
    if (!parser_sees(parser, text)) return false;
    parser->token++;
    return true;
}

void parser_expect(Parser *parser, const char *text) {
    if (parser_accept(parser, text) || parser->lost) return;
    const Token *token = parser->token;
    if (*text == ';' && token->kind != TOKEN_BAD && (token->starts_line || token_is(token, "}"))) {
        /* The mistake is at the end of what came before, and what follows can be read as usual. */
        Span after = token[-1].span;
        after.offset += after.length;
        after.length = 0;
        diagnose_error(parser->diagnostics, after, "expected ';'");
        return;
    }
    parser_wanted(parser, arena_printf(parser->arena, "'%s'", text));
}

bool parser_before(const Parser *parser, const char *closer) {
    return !parser->lost && parser->token->kind != TOKEN_END && !token_is(parser->token, closer);
}

Span parser_since(const Parser *parser, const Token *start) {
    return parser->token > start ? span_join(start->span, parser->token[-1].span) : start->span;
}

void parser_fail(Parser *parser, Span span, const char *format, ...) {
    if (parser->lost) return;
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(parser->diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    parser->lost = true;
}

void parser_wanted(Parser *parser, const char *what) {
    const Token *token = parser->token;
    Span span = token->span;
    if (token->kind == TOKEN_BAD)
        parser_fail(parser, span, "%s", token->value.s);
    else if (token->kind == TOKEN_END)
        parser_fail(parser, span, "expected %s before the end of the file", what);
    else if (token_is(token, "/") && token_is(token + 1, "*") && !token[1].spaced)
        parser_fail(parser, span, "there are no block comments, since /* is a wildcard; use //");
    else
        parser_fail(parser, span, "expected %s, found '%.*s'", what, (int)span.length,
                    span.source->text + span.offset);
}

bool parser_has_room(Parser *parser, size_t count, size_t limit, const char *what) {
    if (count >= limit)
        parser_fail(parser, parser->token->span, "there are more than %zu %s", limit, what);
    return !parser->lost;
}

bool parser_continues(Parser *parser, const char *separator, size_t count, const char *what) {
    return parser_accept(parser, separator) &&
           parser_has_room(parser, count, ASPECTS_MAX_ITEMS, what);
}

bool parser_descend(Parser *parser) {
    if (++parser->depth > ASPECTS_MAX_NESTING)
        parser_fail(parser, parser->token->span, "this is nested more than %d deep",
                    ASPECTS_MAX_NESTING);
    return !parser->lost;
}

void parser_recover(Parser *parser, const Token *start) {
    if (!parser->lost) return;
    /* Braces are counted from the start, because the error may lie inside some. */
    const Token *token = start;
    for (size_t depth = 0; token->kind != TOKEN_END; token++) {
        bool closes = token_is(token, "}");
        if (closes && !depth) break;
        depth += token_is(token, "{");
        depth -= closes;
        bool ends = closes ? !token_is(token + 1, ";") : token_is(token, ";");
        if (ends && !depth && token >= parser->token && !token_is(token + 1, "else")) {
            token++;
            break;
        }
    }
    parser->token = token == start && token->kind != TOKEN_END ? token + 1 : token;
    /* At the end of the file it stays lost, or every open brace would be reported too. */
    parser->lost = parser->token->kind == TOKEN_END || parser->diagnostics->left_out;
}

Name parse_word(Parser *parser, const char *what) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD) parser_wanted(parser, what);
    if (!parser->lost) parser->token++;
    return (Name){token->text, token->span};
}
