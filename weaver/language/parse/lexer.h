/* Cuts an aspect or spec file into tokens. No word is reserved here: the parser knows keywords by
 * where they stand. */
#pragma once

#include "schemas/value.h"
#include "weaver/language/model/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_MARK, /* Punctuation and operators. */
    TOKEN_INT,  /* Without its sign, so `value.u` may be 2 to the 63. */
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_BAD, /* `value.s` says what is wrong, for when the parser gets there. */
} TokenKind;

typedef struct {
    TokenKind kind;
    Span span;
    const char *text; /* A word or a mark. Otherwise "". */
    Value value;
    bool spaced; /* Something stands between it and the token before. */
    bool starts_line;
    const char *description; /* The `///` lines just above it, or NULL. */
} Token;

/* The last token is a TOKEN_END. */
const Token *lexer_run(Arena *arena, const Source *source);
