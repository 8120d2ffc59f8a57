/* What survey_numbers finds inside a value: its literals, the cells that they stand in, and the
 * comments beside them. */
#pragma once

#include "weaver/language/model/numbers.h"
#include "weaver/survey/tokens.h"

enum { LITERALS_MAX_NESTING = 100 };

typedef struct {
    Arena *arena;
    const char *text;
    Language language;
    FileNumbers *out;
    /* Where an #if or an #include stands. Past one, the text does not tell what a list holds. */
    LIST(const char *) doubts;
    unsigned commented_line; /* The last line that was searched for a comment, and what it had. */
    const char *comment;
} Lister;

/* Lists every #define, and fills in the doubts. */
void literals_add_macros(Lister *lister, size_t length);
/* Lists the literals among these tokens, none as a whole value. */
void literals_add(Lister *lister, const Holder *holder, CodeTokens tokens);
/* The same for all of a holder's value, which this also marks in the holder. */
void literals_add_value(Lister *lister, Holder *holder, CodeTokens value);
/* The same for a value that may be a list in braces, whose cells are then told apart. */
void literals_add_cells(Lister *lister, Holder *holder, CodeTokens value);

/* A holder that is declared from `first` on. Its name stands at `name`. */
Holder *literals_add_holder(Lister *lister, HolderKind kind, const char *qualified,
                            const CodeToken *first, const CodeToken *name);
/* The comma or semicolon that ends the value at `at`, or a closing bracket, or else `end`. */
const CodeToken *literals_value_end(const CodeToken *at, const CodeToken *end);
bool literals_in_doubt(const Lister *lister, const CodeToken *from, const CodeToken *to);
