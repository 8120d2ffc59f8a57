#include "agent/core/intern.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "schemas/value.h"

typedef struct {
    const void *bytes; /* In the tree, these follow the struct. */
    size_t length;
} Interned;

static void *kept;

static int compare_kept(const void *a, const void *b) {
    const Interned *first = a, *second = b;
    if (first->length != second->length) return first->length < second->length ? -1 : 1;
    return memcmp(first->bytes, second->bytes, first->length);
}

const void *intern(const void *bytes, size_t length) {
    Interned **found = tfind(&(Interned){bytes, length}, &kept, compare_kept);
    if (found) return (*found)->bytes;
    Interned *copy = malloc(sizeof *copy + length);
    if (!copy) return NULL;
    *copy = (Interned){memcpy(copy + 1, bytes, length), length};
    if (tsearch(copy, &kept, compare_kept)) return copy->bytes;
    free(copy);
    return NULL;
}

const char *intern_text(const char *string) {
    char fitted[VALUE_MAX_STRING + 1];
    return intern(fitted, strlen(text_fit(fitted, string)) + 1);
}

size_t text_fit_length(const char *string) {
    size_t length = string ? strnlen(string, VALUE_MAX_STRING + 1) : 0;
    if (length <= VALUE_MAX_STRING) return length;
    length = VALUE_MAX_STRING;
    while (length > VALUE_MAX_STRING - 3 && (string[length] & 0xc0) == 0x80) length--;
    return length;
}

char *text_fit(char *out, const char *string) {
    size_t length = text_fit_length(string);
    if (length) memcpy(out, string, length);
    out[length] = '\0';
    for (size_t at = 0; (at += utf8_valid_length(out + at, length - at)) < length;) out[at] = '?';
    return out;
}
