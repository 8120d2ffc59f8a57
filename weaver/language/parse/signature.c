/* How pointcuts and specs name a function: its phase, its name and its parameters. */
#include "weaver/language/parse/parser.h"

#include <string.h>
#include <strings.h>

static bool accept_any(Parser *parser, const char *const *words) {
    for (; *words; words++)
        if (parser_accept(parser, *words)) return true;
    return false;
}

static bool accept_pair(Parser *parser, const char *first, const char *second) {
    if (!parser_sees(parser, first) || !token_is(parser->token + 1, second)) return false;
    parser->token += 2;
    return true;
}

/* phase = "BEFORE" | "DURING" | "DURRING" | "AFTER", in any case */
bool parse_phase(Parser *parser, Phase *out) {
    const char *word = parser->token->text;
    if (!strcasecmp(word, "durring")) word = phase_name(PHASE_DURING);
    for (Phase phase = PHASE_BEFORE; phase <= PHASE_AFTER && !parser->lost; phase++) {
        if (strcasecmp(word, phase_name(phase)) != 0) continue;
        *out = phase;
        parser->token++;
        return true;
    }
    return false;
}

static bool is_separator(const Token *token) {
    return token_is(token, "::") || token_is(token, ":") || token_is(token, ".");
}

/* Digits after a wildcard, as in draw*2d, reach here as a number, good or bad. */
static bool is_piece(const Token *token) {
    char first = token->span.source->text[token->span.offset];
    return token->kind == TOKEN_WORD || token_is(token, "*") || token_is(token, "~") ||
           (first >= '0' && first <= '9');
}

/* operator = "()" | {MARK} | WORD {WORD | MARK}, after "operator" and up to the parameters */
static void parse_operator(Parser *parser, Text *text) {
    const Token *token = parser->token;
    if (token_is(token, "(") && token_is(token + 1, ")") && token_is(token + 2, "(")) {
        text_add(text, "()");
        token += 2;
    }
    bool has_words = token->kind == TOKEN_WORD;
    for (const Token *first = token;
         token->kind == TOKEN_MARK || (has_words && token->kind == TOKEN_WORD); token++) {
        if (strchr("({;", *token->text) || (token != first && token->spaced && !has_words)) break;
        /* As libclang spells them: "operator const char *" and "operator new[]". */
        bool starts_part = token->kind == TOKEN_WORD ? token[-1].kind == TOKEN_WORD
                                                     : has_words && token[-1].kind == TOKEN_WORD &&
                                                           strchr("*&", *token->text);
        text_printf(text, "%s%s", starts_part ? " " : "", token->text);
    }
    parser->token = token;
}

/* pattern = ["::"] piece {piece | ("::" | ":" | ".") piece} [operator], with no spaces
 * piece   = WORD | "*" | "~" */
Name parse_pattern(Parser *parser, const char *what) {
    const Token *start = parser->token;
    if (start->kind != TOKEN_WORD && !token_is(start, "*") && !token_is(start, "::") &&
        !token_is(start, "~"))
        parser_wanted(parser, what);
    Text text = {0};
    while (!parser->lost && (parser->token == start || !parser->token->spaced)) {
        const Token *token = parser->token;
        if (is_separator(token))
            text_add(&text, "::");
        else if (is_piece(token))
            text_add_bytes(&text, token->span.source->text + token->span.offset,
                           token->span.length);
        else
            break;
        parser->token++;
        bool is_operator =
            token_is(token, "operator") && (token == start || is_separator(token - 1));
        if (is_operator) parse_operator(parser, &text);
        if (is_separator(token) && (parser->token->spaced || !is_piece(parser->token)))
            parser_wanted(parser, "the rest of the name");
        parser_has_room(parser, text.length - 1, VALUE_MAX_STRING, "characters in this name");
        if (is_operator) break;
    }
    Name name = {arena_strdup(parser->arena, text_string(&text)), parser_since(parser, start)};
    text_free(&text);
    return name;
}

static void skip_qualifiers(Parser *parser) {
    static const char *const words[] = {"const", "volatile", "restrict", "struct",
                                        "union", "enum",     "class",    NULL};
    while (accept_any(parser, words)) continue;
}

