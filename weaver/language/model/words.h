/* Questions about names and the lists that tables keep of them. Each list ends with NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool words_have(const char *const *list, const char *word);
/* Whether the text starts with one of the list, or holds one anywhere. */
bool words_start(const char *const *list, const char *text);
bool words_occur(const char *const *list, const char *text);
/* Whether `word` stands in the bytes, and not only as a part of a longer name. */
bool words_mention(const char *bytes, size_t length, const char *word);
/* "hit" of "Ship::hit". */
const char *words_last_part(const char *name);
