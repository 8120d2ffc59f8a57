#include "base/os/library.h"

#include <uv.h>

#include "base/os/path.h"
#include "base/os/port.h"

const char *install_path(Arena *arena, const char *relative, Error *error) {
    char program[4096];
    if (!port_check(uv_exepath(program, &(size_t){sizeof program}))) {
        error_from_errno(error, "cannot find where gamespect is installed");
        return NULL;
    }
    return path_join(arena, path_folder(arena, path_folder(arena, program)), relative);
}

static const void *load(const char *path, const char *symbol, Error *error) {
    uv_lib_t library;
    void *found;
    if (uv_dlopen(path, &library) == 0 && uv_dlsym(&library, symbol, &found) == 0) return found;
    error_set(error, ERROR_SYSTEM, "cannot load a part of gamespect: %s", uv_dlerror(&library));
    uv_dlclose(&library);
    return NULL;
}

const void *install_load(const char *module, const char *symbol, Error *error) {
    if (!module) return load(NULL, symbol, error);
    Arena arena = {0};
    const void *found = NULL;
    const char *relative = arena_printf(&arena, "lib/gamespect/%s.so", module);
    const char *path = install_path(&arena, relative, error);
    if (path && !path_exists(path))
        error_set(error, ERROR_SYSTEM, "this gamespect was built without its %s part, %s", module,
                  path);
    else if (path)
        found = load(path, symbol, error);
    arena_free(&arena);
    return found;
}
