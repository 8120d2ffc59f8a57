/* Lists the numbers of one C# file, and says what in its tree gives things their values. */
#pragma once

#include "weaver/language/model/numbers.h"
#include "weaver/targets/csharp/program.h"

/* As a Target's `numbers`. */
bool cs_numbers(const Source *source, Diagnostics *diagnostics, FileNumbers *out);

/* What follows the `=` of a declarator, a property or an enum's member, or null. */
TSNode cs_initialiser(Arena *arena, TSNode declaration);
/* HOLDER_FUNCTION for any member that is not data. */
HolderKind cs_member_kind(const CsMember *member);
