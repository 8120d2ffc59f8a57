/* One C# source, parsed with every branch of its #if directives, since the symbols that the game
 * will be compiled with are not known. */
#pragma once

#include "weaver/targets/script/tree.h"

typedef struct {
    enum { DIRECTIVE_IF, DIRECTIVE_ELSE, DIRECTIVE_END } kind; /* #elif counts as #else. */
    uint32_t start, end; /* Its line, without the line's end. */
    uint32_t line;
} CsDirective;

typedef struct {
    const Source *source;
    const char *path;
    TSNode root;
    LIST(CsDirective) directives;
    /* The branches that had to be left out for the rest to parse. */
    LIST(Span) unread;
    TreeNodes usings; /* Set by cs_program_add. */
} CsFile;

/* When the source does not parse, says where and returns NULL. */
CsFile *cs_file_parse(const Source *source, const char *path, Diagnostics *diagnostics);

/* Whether these bytes hold a part of an #if without holding all of it. */
bool cs_file_splits_directive(const CsFile *file, uint32_t start, uint32_t end);

const char *cs_text(Arena *arena, const CsFile *file, TSNode node);
/* The same with no comments and on one line, for a type or a clause that is to be printed again. */
const char *cs_words(Arena *arena, const CsFile *file, TSNode node);
/* An identifier without the @ that lets it be a keyword. */
const char *cs_name(Arena *arena, const CsFile *file, TSNode node);
bool cs_has_modifier(const CsFile *file, TSNode node, const char *word);
