/* Cuts C, and the languages that look enough like it, into tokens. No preprocessor runs and no
 * other file is read, so this needs no flags. */
#pragma once

#include "weaver/targets/target.h"

/* Any other token is a mark, and its kind is its first character. */
enum { CODE_END = 0, CODE_WORD = 'a', CODE_LITERAL = '0', CODE_LINE_END = '\n' };

typedef struct {
    const char *start;
    unsigned length, line;
    char kind;
} CodeToken;

typedef struct {
    TokenRules rules;
    const char *at, *end;
    const char *counted; /* Up to where `line` has been counted. */
    unsigned line;
} CodeLexer;

TokenRules tokens_rules_of_c(bool is_cpp);
/* A NUL follows the text. */
CodeLexer tokens_start(TokenRules rules, const char *text, size_t length);
/* Passes spaces and comments, but not the end of a line. */
void tokens_skip_blanks(CodeLexer *lexer);
/* Each mark is one character, and directives are tokens like any others. */
CodeToken tokens_next(CodeLexer *lexer);

/* There is a CODE_END before `first` and at `end`, so a token's neighbours can always be read. */
typedef struct {
    const CodeToken *first, *end;
} CodeTokens;

/* The code alone, with marks such as += whole. Of an #if it keeps the first branch that is not
 * under `#if 0`, and each later one whose braces pair up after a first whose braces did. */
CodeTokens tokens_read(Arena *arena, TokenRules rules, const char *text, size_t length);

bool tokens_ends_line(CodeToken token);
bool tokens_is(const CodeToken *token, const char *text);
/* `words` has a space before and after each. */
bool tokens_is_among(const CodeToken *token, const char *words);
/* The token that closes the bracket at `open`, or else the last CODE_END. */
const CodeToken *tokens_closer(const CodeToken *open);
/* The last token of the brackets or template arguments that start here, or else the token itself.
 */
const CodeToken *tokens_group_end(const CodeToken *token);
/* The first token that starts at `place` or after, or else their end. */
const CodeToken *tokens_from(CodeTokens tokens, const char *place);
/* The source of a run of tokens, with one space for each gap. */
char *tokens_text(Arena *arena, const CodeToken *first, const CodeToken *end);
