/* The knobs of one compile, the text around them, and the code that reads them. */
#pragma once

#include "weaver/targets/c/print/splice.h"

typedef struct {
    const Variable *param;
    const Origin *origin;
    const CFile *file; /* NULL when this compile does not read it. */
    CXType type;       /* Of its literal, once that has been seen. */
    bool is_written;
} CKnob;

typedef LIST(CKnob *) CKnobList;

/* A token of a project file. Comments are left out. */
typedef struct {
    const char *text;
    unsigned offset, length;
} CToken;

/* From a token to the end of its file. Tokens of no length stand before the first and at `end`. */
typedef struct {
    const CToken *at, *end;
} CTokens;

typedef struct {
    const CFile *file;
    LIST(CToken) tokens;
} TokenizedFile;

typedef struct {
    Arena *arena;
    const CUnit *unit;
    Weave *weave;
    CSplices *splices;
    LIST(CKnob) all; /* By file, then by offset. */
    LIST(TokenizedFile) tokenized;
} CKnobs;

/* Leaves out what --bake need not weave, and reports an origin that is not where it was. */
CKnobs knobs_gather(CSplices *splices, Weave *weave);
/* The knob whose literal holds this byte, or NULL. */
CKnob *knobs_at(const CKnobs *knobs, CPlace place);
/* Whether `in` asks for a use in this file. */
bool knob_covers(const CKnob *knob, CPlace use);
void knobs_note_use(CKnobs *knobs, const CKnob *knob, CPlace use);
/* `what` follows "where it is", as in "an array's size". */
void knobs_refuse_use(CKnobs *knobs, const CKnob *knob, CPlace use, const char *what);
/* For a knob that no use could take. `why` follows "since". */
void knobs_refuse(CKnobs *knobs, const CKnob *knob, const char *why);

/* The name of the functions that give a knob's value in a type, which the prelude of `home` now
 * defines: see GS_CONVERSION. NULL for a type that is no plain number. */
const char *knobs_conversion(CKnobs *knobs, const CKnob *knob, CXType type, const CFile *home);
/* The arguments that say which value: "3, -1", with the parameter's name in a comment. */
const char *knob_arguments(Arena *arena, const CKnob *knob);
/* Whether it is one of the types that knobs_conversion takes. */
bool knobs_is_number(CXType type);

/* Where a token was typed, which for one from a macro is in its definition or its argument. The
 * file is NULL for one that # or ## made. */
/* Whether the first token of an expression, wherever it was made, starts with this text. */
bool knobs_token_starts(const CKnobs *knobs, CXCursor cursor, const char *text);
/* As knobs_spelled for a literal, and quicker. */
CPlace knobs_literal_place(const CKnobs *knobs, CXCursor literal);
/* The tokens from the first that starts at or after the place. */
CTokens knobs_tokens(CKnobs *knobs, CPlace place);
bool token_is(const CToken *token, const char *text);
/* 1 for a bracket that opens, -1 for one that closes, and otherwise 0. */
int token_nesting(const CToken *token);

/* The source of an initialiser, or of one item in it, before and after a knob that it holds. */
typedef struct {
    const char *before, *after;
} Formula;

/* `start` is the expression's. False when the knob is not in the text that starts there. */
bool knobs_formula(CKnobs *knobs, const CKnob *knob, CPlace start, Formula *out);
/* Whether a declaration is constexpr, or is in another way for the compiler to evaluate. */
bool knobs_is_constexpr(const CKnobs *knobs, CXCursor declaration);
