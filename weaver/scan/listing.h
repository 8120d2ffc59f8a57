/* What `scan` prints. */
#pragma once

#include "base/text.h"
#include "weaver/scan/scan.h"

void listing_table(ScanFunctions functions, Text *out);
void listing_json(ScanFunctions functions, bool with_calls, Text *out);
/* Each function, with its callers and callees below it. */
void listing_calls(ScanFunctions functions, Text *out);
/* The same for Graphviz, to `depth` calls away. */
void listing_dot(Arena *arena, ScanFunctions functions, int depth, Text *out);

/* Adds text from a source or a file's name, with '?' for each control byte. */
void listing_add_plain(Text *out, const char *text);
