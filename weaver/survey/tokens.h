/* Cuts a source into tokens, with no preprocessor and no other file: a scan needs no flags, and
 * what it learns of a file depends on that file alone. */
#pragma once

#include "weaver/language/model/host.h"

/* A mark's kind is its first character. */
enum { SCAN_END = 0, SCAN_WORD = 'a', SCAN_LITERAL = '0' };

typedef struct {
    const char *start;
    unsigned length, line;
    char kind;
} ScanToken;

/* There is a SCAN_END before `first` and at `end`, so a token's neighbours can always be read. */
typedef struct {
    const ScanToken *first, *end;
} ScanTokens;

/* A NUL follows the text. Of an #if it keeps the first branch that is not under `#if 0`, and each
 * later one whose braces pair up after a first whose braces did. */
ScanTokens tokens_read(Arena *arena, Language language, const char *text, size_t length);

bool tokens_is(const ScanToken *token, const char *text);
/* `words` has a space before and after each. */
bool tokens_is_among(const ScanToken *token, const char *words);
/* The token that closes the bracket at `open`, or else the last SCAN_END. */
const ScanToken *tokens_closer(const ScanToken *open);
/* The source of a run of tokens, with one space for each gap. */
char *tokens_text(Arena *arena, const ScanToken *first, const ScanToken *end);
