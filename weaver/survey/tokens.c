#include "weaver/survey/tokens.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    size_t first;  /* The first token of the current branch. */
    bool dead;     /* The current branch is under `#if 0`. */
    bool lopsided; /* An earlier branch left a brace unpaired, so a later one would repeat it. */
} Conditional;

typedef struct {
    Arena *arena;
    Language language;
    const char *at, *end;
    unsigned line;
    LIST(ScanToken) tokens;
    LIST(Conditional) conditionals;
} Lexer;

static bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_' || c & 0x80; }

static const char *past(const Lexer *lexer, const char *from, const char *closer, size_t length) {
    const char *found = memmem(from, (size_t)(lexer->end - from), closer, length);
    return found ? found + length : lexer->end;
}

/* Stops at `stop` or the line's end, so that an apostrophe under #if 0 does no harm. */
static const char *until(const Lexer *lexer, const char *at, char stop) {
    for (; at < lexer->end && *at != stop && *at != '\n'; at++)
        if (*at == '\\' && at + 1 < lexer->end) at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    return at;
}

/* The end of Lua's [==[ ... ]==], or NULL when none starts here. */
static const char *past_long_bracket(const Lexer *lexer, const char *at) {
    if (*at != '[') return NULL;
    size_t level = strspn(at + 1, "=");
    if (at[level + 1] != '[') return NULL;
    char *closer = arena_copy(lexer->arena, at, level + 2);
    closer[0] = closer[level + 1] = ']';
    return past(lexer, at + level + 2, closer, level + 2);
}

static const char *past_comment(const Lexer *lexer, const char *at) {
    if (lexer->language == LANGUAGE_LUA) {
        if (at[0] != '-' || at[1] != '-') return NULL;
        const char *end = past_long_bracket(lexer, at + 2);
        return end ? end : past(lexer, at, "\n", 1);
    }
    if (at[0] != '/') return NULL;
    return at[1] == '*' ? past(lexer, at + 2, "*/", 2) : at[1] == '/' ? until(lexer, at, 0) : NULL;
}

/* C++'s R"mark( ... )mark". */
static const char *past_raw_string(const Lexer *lexer, const char *quote) {
    int length = (int)strcspn(quote + 1, "(\n");
    const char *closer = arena_printf(lexer->arena, ")%.*s\"", length, quote + 1);
    return past(lexer, quote, closer, strlen(closer));
}

static const char *past_literal(const Lexer *lexer, const char *at) {
    if (isdigit((unsigned char)*at)) {
        while (is_word_part(*at) || *at == '.' || (*at == '\'' && is_word_part(at[1]))) at++;
        return at;
    }
    if (lexer->language == LANGUAGE_LUA && *at == '[') return past_long_bracket(lexer, at);
    if (lexer->language == LANGUAGE_CPP && at[0] == 'R' && at[1] == '"')
        return past_raw_string(lexer, at + 1);
    if (lexer->language == LANGUAGE_CSHARP && at[0] == '@' && at[1] == '"')
        return past(lexer, at + 2, "\"", 1);
    if (*at != '"' && *at != '\'') return NULL;
    const char *end = until(lexer, at + 1, *at);
    return end + (*end == *at);
}

static void end_branch(Lexer *lexer, Conditional *conditional) {
    if (conditional->dead || conditional->lopsided) lexer->tokens.count = conditional->first;
    int depth = 0;
    for (size_t i = conditional->first; i < lexer->tokens.count; i++)
        depth += (lexer->tokens.items[i].kind == '{') - (lexer->tokens.items[i].kind == '}');
    *conditional = (Conditional){lexer->tokens.count, .lopsided = conditional->lopsided || depth};
}

