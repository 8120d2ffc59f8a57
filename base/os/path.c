#include "base/os/path.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/os.h"
#include "base/os/port.h"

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
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path[0] ? path : ".", NULL);
    const char *real = result == 0 ? arena_strdup(arena, request.ptr) : NULL;
    uv_fs_req_cleanup(&request);
    return port_check(result) ? real : NULL;
}

const char *path_located(Arena *arena, const char *path) {
    const char *folder = path_real(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_base(path)) : NULL;
}

bool path_exists(const char *path) { return fs_status(path).kind != FS_MISSING; }

bool path_is_file(const char *path) { return fs_status(path).kind == FS_FILE; }

bool path_is_folder(const char *path) { return fs_status(path).kind == FS_FOLDER; }

Strings path_search(Arena *arena, const char *program) {
    const char *search = getenv("PATH");
    Strings places = {0};
    for (char *rest = arena_strdup(arena, search && !strchr(program, '/') ? search : ""); rest;)
        LIST_PUSH(arena, &places, path_join(arena, strsep(&rest, ":"), program));
    return places;
}

const char *path_temporary(void) { return os_variable("TMPDIR", "/tmp"); }

static const char *in_home(Arena *arena, const char *variable, const char *usual,
                           const char *name) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (!folder || *folder != '/') folder = home && *home ? path_join(arena, home, usual) : NULL;
    return folder ? arena_printf(arena, "%s/gamespect/%s", folder, name) : NULL;
}

const char *path_in_cache(Arena *arena, const char *name) {
    return in_home(arena, "XDG_CACHE_HOME", ".cache", name);
}

const char *path_in_state(Arena *arena, const char *name) {
    return in_home(arena, "XDG_STATE_HOME", ".local/state", name);
}

const Text *path_read(Arena *arena, const char *path, Error *error) {
    Text *text = arena_text(arena);
    return file_read(path, MAX_FILE_BYTES, text, error) ? text : NULL;
}
