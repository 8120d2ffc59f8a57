/* Lists the numbers of one Lua file, as a Target's `numbers`. */
#pragma once

#include "weaver/language/model/diagnostics.h"
#include "weaver/language/model/numbers.h"

bool lua_numbers(const Source *source, Diagnostics *diagnostics, FileNumbers *out);
