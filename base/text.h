/* The one string builder. It holds any bytes, and keeps a NUL after them.
 *
 * When memory runs out it sets `failed` and ignores what follows, so a writer checks once, at the
 * end. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/error.h"

/* A zeroed Text is empty and ready. */
typedef struct {
    char *data; /* NULL until something is added; text_string never is. */
    size_t length, capacity;
    bool failed;
} Text;

void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Adds bytes from outside, with U+FFFD for each one that is not part of valid UTF-8. */
void text_add_utf8(Text *text, const char *bytes, size_t length);

/* Returns room for `length` more bytes, or NULL. text_commit says how many were written. */
char *text_reserve(Text *text, size_t length);
void text_commit(Text *text, size_t length);

const char *text_string(const Text *text);
/* Empties the text and forgets a failure, keeping its memory. */
void text_clear(Text *text);
void text_free(Text *text);

/* How many bytes at the start are whole, valid UTF-8. */
size_t utf8_valid_length(const char *bytes, size_t length);
/* Ignores the case of ASCII letters. strcasecmp would follow the game's locale. */
bool text_equal_folded(const char *a, const char *b);
