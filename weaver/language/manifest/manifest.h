/* Writes the JSON by which woven code describes itself: see docs/manifest.md. */
#pragma once

#include "weaver/language/lower/lowered.h"

typedef struct {
    const Lowered *lowered;
    const char *code;  /* The woven code, for people to read, or NULL. */
    const cJSON *join; /* Under --hot, one site of each function carries this: see joinpoint.h. */
} ManifestSite;

/* [{path, kind, text}], which the caller owns. */
cJSON *manifest_files(const AspectSet *set);

/* Each gives one line of valid UTF-8. */
const char *manifest_aspects(Arena *arena, const AspectSet *set);
/* `file` is the unit's, relative to the project. A site's number is its place in `sites`. */
const char *manifest_fragment(Arena *arena, const AspectSet *set, Language language,
                              const char *file, const ManifestSite *sites, size_t count);
