/* All that a scan learns of one file, as one run of bytes that can be stored. */
#pragma once

#include "weaver/scan/scan.h"
#include "weaver/survey/tokens.h"

bool summary_read_source(Arena *arena, const ScanFile *file, Source *source, CodeTokens *tokens,
                         Error *error);
/* Reads the file, and sets its `summary`, in `arena`, or else its `problem`. */
void summary_make(Arena *arena, ScanFile *file);
/* Adds the file's functions, which point into its summary. */
void summary_unpack(Arena *arena, const ScanFile *file, ScanFunctions *out);

/* The cache keeps summaries between scans, in one file for each choice of paths, under the user's
 * cache folder. One that is damaged, or from another build of gamespect, is ignored. */

/* Sets each file's stamp, and the summary of each that has not changed. */
void summary_load_cache(Scan *scan);
bool summary_save_cache(const Scan *scan, Error *error);
