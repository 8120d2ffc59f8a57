/* Fields of CSV that a spreadsheet shows and never runs. */
#pragma once

#include "base/json.h"

/* Quotes the text when it needs that, and puts an apostrophe before what could be a formula. */
void csv_add_text(Text *out, const char *text);
/* Null or NULL is an empty field, and an array or an object is its JSON. */
void csv_add_json(Text *out, const cJSON *json);
