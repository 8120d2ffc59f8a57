/* A field of a row, as text. */
#pragma once

#include "server/store/views/scan.h"

void field_print_json(Text *out, Field field);
void field_print_csv(Text *out, Field field);
/* One of a hit's values as SQL has it, with no NaN, no bools and no unsigned numbers. */
Field field_of_value(ValueType type, Value value);
/* Adds a hit's values as an object. */
void field_print_values(Text *out, const Site *site, uint64_t absent, const Value *values);
/* Adds a row of store_scan as an object. */
void field_print_row(Text *out, ScanKind kind, const Field *row);
/* Parses a field that holds JSON. The caller owns the result. */
cJSON *field_parse(Field field, Error *error);
