#include "weaver/language/model/words.h"

#include <ctype.h>
#include <string.h>

bool words_have(const char *const *list, const char *word) {
    while (*list && strcmp(*list, word) != 0) list++;
    return *list;
}

bool words_start(const char *const *list, const char *text) {
    while (*list && strncmp(text, *list, strlen(*list)) != 0) list++;
    return *list;
}

bool words_occur(const char *const *list, const char *text) {
    while (*list && !strstr(text, *list)) list++;
    return *list;
}

static bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_'; }

bool words_mention(const char *bytes, size_t length, const char *word) {
    const char *end = bytes + length;
    size_t size = strlen(word);
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), word, size)); at++)
        if ((at == bytes || !is_word_byte(at[-1])) && (at + size == end || !is_word_byte(at[size])))
            return true;
    return false;
}

const char *words_last_part(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}
