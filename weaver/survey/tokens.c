#include "weaver/survey/tokens.h"

#include <ctype.h>
#include <string.h>

#include "weaver/print/edits.h"

enum { LONGEST_TEMPLATE = 200 };

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

/* Of a backslash that joins two lines, with its line end. */
static size_t splice_length(const char *at) {
    if (at[0] != '\\') return 0;
    return at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

/* Stops at `stop` or the line's end, so that an apostrophe under #if 0 does no harm. */
static const char *skip_until(const char *at, const char *end, char stop) {
    while (at < end && *at != stop && *at != '\n') {
        size_t splice = splice_length(at);
        at += splice ? splice : *at == '\\' && stop != '\n' && at + 1 < end ? 2 : 1;
    }
    return at;
}

static const char *past_c_comment(const char *at, const char *end) {
    if (at[0] != '/') return NULL;
    if (at[1] != '*') return at[1] == '/' ? skip_until(at, end, '\n') : NULL;
    const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
    return close ? close + 2 : end;
}

/* C++'s R"mark(text)mark", after any prefix such as u8. */
static const char *past_raw_string(const char *at, const char *end) {
    at += *at == 'u' && at[1] == '8' ? 2 : *at == 'u' || *at == 'U' || *at == 'L';
    if (at[0] != 'R' || at[1] != '"') return NULL;
    const char *mark = at + 2;
    size_t length = strcspn(mark, "(\n");
    for (at = mark; (at = memchr(at, ')', (size_t)(end - at))); at++)
        if (strncmp(at + 1, mark, length) == 0 && at[length + 1] == '"') return at + length + 2;
    return NULL;
}

TokenRules tokens_rules_of_c(bool is_cpp) {
    return (TokenRules){.past_string = is_cpp ? past_raw_string : NULL};
}

CodeLexer tokens_start(TokenRules rules, const char *text, size_t length) {
    return (CodeLexer){rules, text + edits_first_offset(text, length), text + length, text, 1};
}

void tokens_skip_blanks(CodeLexer *lexer) {
    for (const char *at; (at = lexer->at) < lexer->end && *at != '\n';) {
        const char *past = (unsigned char)*at <= ' '   ? at + 1
                           : splice_length(at)         ? at + splice_length(at)
                           : lexer->rules.past_comment ? lexer->rules.past_comment(at, lexer->end)
                                                       : past_c_comment(at, lexer->end);
        if (!past) return;
        lexer->at = past;
    }
}

static const char *past_literal(const CodeLexer *lexer, const char *at) {
    if (isdigit((unsigned char)*at)) {
        /* A number may hold an apostrophe, as in 1'000. */
        while (is_word_part(*at) || *at == '.' || (*at == '\'' && is_word_part(at[1]))) at++;
        return at;
    }
    if (*at != '"' && *at != '\'')
        return lexer->rules.past_string ? lexer->rules.past_string(at, lexer->end) : NULL;
    const char *close = skip_until(at + 1, lexer->end, *at);
    return close + (*close == *at);
}

CodeToken tokens_next(CodeLexer *lexer) {
    tokens_skip_blanks(lexer);
    const char *start = lexer->at;
    for (; lexer->counted < start; lexer->counted++) lexer->line += *lexer->counted == '\n';
    if (start == lexer->end) return (CodeToken){start, 0, lexer->line, CODE_END};
    char kind = CODE_LITERAL;
    const char *past = past_literal(lexer, start);
    if (!past) {
        kind = is_word_part(*start) ? (char)CODE_WORD : *start;
        for (past = start + 1; kind == CODE_WORD && is_word_part(*past);) past++;
    }
    lexer->at = past;
    return (CodeToken){start, (unsigned)(past - start), lexer->line, kind};
}

/* An #if that has not ended yet. */
typedef struct {
    size_t first;  /* The first token of the current branch. */
    bool dead;     /* The current branch is under `#if 0`. */
    bool lopsided; /* An earlier branch left a brace unpaired, so a later one would repeat it. */
} Conditional;

typedef struct {
    Arena *arena;
    CodeLexer lexer;
    LIST(CodeToken) tokens;
    LIST(Conditional) conditionals;
} CodeReader;

static void end_branch(CodeReader *reader, Conditional *conditional) {
    if (conditional->dead || conditional->lopsided) reader->tokens.count = conditional->first;
    int depth = 0;
    for (size_t i = conditional->first; i < reader->tokens.count; i++)
        depth += (reader->tokens.items[i].kind == '{') - (reader->tokens.items[i].kind == '}');
    *conditional = (Conditional){reader->tokens.count, .lopsided = conditional->lopsided || depth};
}

static void read_directive(CodeReader *reader) {
    CodeToken token = tokens_next(&reader->lexer);
    size_t open = reader->conditionals.count;
    if (strncmp(token.start, "if", 2) == 0) {
        token = tokens_next(&reader->lexer);
        LIST_PUSH(reader->arena, &reader->conditionals,
                  (Conditional){reader->tokens.count, .dead = *token.start == '0'});
    } else if (open && (strncmp(token.start, "el", 2) == 0 || tokens_is(&token, "endif"))) {
        end_branch(reader, &reader->conditionals.items[open - 1]);
        reader->conditionals.count -= tokens_is(&token, "endif");
    }
    while (!tokens_ends_line(token)) token = tokens_next(&reader->lexer);
}

static bool is_double_mark(const char *at) {
    if (at[1] == '=') return strchr("+-*/%&|^<>=!~", *at);
    if (at[1] == '>') return *at == '-' || *at == '=';
    return at[1] == *at && strchr("+-:&|.", *at);
}

CodeTokens tokens_read(Arena *arena, TokenRules rules, const char *text, size_t length) {
    CodeReader reader = {arena, .lexer = tokens_start(rules, text, length)};
    CodeToken token = {text, .kind = CODE_END};
    LIST_PUSH(arena, &reader.tokens, token);
    while ((token = tokens_next(&reader.lexer)).kind != CODE_END) {
        if (is_double_mark(token.start)) token.length++, reader.lexer.at++;
        if (token.kind == '#' && !rules.past_comment)
            read_directive(&reader);
        else if (token.kind != CODE_LINE_END)
            LIST_PUSH(arena, &reader.tokens, token);
    }
    LIST_PUSH(arena, &reader.tokens, token);
    return (CodeTokens){reader.tokens.items + 1, reader.tokens.items + reader.tokens.count - 1};
}

bool tokens_ends_line(CodeToken token) {
    return token.kind == CODE_LINE_END || token.kind == CODE_END;
}

bool tokens_is(const CodeToken *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

bool tokens_is_among(const CodeToken *token, const char *words) {
    if (token->kind == CODE_END) return false;
    const char *end = words + strlen(words);
    for (const char *at = words + 1;
         at < end && (at = memmem(at, (size_t)(end - at), token->start, token->length)); at++)
        if (at[-1] == ' ' && at[token->length] == ' ') return true;
    return false;
}

const CodeToken *tokens_closer(const CodeToken *open) {
    int closer = open->kind == '(' ? ')' : open->kind + 2;
    const CodeToken *token = open;
    for (int depth = 0; token->kind != CODE_END; token++) {
        if (token->length == 1) depth += (token->kind == open->kind) - (token->kind == closer);
        if (depth == 0) break;
    }
    return token;
}

const CodeToken *tokens_group_end(const CodeToken *token) {
    if (token->kind == '(' || token->kind == '[' || token->kind == '{') {
        const CodeToken *closer = tokens_closer(token);
        return closer - (closer->kind == CODE_END);
    }
    if (!tokens_is(token, "<") || token[-1].kind != CODE_WORD) return token;
    int depth = 0;
    for (const CodeToken *at = token; at < token + LONGEST_TEMPLATE && !strchr(";{", at->kind);
         at++)
        if (!(depth += (at->kind == '<') - (at->kind == '>'))) return at;
    return token;
}

const CodeToken *tokens_from(CodeTokens tokens, const char *place) {
    while (tokens.first < tokens.end) {
        const CodeToken *middle = tokens.first + (tokens.end - tokens.first) / 2;
        if (middle->start < place)
            tokens.first = middle + 1;
        else
            tokens.end = middle;
    }
    return tokens.first;
}

char *tokens_text(Arena *arena, const CodeToken *first, const CodeToken *end) {
    size_t size = 1;
    for (const CodeToken *token = first; token < end; token++) size += token->length + 1;
    char *text = arena_alloc(arena, size, 1), *at = text;
    for (const CodeToken *token = first; token < end; token++) {
        bool gap = token > first && token[-1].start + token[-1].length < token->start;
        if (gap && token[-1].kind != '(' && token->kind != ')') *at++ = ' ';
        at = mempcpy(at, token->start, token->length);
    }
    return text;
}