static const char *past_directive(Lexer *lexer, const char *at) {
    at += 1 + strspn(at + 1, " \t");
    size_t open = lexer->conditionals.count;
    if (strncmp(at, "if", 2) == 0) {
        const char *test = at + 2 + strspn(at + 2, " \t");
        LIST_PUSH(lexer->arena, &lexer->conditionals,
                  (Conditional){lexer->tokens.count, .dead = *test == '0'});
    } else if (open && (strncmp(at, "el", 2) == 0 || strncmp(at, "endif", 5) == 0)) {
        end_branch(lexer, &lexer->conditionals.items[open - 1]);
        lexer->conditionals.count -= at[1] == 'n';
    }
    /* A comment may carry the directive over several lines. */
    while (*(at = until(lexer, at, '/')) == '/') {
        const char *end = past_comment(lexer, at);
        at = end ? end : at + 1;
    }
    return at;
}

static size_t mark_length(const char *at) {
    if (at[1] == '=') return strchr("+-*/%&|^<>=!~", *at) ? 2 : 1;
    if (at[1] == '>') return *at == '-' || *at == '=' ? 2 : 1;
    return at[1] == *at && strchr("+-:&|.", *at) ? 2 : 1;
}

/* Returns the end of whatever starts at `at`. */
static const char *read_one(Lexer *lexer, const char *at) {
    if ((unsigned char)*at <= ' ') return at + 1;
    if (*at == '#' && lexer->language != LANGUAGE_LUA) return past_directive(lexer, at);
    const char *end = past_comment(lexer, at);
    if (end) return end;
    char kind = *at;
    if ((end = past_literal(lexer, at))) {
        kind = SCAN_LITERAL;
    } else if (is_word_part(*at)) {
        kind = SCAN_WORD;
        for (end = at; is_word_part(*end);) end++;
    } else {
        end = at + mark_length(at);
    }
    LIST_PUSH(lexer->arena, &lexer->tokens,
              (ScanToken){at, (unsigned)(end - at), lexer->line, kind});
    return end;
}

ScanTokens tokens_read(Arena *arena, Language language, const char *text, size_t length) {
    Lexer lexer = {arena, language, text, text + length, .line = 1};
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) lexer.at += 3;
    LIST_PUSH(arena, &lexer.tokens, (ScanToken){text, .kind = SCAN_END});
    while (lexer.at < lexer.end)
        for (const char *end = read_one(&lexer, lexer.at); lexer.at < end; lexer.at++)
            lexer.line += *lexer.at == '\n';
    LIST_PUSH(arena, &lexer.tokens, (ScanToken){lexer.end, 0, lexer.line, SCAN_END});
    return (ScanTokens){lexer.tokens.items + 1, lexer.tokens.items + lexer.tokens.count - 1};
}

bool tokens_is(const ScanToken *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

bool tokens_is_among(const ScanToken *token, const char *words) {
    if (token->kind == SCAN_END) return false;
    const char *end = words + strlen(words);
    for (const char *at = words + 1;
         at < end && (at = memmem(at, (size_t)(end - at), token->start, token->length)); at++)
        if (at[-1] == ' ' && at[token->length] == ' ') return true;
    return false;
}

const ScanToken *tokens_closer(const ScanToken *open) {
    int closer = open->kind == '(' ? ')' : open->kind + 2;
    const ScanToken *token = open;
    for (int depth = 0; token->kind != SCAN_END; token++) {
        if (token->length == 1) depth += (token->kind == open->kind) - (token->kind == closer);
        if (depth == 0) break;
    }
    return token;
}

char *tokens_text(Arena *arena, const ScanToken *first, const ScanToken *end) {
    size_t size = 1;
    for (const ScanToken *token = first; token < end; token++) size += token->length + 1;
    char *text = arena_alloc(arena, size, 1), *at = text;
    for (const ScanToken *token = first; token < end; token++) {
        bool gap = token > first && token[-1].start + token[-1].length < token->start;
        if (gap && token[-1].kind != '(' && token->kind != ')') *at++ = ' ';
        at = mempcpy(at, token->start, token->length);
    }
    return text;
}
