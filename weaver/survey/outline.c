#include "weaver/survey/outline.h"

#include <ctype.h>
#include <string.h>

#include "weaver/launcher/path.h"

/* Any other token's kind is its character. */
enum { END = 0, WORD = 'a', LITERAL = '0', LINE_END = '\n' };

typedef struct {
    const char *start;
    unsigned length;
    char kind;
} Token;

typedef struct {
    Arena *arena;
    const char *text, *at, *end;
    bool is_cpp;
    Outline outline;
    LIST(Token) code;       /* All but the directives. */
    int depth;              /* Of braces. */
    LIST(int) conditionals; /* The depth at each open #if. */
    bool unbalanced;        /* Braces do not tell where function bodies are. */
} Reader;

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

static size_t splice_length(const char *at) {
    if (at[0] != '\\') return 0;
    return at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

/* Stops at `stop` or the line's end, so that an apostrophe under #if 0 does no harm. */
static const char *skip_until(const Reader *reader, const char *at, char stop) {
    while (at < reader->end && *at != stop && *at != '\n') {
        size_t splice = splice_length(at);
        at += splice ? splice : *at == '\\' && stop != '\n' && at + 1 < reader->end ? 2 : 1;
    }
    return at;
}

static void skip_blanks(Reader *reader) {
    const char *at = reader->at;
    while (at < reader->end && *at != '\n') {
        if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, reader->end - at - 2, "*/", 2);
            at = close ? close + 2 : reader->end;
        } else if (at[0] == '/' && at[1] == '/') {
            at = skip_until(reader, at, '\n');
        } else if (splice_length(at)) {
            at += splice_length(at);
        } else if ((unsigned char)*at <= ' ') {
            at++;
        } else {
            break;
        }
    }
    reader->at = at;
}

/* From the first quote of R"mark(text)mark". */
static const char *skip_raw_string(const Reader *reader, const char *quote) {
    const char *close =
        arena_printf(reader->arena, ")%.*s\"", (int)strcspn(quote + 1, "(\n"), quote + 1);
    const char *found = memmem(quote, (size_t)(reader->end - quote), close, strlen(close));
    return found ? found + strlen(close) : quote;
}

static Token next_token(Reader *reader) {
    skip_blanks(reader);
    const char *start = reader->at, *at = start + 1;
    if (start == reader->end) return (Token){start, 0, END};
    char kind = *start;
    if (is_word_part(kind)) {
        kind = isdigit((unsigned char)kind) ? LITERAL : WORD;
        /* A number may hold an apostrophe, as in 1'000. */
        while (is_word_part(*at) || (kind == LITERAL && *at == '\'' && is_word_part(at[1]))) at++;
        if (reader->is_cpp && at[-1] == 'R' && *at == '"' && at - start <= 3) {
            at = skip_raw_string(reader, at);
            kind = LITERAL;
        }
    } else if (kind == '"' || kind == '\'') {
        at = skip_until(reader, at, kind);
        at += *at == kind;
        kind = LITERAL;
    }
    reader->at = at;
    return (Token){start, at - start, kind};
}

static bool token_is(Token token, const char *word) {
    return token.length == strlen(word) && memcmp(token.start, word, token.length) == 0;
}

static bool ends_line(Token token) { return token.kind == LINE_END || token.kind == END; }

static const char *token_text(Reader *reader, Token token) {
    return arena_copy(reader->arena, token.start, token.length);
}

static void read_include(Reader *reader, bool next) {
    skip_blanks(reader);
    OutlineInclude include = {.quoted = *reader->at == '"', .next = next};
    if (include.quoted || *reader->at == '<') {
        const char *name = reader->at + 1;
        size_t length = strcspn(name, include.quoted ? "\"\n" : ">\n");
        include.name = arena_copy(reader->arena, name, length);
        include.offset = name - reader->text;
    }
    LIST_PUSH(reader->arena, &reader->outline.includes, include);
    if (include.name && !include.quoted) reader->at += strlen(include.name) + 1;
}

/* What a token is known to add to a pasted name. */
static const char *fixed_text(Reader *reader, const Strings *parameters, Token token) {
    const char *text = token_text(reader, token);
    bool varies = strings_have(parameters, text) || strncmp(text, "__VA_", 5) == 0;
    return token.kind == WORD && !varies ? text : "";
}

