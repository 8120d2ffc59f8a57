#include "weaver/language/parse/lexer.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

typedef struct {
    Arena *arena;
    const Source *source;
    const char *at, *end;
    uint32_t line;
    Text scratch;
} Lexer;

/* Longer marks come first. */
static const char *const marks[] = {"<<=", ">>=", "...", "::", "..", "->", "++", "--", "<<", ">>",
                                    "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=", "*=", "/=",
                                    "%=",  "&=",  "|=",  "^=", "(",  ")",  "[",  "]",  "{",  "}",
                                    ",",   ";",   ":",   ".",  "?",  "+",  "-",  "*",  "/",  "%",
                                    "&",   "|",   "^",   "~",  "!",  "<",  ">",  "="};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool sees(const Lexer *lexer, const char *text) {
    return !strncmp(lexer->at, text, strlen(text));
}

static bool at_line_end(const Lexer *lexer) {
    return lexer->at == lexer->end || *lexer->at == '\n' || *lexer->at == '\r';
}

static void refuse(Token *token, const char *why) {
    token->kind = TOKEN_BAD;
    token->value.s = why;
}

static void skip_comment(Lexer *lexer, bool starts_line) {
    bool describes = starts_line && sees(lexer, "///") && !sees(lexer, "////");
    const char *start = lexer->at;
    while (!at_line_end(lexer)) lexer->at++;
    if (!describes) return;

    const char *end = lexer->at;
    start += strlen("///");
    start += strspn(start, " \t");
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
    if (lexer->scratch.length && end > start) text_add_char(&lexer->scratch, ' ');
    text_add_utf8(&lexer->scratch, start, (size_t)(end - start));
}

static void skip_space(Lexer *lexer, Token *token) {
    text_clear(&lexer->scratch);
    for (; lexer->at < lexer->end; token->spaced = true) {
        if (at_line_end(lexer)) {
            lexer->at += sees(lexer, "\r\n") ? 2 : 1;
            lexer->line++;
            token->starts_line = true;
        } else if (*lexer->at && strchr(" \t\f\v", *lexer->at)) {
            lexer->at++;
        } else if (sees(lexer, "\xc2\xa0")) {
            lexer->at += 2; /* A no-break space, as text that was pasted from a page has. */
        } else if (sees(lexer, "\xef\xbb\xbf")) {
            lexer->at += 3; /* A byte order mark. */
        } else if (sees(lexer, "//") || (*lexer->at == '#' && lexer->source->kind == SOURCE_SPEC)) {
            skip_comment(lexer, token->starts_line);
        } else {
            break;
        }
    }
    if (lexer->scratch.length) token->description = arena_strdup(lexer->arena, lexer->scratch.data);
}

static void read_word(Lexer *lexer, Token *token) {
    const char *start = lexer->at;
    while (is_word(*lexer->at)) lexer->at++;
    token->kind = TOKEN_WORD;
    if (lexer->at - start > VALUE_MAX_STRING)
        refuse(token, "this name is longer than 255 characters");
    else
        token->text = arena_copy(lexer->arena, start, (size_t)(lexer->at - start));
}

static void read_hexadecimal(Lexer *lexer, Token *token) {
    char *end;
    errno = 0;
    token->kind = TOKEN_INT;
    token->value.u = strtoull(lexer->at, &end, 16);
    if (errno) refuse(token, "this number does not fit in 64 bits");
    lexer->at = end;
}

static void read_decimal(Lexer *lexer, Token *token) {
    static const char digits[] = "0123456789";
    const char *start = lexer->at, *at = start + strspn(start, digits), *whole_end = at;
    if (at[0] == '.' && at[1] != '.') at += 1 + strspn(at + 1, digits);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (is_digit(*exponent)) at = exponent + strspn(exponent, digits);
    }
    const char *text = arena_copy(lexer->arena, start, (size_t)(at - start));
    token->kind = at == whole_end ? TOKEN_INT : TOKEN_FLOAT;
    lexer->at = at + (token->kind == TOKEN_FLOAT && *at == 'f');

    if (token->kind == TOKEN_FLOAT) {
        if (!number_parse_float(text, &token->value.f) || isinf(token->value.f))
            refuse(token, "this number is too large for a float");
    } else if (!number_parse_uint(text, &token->value.u) || token->value.u > 1ULL << 63) {
        refuse(token, "this number does not fit in an int, which has 64 bits");
    }
}

