#include "base/install.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *install_path(Arena *arena, const char *relative, Error *error) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        error_from_errno(error, "cannot find where gamespect is installed");
        return NULL;
    }
    return arena_printf(arena, "%s/%s", dirname(dirname(program)), relative);
}

const void *install_load(const char *module, const char *symbol, Error *error) {
    Arena arena = {0};
    const void *found = NULL;
    const char *relative = arena_printf(&arena, "lib/gamespect/%s.so", module);
    const char *path = install_path(&arena, relative, error);
    if (path && access(path, F_OK) != 0) {
        error_set(error, ERROR_SYSTEM, "this gamespect was built without its %s part, %s", module,
                  path);
    } else if (path) {
        void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        found = library ? dlsym(library, symbol) : NULL;
        if (!found)
            error_set(error, ERROR_SYSTEM, "cannot load a part of gamespect: %s", dlerror());
    }
    arena_free(&arena);
    return found;
}
