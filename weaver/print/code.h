/* Writes code: first what any language needs, and then C and the languages that look like it.
 * Whatever comes from a user's file goes through c_quote or c_comment. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

/* Moves a text into the arena. Like the arena, it gives up when memory has run out. */
const char *code_keep(Arena *arena, Text *text);
/* The shortest digits for a double, with a point or an exponent. */
const char *code_float(Arena *arena, double value);
/* "list, item", or the item alone after an empty list. */
const char *code_list(Arena *arena, const char *list, const char *item);

/* Start with an arena, and the rest zeroed. */
typedef struct {
    Arena *arena;
    Strings pieces;
    int depth;
} CCode;

/* Adds bytes that hold no NUL, as they are. */
void c_code_add(CCode *code, const char *text);
/* Adds an indented line. A brace that starts or ends the format changes the depth. */
void c_code_line(CCode *code, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says where the next line comes from. */
void c_code_origin(CCode *code, unsigned line, const char *file);
const char *c_code_finish(const CCode *code);

/* A string literal of plain ASCII, with no trigraph. */
const char *c_quote(Arena *arena, const char *text);
/* The same cut into short literals, with `between` between them. */
const char *c_quote_long(Arena *arena, const char *text, const char *between);
/* Text that cannot end or continue a comment. */
const char *c_comment(Arena *arena, const char *text);
/* A double that means the same under any flags. */
const char *c_float(Arena *arena, double value);
/* Finished code without its #line lines, as a manifest shows it. */
const char *c_without_directives(Arena *arena, const char *text);
