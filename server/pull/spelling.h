/* How a value is written, in the manner of the text that it replaces. */
#pragma once

#include "weaver/language/model/aspects.h"

/* For an aspect file. `old` is a literal of the same parameter, or "". */
const char *spell_literal(Arena *arena, const Param *param, Value value, const char *old);
/* For a CSV file. `old` is the cell as it stands, with its quotes. */
const char *spell_cell(Arena *arena, const Param *param, Value value, const char *old,
                       const TableCells *table, Error *error);
