/* Lists the numbers of one C or C++ file, from its tokens. */
#pragma once

#include "weaver/language/model/numbers.h"

/* On any thread. What it cannot make out, it leaves out. */
void survey_numbers(Arena *arena, const Source *source, bool is_cpp, FileNumbers *out);
