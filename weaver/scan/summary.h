/* All that a scan learns of one file, as one run of bytes that can be stored. */
#pragma once

#include "weaver/scan/scan.h"

/* Reads the file, and sets its `summary`, in `arena`, or else its `problem`. */
void summary_make(Arena *arena, ScanFile *file);
/* Adds the file's functions, which point into its summary. */
void summary_unpack(Arena *arena, const ScanFile *file, ScanFunctions *out);
