/* Keeps what a set's `from` parameters resolved to, since every compile of a build asks the same.
 * An answer holds for as long as no source below the root, and no data file that it read, changes.
 */
#pragma once

#include "weaver/origins/catalog.h"

/* Of all that the aspects ask. Take it before they are resolved. */
uint64_t cache_key(Arena *arena, const char *root, const AspectSet *set);
/* Resolves the set, if the cache has a fresh answer. */
bool cache_recall(Arena *arena, uint64_t key, AspectSet *set);
/* A cache that cannot be written only costs time. */
void cache_keep(Catalog *catalog, uint64_t key, AspectSet *set);
