/* Response files: "@FILE" on a compiler's command line stands for the words in FILE. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

/* Adds `word` to `out`, or the words that it stands for. Files are looked for from `folder`. One
 * that cannot be read stays a word, as it does for the compiler. Returns whether one was a pipe,
 * which cannot be read again. */
bool response_expand(Arena *arena, const char *folder, const char *word, Strings *out);
/* Adds a word to the text of a response file. */
void response_add(Text *out, const char *word);
