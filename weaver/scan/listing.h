/* What `scan` prints. */
#pragma once

#include "base/text.h"
#include "weaver/scan/offers.h"

void listing_table(ScanFunctions functions, Text *out);
void listing_json(ScanFunctions functions, bool with_calls, Text *out);
/* Each function, with its callers and callees below it. */
void listing_calls(ScanFunctions functions, Text *out);
/* The same for Graphviz, to `depth` calls away. */
void listing_dot(Arena *arena, ScanFunctions functions, int depth, Text *out);

/* For each, a line with its score and place, and then its `param` line. */
void listing_offers(Offers offers, Text *out);
void listing_offers_json(Arena *arena, Offers offers, Text *out);

/* Adds text from a source or a file's name, with '?' for each control byte. */
void listing_add_plain(Text *out, const char *text);
