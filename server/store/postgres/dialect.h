/* Turns the store's SQL, which is written in SQLite's words, into PostgreSQL's. */
#pragma once

#include "base/text.h"

/* Returns how many arguments the text takes. */
int dialect_translate(const char *text, Text *out);