/* Reads "## b ## c" after `first`, from its second character on, and returns the token after. */
static Token read_paste(Reader *reader, const Strings *parameters, Token first,
                        OutlineMacro *macro) {
    Token last, after;
    do {
        reader->at++;
        last = next_token(reader);
        after = ends_line(last) ? last : next_token(reader);
    } while (after.kind == '#' && after.start[1] == '#');
    OutlinePaste paste = {fixed_text(reader, parameters, first),
                          fixed_text(reader, parameters, last)};
    /* The comma of ", ## __VA_ARGS__" makes no name. */
    if (first.kind != ',') LIST_PUSH(reader->arena, &macro->pastes, paste);
    return after;
}

/* Returns the token that ends the line. */
static Token read_macro(Reader *reader) {
    Token token = next_token(reader);
    if (token.kind != WORD) return token;
    OutlineMacro macro = {.name = token_text(reader, token)};
    Strings parameters = {0};
    if (*reader->at == '(')
        while (!ends_line(token = next_token(reader)) && token.kind != ')')
            if (token.kind == WORD)
                LIST_PUSH(reader->arena, &parameters, token_text(reader, token));
    while (!ends_line(token)) {
        Token previous = token;
        token = next_token(reader);
        if (token.kind == '#' && token.start[1] == '#')
            token = read_paste(reader, &parameters, previous, &macro);
        if (token.kind == WORD) LIST_PUSH(reader->arena, &macro.words, token_text(reader, token));
    }
    LIST_PUSH(reader->arena, &reader->outline.macros, macro);
    return token;
}

static void end_branch(Reader *reader, bool is_last) {
    if (!reader->conditionals.count) return;
    reader->unbalanced |=
        reader->conditionals.items[reader->conditionals.count - 1] != reader->depth;
    reader->conditionals.count -= is_last;
}

static void read_directive(Reader *reader) {
    Token token = next_token(reader);
    if (token_is(token, "include") || token_is(token, "import"))
        read_include(reader, false);
    else if (token_is(token, "include_next"))
        read_include(reader, true);
    else if (token_is(token, "define"))
        token = read_macro(reader);
    else if (token_is(token, "line") || token.kind == LITERAL)
        reader->outline.renumbers = true;
    else if (token_is(token, "pragma"))
        reader->outline.is_once |= token_is(token = next_token(reader), "once");
    else if (strncmp(token.start, "if", 2) == 0)
        LIST_PUSH(reader->arena, &reader->conditionals, reader->depth);
    else if (strncmp(token.start, "el", 2) == 0 || token_is(token, "endif"))
        end_branch(reader, token_is(token, "endif"));
    while (!ends_line(token)) token = next_token(reader);
}

static void read_tokens(Reader *reader) {
    for (Token token; (token = next_token(reader)).kind != END;) {
        if (token.kind == '#')
            read_directive(reader);
        else if (token.kind != LINE_END)
            LIST_PUSH(reader->arena, &reader->code, token);
        reader->depth += (token.kind == '{') - (token.kind == '}');
        reader->unbalanced |= reader->depth < 0;
    }
    reader->unbalanced |= reader->depth != 0;
}

static const Token *skip_parentheses(const Token *token) {
    for (int open = 0; token->kind != END; token++) {
        open += (token->kind == '(') - (token->kind == ')');
        if (open <= 0) return token + 1;
    }
    return token;
}

/* `word` has a token before it, and the tokens after it close with END. */
static bool may_be_defined(const Token *word, bool in_parentheses) {
    const Token *next = word + 1;
    if (next->kind == '(') {
        if (in_parentheses) return true;
        next = skip_parentheses(next);
        while (token_is(*next, "__attribute__")) next = skip_parentheses(next + 1);
        return next->kind != ';' && next->kind != ',';
    }
    /* As in "void (hit)(int)" and "HANDLER(hit, int)". */
    if (in_parentheses)
        return (word[-1].kind == '(' || word[-1].kind == ',') &&
               (next->kind == ')' || next->kind == ',');
    /* As in "void hit PARAMETERS {" and "void hit PROTO((int)) {". */
    return word[-1].kind == WORD && next->kind == WORD &&
           (next[1].kind == '{' || (next[1].kind == '(' && next[2].kind == '('));
}

