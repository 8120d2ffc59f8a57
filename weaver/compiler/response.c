#include "weaver/compiler/response.h"

#include <ctype.h>
#include <string.h>

#include "base/os/path.h"

/* Ends files that name each other. The compiler then says what is wrong. */
enum { MAX_FILES = 256 };

/* Quotes group, and a backslash takes the next character as it is, inside quotes too. */
static const char *read_word(const char *at, Text *word) {
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            text_add_char(word, *++at);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_add_char(word, *at);
    }
    return at;
}

static bool expand(Arena *arena, const char *folder, const char *word, int *files, Strings *out) {
    const Text *file = NULL;
    const char *path = word[0] == '@' ? path_join(arena, folder, word + 1) : NULL;
    if (path && ++*files <= MAX_FILES) file = path_read(arena, path, NULL);
    if (!file) {
        LIST_PUSH(arena, out, word);
        return false;
    }
    bool drained = !path_is_file(path);
    Text *next = arena_text(arena);
    for (const char *at = text_string(file); *(at += strspn(at, " \t\n\v\f\r"));) {
        text_clear(next);
        at = read_word(at, next);
        drained |= expand(arena, folder, arena_strdup(arena, text_string(next)), files, out);
    }
    return drained;
}

bool response_expand(Arena *arena, const char *folder, const char *word, Strings *out) {
    int files = 0;
    return expand(arena, folder, word, &files, out);
}

void response_add(Text *out, const char *word) {
    text_add_char(out, '"');
    for (; *word; word++) {
        if (*word == '"' || *word == '\\') text_add_char(out, '\\');
        text_add_char(out, *word);
    }
    text_add(out, "\"\n");
}
