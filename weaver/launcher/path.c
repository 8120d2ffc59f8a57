#include "weaver/launcher/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

enum { MAX_FILE_BYTES = 1 << 30 };

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0]) return name;
    bool has_slash = folder[strlen(folder) - 1] == '/';
    return arena_printf(arena, "%s%s%s", folder, has_slash ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = path_base(path) - path;
    return arena_copy(arena, path, length > 1 ? length - 1 : length);
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    return arena_printf(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

const char *path_parent(Arena *arena, const char *path) {
    return strcmp(path, "/") == 0 ? NULL : path_folder(arena, path);
}

const char *path_below(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0) return NULL;
    if (path[length] == '/') return path + length + 1;
    return path[length] ? NULL : path + length;
}

const char *path_common(Arena *arena, const char *a, const char *b) {
    while (!path_below(a, b)) a = path_folder(arena, a);
    return a;
}

const char *path_real(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path[0] ? path : ".", real) ? arena_strdup(arena, real) : NULL;
}

const char *path_located(Arena *arena, const char *path) {
    const char *folder = path_real(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_base(path)) : NULL;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

Strings path_search(Arena *arena, const char *program) {
    const char *search = getenv("PATH");
    Strings places = {0};
    for (char *rest = arena_strdup(arena, search && !strchr(program, '/') ? search : ""); rest;)
        LIST_PUSH(arena, &places, path_join(arena, strsep(&rest, ":"), program));
    return places;
}

const char *path_in_cache(Arena *arena, const char *name) {
    const char *folder = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!folder || *folder != '/') folder = home ? path_join(arena, home, ".cache") : NULL;
    return folder ? arena_printf(arena, "%s/gamespect/%s", folder, name) : NULL;
}

const Text *path_read(Arena *arena, const char *path, Error *error) {
    Text *text = arena_text(arena);
    return file_read(path, MAX_FILE_BYTES, text, error) ? text : NULL;
}

bool strings_have(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0) return true;
    return false;
}

void strings_append(Arena *arena, Strings *strings, Strings more) {
    for (size_t i = 0; i < more.count; i++) LIST_PUSH(arena, strings, more.items[i]);
}

void strings_include(Arena *arena, Strings *strings, const char *string) {
    if (!strings_have(strings, string)) LIST_PUSH(arena, strings, string);
}

void shell_add_word(Text *out, const char *word) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=,./:@%";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    text_add(out, quote);
    for (; *word; word++) *word == '\'' ? text_add(out, "'\\''") : text_add_char(out, *word);
    text_add(out, quote);
}
