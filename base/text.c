#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_reserve(Text *text, size_t length) {
    if (text->failed) return NULL;
    if (length < text->capacity - text->length) return text->data + text->length;

    size_t capacity = text->length + length + 1;
    if (capacity < 2 * text->capacity) capacity = 2 * text->capacity;
    if (capacity < 64) capacity = 64;
    char *data = length < SIZE_MAX / 4 ? realloc(text->data, capacity) : NULL;
    if (!data) {
        text->failed = true;
        return NULL;
    }
    text->data = data;
    text->capacity = capacity;
    data[text->length] = '\0';
    return data + text->length;
}

void text_commit(Text *text, size_t length) {
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    char *room = text_reserve(text, length);
    if (!room) return;
    if (length) memcpy(room, bytes, length);
    text_commit(text, length);
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_char(Text *text, char c) { text_add_bytes(text, &c, 1); }

void text_vprintf(Text *text, const char *format, va_list arguments) {
    if (!text_reserve(text, 0)) return;
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->data + text->length, room, format, arguments);
    if (length < 0)
        text->failed = true;
    else if ((size_t)length >= room && text_reserve(text, (size_t)length))
        vsnprintf(text->data + text->length, (size_t)length + 1, format, again);
    va_end(again);
    text_commit(text, text->failed ? 0 : (size_t)length);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) { return text->data ? text->data : ""; }

void text_clear(Text *text) {
    text->length = 0;
    text->failed = false;
    if (text->data) text->data[0] = '\0';
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

/* The length of the character at `at`, or 0. The C library's decoders depend on the locale, which
 * belongs to the game. */
static size_t utf8_character_length(const unsigned char *at, size_t left) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (at[0] < 0x80) return 1;
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc0 || at[0] > 0xf4 || length > left) return 0;
    uint32_t code = at[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

size_t utf8_valid_length(const char *bytes, size_t length) {
    size_t valid = 0;
    for (size_t step = 1; valid < length && step; valid += step)
        step = utf8_character_length((const unsigned char *)bytes + valid, length - valid);
    return valid;
}

void text_add_utf8(Text *text, const char *bytes, size_t length) {
    for (;;) {
        size_t valid = utf8_valid_length(bytes, length);
        text_add_bytes(text, bytes, valid);
        if (valid == length) return;
        text_add(text, "\xef\xbf\xbd");
        bytes += valid + 1;
        length -= valid + 1;
    }
}

static int fold(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool text_equal_folded(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) a++, b++;
    return fold(*a) == fold(*b);
}
