/* Resolves `from` parameters against a game's files.
 *
 *     cache, or else:  catalog -> code or data, which give hits -> shape, which makes origins */
#pragma once

#include "weaver/language/model/aspects.h"

/* `roots` are real folders that may be the top of the game, likeliest first. It takes the first in
 * which every parameter resolves. If none does, it reports on the one that came nearest. */
void origins_resolve(Strings roots, AspectSet *set, Diagnostics *diagnostics);