/* Gives C's many ways to write one integer type a single spelling, or NULL for no such type. */
static const char *parse_sized(Parser *parser) {
    static const char *const sizes[] = {"int", "long", "long long"};
    const Token *start = parser->token;
    const char *sign = "", *base = NULL;
    size_t longs = 0;
    for (;;) {
        const char *word = parser->token->text;
        if (parser_accept(parser, "unsigned") || parser_accept(parser, "signed"))
            sign = word;
        else if (longs < 2 && parser_accept(parser, "long"))
            longs++;
        else if (accept_any(parser, (const char *const[]){"short", "char", "double", NULL}))
            base = word;
        else if (!parser_accept(parser, "int"))
            break;
    }
    if (parser->token == start) return NULL;
    if (!base) base = sizes[longs];
    if (longs && !strcmp(base, "double")) return "long double";
    if (*sign == 's' && strcmp(base, "char") != 0) sign = "";
    return *sign ? arena_printf(parser->arena, "%s %s", sign, base) : base;
}

/* Template arguments are passed over: a pointcut knows a template's instances by its name. */
static void skip_template_arguments(Parser *parser) {
    for (int open = parser_accept(parser, "<"); open > 0; parser->token++) {
        const Token *token = parser->token;
        if (token->kind == TOKEN_END || token_is(token, ";") || token_is(token, "{")) {
            parser_wanted(parser, "'>'");
            return;
        }
        open += token_is(token, "<") - token_is(token, ">") - 2 * token_is(token, ">>");
    }
}

/* type = (sized | WORD {("::" | ".") WORD} ["<" ... ">"]) {"*" | "&"}, with qualifiers anywhere */
TypeName parse_type(Parser *parser) {
    const Token *start = parser->token;
    skip_qualifiers(parser);
    TypeName type = {.name = parse_sized(parser)};
    if (!type.name) {
        type.name = parse_word(parser, "a type").text;
        while (parser_accept(parser, "::") || parser_accept(parser, ".")) {
            const char *part = parse_word(parser, "a type").text;
            type.name = arena_printf(parser->arena, "%s::%s", type.name, part);
            parser_has_room(parser, strlen(type.name), VALUE_MAX_STRING, "characters in this type");
        }
        skip_template_arguments(parser);
    }
    for (skip_qualifiers(parser);; skip_qualifiers(parser)) {
        if (parser_accept(parser, "*"))
            parser_has_room(parser, (size_t)type.pointers++, ASPECTS_MAX_NESTING, "pointers");
        else if (!parser_accept(parser, "&") && !parser_accept(parser, "&&"))
            break;
    }
    type.span = parser_since(parser, start);
    return type;
}

/* formal = (type | "/?") [WORD ["[" [NUMBER] "]"] | "/?"] */
static Formal parse_formal(Parser *parser) {
    Formal formal = {.type.span = parser->token->span};
    if (!accept_pair(parser, "/", "?")) formal.type = parse_type(parser);
    if (accept_pair(parser, "/", "?") || parser->token->kind != TOKEN_WORD) return formal;
    formal.name = parse_word(parser, "a name");
    if (parser_accept(parser, "[")) {
        if (!parser_sees(parser, "]")) parse_integer(parser, "']'");
        parser_expect(parser, "]");
        formal.type.pointers++;
    }
    return formal;
}

static void add_formal(Parser *parser, Signature *signature, Formal formal) {
    for (size_t i = 0; formal.name.text && i < signature->formals.count; i++) {
        const char *other = signature->formals.items[i].name.text;
        if (other && !strcmp(other, formal.name.text))
            parser_fail(parser, formal.name.span, "two parameters are named '%s'", other);
    }
    PARSER_ADD(parser, &signature->formals, ASPECTS_MAX_ITEMS, "parameters", formal);
}

/* signature = "(" ["void" | formal {"," formal} ["," rest] | rest] ")"
 * rest      = "*" | "/" "*" | "..." */
Signature parse_signature(Parser *parser) {
    const Token *start = parser->token;
    Signature signature = {0};
    parser_expect(parser, "(");
    if (!parser_accept(parser, ")") && !accept_pair(parser, "void", ")")) {
        do {
            signature.open = parser_accept(parser, "*") || accept_pair(parser, "/", "*") ||
                             parser_accept(parser, "...");
            if (!signature.open) add_formal(parser, &signature, parse_formal(parser));
        } while (!signature.open && parser_accept(parser, ","));
        if (parser_sees(parser, ","))
            parser_fail(parser, parser->token[-1].span,
                        "this wildcard takes all the parameters that remain, so it comes last; "
                        "'/?' takes one");
        parser_expect(parser, ")");
    }
    signature.span = parser_since(parser, start);
    return signature;
}