static void read_number(Lexer *lexer, Token *token) {
    (sees(lexer, "0x") || sees(lexer, "0X") ? read_hexadecimal : read_decimal)(lexer, token);
    if (!is_word(*lexer->at)) return;
    while (is_word(*lexer->at)) lexer->at++;
    refuse(token, "a number cannot run into letters");
}

static void read_escape(Lexer *lexer, Token *token) {
    static const char written[] = "nrt\\\"'", meant[] = "\n\r\t\\\"'";
    const char *found = *lexer->at ? strchr(written, *lexer->at) : NULL;
    if (found) {
        text_add_char(&lexer->scratch, meant[found - written]);
        lexer->at++;
    } else {
        refuse(token, "unknown escape: a string takes \\n, \\r, \\t, \\\\ and \\\"");
    }
}

/* A string, or as in C a character between single quotes, which is an int. */
static void read_quoted(Lexer *lexer, Token *token) {
    Text *text = &lexer->scratch;
    char quote = *lexer->at++;
    token->kind = TOKEN_STRING;
    text_clear(text);
    while (!at_line_end(lexer) && *lexer->at != quote) {
        char c = *lexer->at++;
        if (c == '\\')
            read_escape(lexer, token);
        else
            text_add_char(text, c);
    }
    if (at_line_end(lexer)) {
        refuse(token, "this string has no closing quote on its line");
        return;
    }
    lexer->at++;
    const char *string = text_string(text);
    if (token->kind == TOKEN_BAD) return;
    if (text->length > VALUE_MAX_STRING)
        refuse(token, "this string is longer than 255 bytes");
    else if (utf8_valid_length(string, strlen(string)) != text->length)
        refuse(token, "this string is not UTF-8; save the file as UTF-8");
    else if (quote == '"')
        token->value.s = arena_strdup(lexer->arena, string);
    else if (text->length != 1)
        refuse(token, "a string takes double quotes");
    else {
        token->kind = TOKEN_INT;
        token->value.i = (unsigned char)*string;
    }
}

static void read_mark(Lexer *lexer, Token *token) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (*lexer->at != *marks[i] || !sees(lexer, marks[i])) continue;
        token->kind = TOKEN_MARK;
        token->text = marks[i];
        lexer->at += strlen(marks[i]);
        return;
    }
    refuse(token, *lexer->at == '#'             ? "a comment starts with //"
                  : sees(lexer, "\xe2\x80\x9c") ? "a string takes straight quotes: \""
                                                : "this character has no meaning here");
    do lexer->at++;
    while ((*lexer->at & 0xc0) == 0x80);
}

static Token read_token(Lexer *lexer) {
    Token token = {.text = "", .starts_line = lexer->at == lexer->source->text};
    skip_space(lexer, &token);
    const char *start = lexer->at;
    if (start == lexer->end)
        token.starts_line = true;
    else if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        read_number(lexer, &token);
    else if (is_word(*start))
        read_word(lexer, &token);
    else if (*start == '"' || *start == '\'')
        read_quoted(lexer, &token);
    else
        read_mark(lexer, &token);
    token.span = (Span){lexer->source, (uint32_t)(start - lexer->source->text),
                        (uint32_t)(lexer->at - start), lexer->line};
    return token;
}

const Token *lexer_run(Arena *arena, const Source *source) {
    Lexer lexer = {arena, source, source->text, source->text + source->length, .line = 1};
    LIST(Token) tokens = {0};
    do LIST_PUSH(arena, &tokens, read_token(&lexer));
    while (tokens.items[tokens.count - 1].kind != TOKEN_END);
    text_free(&lexer.scratch);
    return tokens.items;
}
