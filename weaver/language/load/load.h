/* Makes an aspect set from files: it parses them, puts them in order, and checks them. */
#pragma once

#include "weaver/language/model/aspects.h"

/* Gives each `from` parameter of a set its type, axes and origins, or says why it cannot. */
typedef struct {
    void (*resolve)(const void *context, AspectSet *set, Diagnostics *diagnostics);
    const void *context;
} Resolver;

/* Takes them from the "params" of a manifest. weaver/origins/ takes them from the game's files. */
Resolver resolver_as_built(const cJSON *params);

/* Each path is a file, or a folder to search for *.gs or *.cspect. Returns NULL after an error.
 * Advice is checked as far as it can be while any unknown name may still be the game's. */
const AspectSet *aspects_load(Strings aspect_paths, Strings spec_paths, Diagnostics *diagnostics);
/* The same from memory, touching no file. A table is found among the sources by its path. */
const AspectSet *aspects_parse(const Source *sources, size_t count, Diagnostics *diagnostics);
/* Those two leave `from` parameters *unresolved*, with no type or value, so that such a set can be
 * sent or checked, but not woven. These resolve them. */
const AspectSet *aspects_load_from(Strings aspect_paths, Strings spec_paths, Resolver resolver,
                                   Diagnostics *diagnostics);
const AspectSet *aspects_parse_from(const Source *sources, size_t count, Resolver resolver,
                                    Diagnostics *diagnostics);
bool aspects_are_resolved(const AspectSet *set);
/* The same aspects with `baked` set, for which lower_match folds all that it lowers. */
const AspectSet *aspects_bake(Arena *arena, const AspectSet *set);
/* For when there is no game to look in: takes a name that is nearly one of ours for a slip. */
bool aspects_check_alone(const AspectSet *set, Diagnostics *diagnostics);
/* What is allowed and may not be meant. `check` says it, since `cc` would for every file. */
void aspects_warn_of_goals(const AspectSet *set, Diagnostics *diagnostics);
void aspects_warn_of_patterns(const AspectSet *set, Diagnostics *diagnostics);
/* Says what the shipping game loses. It is for once in a build, and not for every file. */
void aspects_warn_of_baking(const AspectSet *set, Diagnostics *diagnostics);
