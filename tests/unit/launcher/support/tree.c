#include "tests/unit/launcher/support/tree.h"

#include <string.h>

#include "base/os/file.h"

void tree_write(const char *path, const char *text) {
    const char *folder = path_folder(&unit_arena, path);
    ck_assert(!folder[0] || folder_make(folder, NULL));
    ck_assert(file_write(path, text, strlen(text), NULL));
}

const char *tree_real(const char *path) { return path_real(&unit_arena, path); }

Invocation tree_command(const char *line) {
    Strings words = {0};
    for (char *rest = arena_strdup(&unit_arena, line); rest;)
        LIST_PUSH(&unit_arena, &words, strsep(&rest, " "));
    return invocation_read(&unit_arena, tree_real("."), words);
}

const char *tree_joined(Strings strings) {
    Text *out = arena_text(&unit_arena);
    for (size_t i = 0; i < strings.count; i++)
        text_printf(out, "%s%s", i ? "|" : "", strings.items[i]);
    return text_string(out);
}
