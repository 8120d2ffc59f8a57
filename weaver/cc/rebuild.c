#include "weaver/cc/rebuild.h"

#include <string.h>

#include "base/os/path.h"
#include "weaver/origins/origins.h"

/* Returns false when a relative path is nowhere to be found. */
static bool find_above(const Weaver *weaver, const char **path) {
    if ((*path)[0] == '/' || path_exists(*path)) return true;
    const char *folder = weaver->folder;
    while ((folder = path_parent(weaver->arena, folder)) && !project_is_shared_folder(folder)) {
        const char *candidate = path_join(weaver->arena, folder, *path);
        if (!path_exists(candidate)) continue;
        *path = candidate;
        return true;
    }
    return false;
}

typedef struct {
    const Weaver *weaver;
    const char *source;
} Compile;

/* All of a build's compiles must find the same numbers, also those of a library that is a project
 * of its own. So the tree that is being built comes before the source's. */
static void resolve(const void *context, AspectSet *set, Diagnostics *diagnostics) {
    const Compile *compile = context;
    const Weaver *weaver = compile->weaver;
    Arena *arena = weaver->arena;
    Strings roots = {0};
    const char *built = weaver->hints.root;
    if (!built) built = project_marked_root(arena, weaver->folder);
    if (built) LIST_PUSH(arena, &roots, built);
    if (!compile->source) {
        if (built) origins_resolve(roots, set, &(Diagnostics){.arena = arena});
        return;
    }
    const char *path = path_located(arena, compile->source);
    const char *folder = path ? path_folder(arena, path) : weaver->folder;
    strings_include(arena, &roots,
                    project_find(arena, &weaver->hints, folder, weaver->folder).root);
    origins_resolve(roots, set, diagnostics);
}

bool rebuild_load(Weaver *weaver, const char *source) {
    bool found = true;
    for (size_t i = 0; i < weaver->aspect_paths.count; i++)
        found &= find_above(weaver, &weaver->aspect_paths.items[i]);
    for (size_t i = 0; i < weaver->spec_paths.count; i++)
        found &= find_above(weaver, &weaver->spec_paths.items[i]);
    if (weaver_load(weaver, (Resolver){resolve, &(Compile){weaver, source}})) return true;
    if (!found)
        diagnose_note(&weaver->diagnostics,
                      "the build runs the compiler in %s; give -a and -s absolute paths",
                      weaver->folder);
    return false;
}

/* A folder's time changes when a file is added to it, which is how a new aspect is noticed. One
 * that the build itself writes to would never be up to date. */
static bool is_written_by_build(const Weaver *weaver, const Invocation *invocation,
                                const char *folder) {
    Arena *arena = weaver->arena;
    const char *output = invocation_value(invocation, ROLE_OUTPUT);
    const char *outputs = output ? path_real(arena, path_folder(arena, output)) : NULL;
    return strcmp(folder, weaver->folder) == 0 || (outputs && strcmp(folder, outputs) == 0) ||
           path_is_file(path_join(arena, folder, "Makefile")) ||
           path_is_folder(path_join(arena, folder, "CMakeFiles"));
}

static bool holds_any(const char *folder, const Strings *files) {
    for (size_t i = 0; i < files->count; i++)
        if (path_below(folder, files->items[i])) return true;
    return false;
}

Strings rebuild_prerequisites(const Weaver *weaver, const Invocation *invocation) {
    Arena *arena = weaver->arena;
    const AspectSet *set = weaver->aspects;
    Strings paths = {0};
    for (size_t i = 0; i < set->sources.count; i++) {
        const char *path = path_located(arena, set->sources.items[i]->path);
        if (path) strings_include(arena, &paths, path);
    }
    for (size_t i = 0; i < set->folders.count; i++) {
        const char *folder = path_real(arena, set->folders.items[i]);
        if (folder && holds_any(folder, &paths) && !is_written_by_build(weaver, invocation, folder))
            strings_include(arena, &paths, folder);
    }
    return paths;
}
