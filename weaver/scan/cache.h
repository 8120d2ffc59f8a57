/* Keeps each file's summary between scans, in one file for each choice of paths, under the user's
 * cache folder. A cache that is damaged, or from another build of gamespect, is ignored. */
#pragma once

#include "weaver/scan/scan.h"

/* Sets each file's stamp, and the summary of each that has not changed. */
void cache_load(Scan *scan);
bool cache_save(const Scan *scan, Error *error);
