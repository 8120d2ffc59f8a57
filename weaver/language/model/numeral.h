/* A *numeral* is a number as a source or a data file spells it: 100, -0x1F, 1'000u, 2.50f, 1e3. */
#pragma once

#include "schemas/value.h"
#include "weaver/language/model/languages.h"

/* The length of the numeral that starts at `text`, with no sign, or 0. A NUL ends the text. Here
 * and below, the language of a data file is 0. */
size_t numeral_length(const char *text, Language language);
/* Gives VALUE_INT or VALUE_FLOAT. False for what is no numeral, has a suffix of the game's own, or
 * does not fit. A minus sign may lead it. */
bool numeral_read(const char *spelling, Language language, ValueType *type, Value *value);
/* Adds another value, spelled in the manner of a numeral that numeral_read takes: with its base,
 * letter case, grouping and suffix, and with at least its decimals. */
void numeral_respell(Text *out, const char *spelling, Language language, ValueType type,
                     Value value);