/* Tells a definition from a declaration or a call by what follows the parameters. */
static bool may_be_defined_in_cpp(const Token *word, bool in_parentheses) {
    const Token *next = word + 1;
    if (token_is(*word, "operator")) return true;
    if (next->kind == '<')
        while (!strchr("(;{", next->kind)) next++;
    if (next->kind != '(') return may_be_defined(word, in_parentheses);
    const char *ends = "{:;=),";
    for (; !strchr(ends, next->kind); next = next->kind == '(' ? skip_parentheses(next) : next + 1)
        if (next->kind == '>') ends = "{;";
    return next->kind == '{' || next->kind == ':' ||
           (next->kind == '=' && token_is(next[1], "default")) ||
           (next->kind == ')' && (word[-1].kind == '*' || word[-1].kind == '&'));
}

/* The words that parentheses and then braces may follow, though they name no function. */
static bool is_keyword(Token word) {
    static const char *const keywords[] = {
        "if",      "for",      "while",    "switch",        "catch",
        "alignas", "decltype", "requires", "__attribute__", "__typeof__",
        "typeof",  "explicit", "_Alignas", "_Atomic",       "__declspec"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (token_is(word, keywords[i])) return true;
    return false;
}

/* The brace that opens the body of the function that `word` names, or NULL. */
static const Token *find_body(const Reader *reader, const Token *word) {
    const Token *next = word + 1;
    if (token_is(*word, "operator") || next->kind == '<')
        while (!strchr("(;{", next->kind)) next++;
    if (next->kind != '(' || is_keyword(*word)) return NULL;
    next = skip_parentheses(next);
    /* Semicolons come before an old-style body, and commas before a constructor's. */
    bool is_old =
        !reader->is_cpp && next->kind == WORD && next->start[0] != '_' && !token_is(*next, "asm");
    const char *ends = is_old ? "{" : "{;=,)}";
    for (; !strchr(ends, next->kind); next = next->kind == '(' ? skip_parentheses(next) : next + 1)
        if (next->kind == ':' || next->kind == '>') ends = "{;";
    return next->kind == '{' ? next : NULL;
}

/* "module" and "import" are keywords only at the start of a line, and before a name. */
static void note_modules(Reader *reader, const Token *word) {
    const char *start = token_is(word[-1], "export") ? word[-1].start : word->start;
    while (start > reader->text && strchr(" \t\xEF\xBB\xBF", start[-1])) start--;
    if (start > reader->text && start[-1] != '\n') return;
    bool names_module = token_is(*word, "module") && word[1].kind == WORD;
    reader->outline.is_module |= names_module && token_is(word[-1], "export");
    reader->outline.imports |=
        names_module || (token_is(*word, "import") && strchr("a0<:", word[1].kind));
}

static void list_words(Reader *reader) {
    int braces = 0, parentheses = 0;
    unsigned line = 1;
    const char *counted = reader->text;
    const Token *body = reader->code.items;
    for (const Token *token = reader->code.items + 1; token->kind != END; token++) {
        braces += (token->kind == '{') - (token->kind == '}');
        parentheses += (token->kind == '(') - (token->kind == ')');
        if (token->kind != WORD || (braces && !reader->unbalanced && !reader->is_cpp)) continue;
        if (reader->is_cpp && !braces) note_modules(reader, token);
        for (; counted < token->start; counted++) line += *counted == '\n';
        OutlineWord word = {
            token_text(reader, *token), line,
            .may_be_defined =
                (reader->is_cpp ? may_be_defined_in_cpp : may_be_defined)(token, parentheses > 0)};
        const Token *brace =
            word.may_be_defined && !parentheses && token > body ? find_body(reader, token) : NULL;
        word.has_body = brace;
        if (brace) body = brace;
        LIST_PUSH(reader->arena, &reader->outline.words, word);
    }
}

static Outline read_outline(Arena *arena, const char *text, size_t length, bool is_cpp) {
    Reader reader = {
        .arena = arena, .text = text, .at = text, .end = text + length, .is_cpp = is_cpp};
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) reader.at += 3;
    LIST_PUSH(arena, &reader.code, (Token){text, 0, END});
    read_tokens(&reader);
    LIST_PUSH(arena, &reader.code, (Token){reader.end, 0, END});
    list_words(&reader);
    return reader.outline;
}

Outline outline_read(Arena *arena, const char *text, size_t length) {
    return read_outline(arena, text, length, false);
}

Outline outline_read_cpp(Arena *arena, const char *text, size_t length) {
    return read_outline(arena, text, length, true);
}
