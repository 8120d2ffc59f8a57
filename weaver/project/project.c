#include "weaver/project/project.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/fs.h"
#include "base/os/path.h"

/* Only a source tree has these. Build trees have makefiles too. */
static const char *const source_marks[] = {"CMakeLists.txt", "configure.ac", "configure", ".git",
                                           "meson.build",    "SConstruct",   ".hg",       NULL};
static const char *const makefiles[] = {"Makefile", "makefile", "GNUmakefile", NULL};

/* The file at the top of a build tree, and the line in it that names the source tree. */
static const struct {
    const char *file, *key, *ends;
} build_marks[] = {
    {"CMakeCache.txt", "\nCMAKE_HOME_DIRECTORY:INTERNAL=", "\r\n"},
    {"config.status", "\nsrcdir='", "'"},
};

static const char *const system_folders[] = {"/usr/include", "/usr/lib", "/usr/local/include",
                                             "/usr/local/lib"};

static bool holds_any(Arena *arena, const char *folder, const char *const *names) {
    while (*names && !path_exists(path_join(arena, folder, *names))) names++;
    return *names;
}

bool project_is_shared_folder(const char *folder) {
    const char *home = getenv("HOME");
    return strcmp(folder, "/") == 0 || (home && strcmp(folder, home) == 0) ||
           (fs_status(folder).permissions & FS_SHARED);
}

bool project_is_build_tree(Arena *arena, const char *folder) {
    for (size_t i = 0; i < COUNT_OF(build_marks); i++)
        if (path_is_file(path_join(arena, folder, build_marks[i].file)))
            return !holds_any(arena, folder, source_marks);
    return false;
}

bool project_is_source_folder(Arena *arena, const char *path) {
    return fs_link_status(path).kind == FS_FOLDER && strcmp(path_base(path), "CMakeFiles") != 0 &&
           !project_is_build_tree(arena, path) &&
           !path_is_file(path_join(arena, path, PROJECT_COPY_MARK));
}

static const char *sources_of_build_tree(Arena *arena, const char *folder) {
    for (size_t i = 0; i < COUNT_OF(build_marks); i++) {
        const Text *text = path_read(arena, path_join(arena, folder, build_marks[i].file), NULL);
        const char *line = text ? strstr(text_string(text), build_marks[i].key) : NULL;
        if (!line) continue;
        line += strlen(build_marks[i].key);
        const char *value = arena_copy(arena, line, strcspn(line, build_marks[i].ends));
        return path_real(arena, path_join(arena, folder, value));
    }
    return NULL;
}

/* The outermost folder with a build file, within one repository. From a generated source, the
 * search goes on in the source tree that its build tree was made from. */
static const char *find_marked_root(Arena *arena, const char *folder, bool may_leave) {
    const char *root = NULL, *source_root = NULL;
    for (; !project_is_shared_folder(folder); folder = path_parent(arena, folder)) {
        if (project_is_build_tree(arena, folder)) {
            const char *sources = may_leave ? sources_of_build_tree(arena, folder) : NULL;
            return source_root || !sources ? source_root : find_marked_root(arena, sources, false);
        }
        if (holds_any(arena, folder, source_marks))
            root = source_root = folder;
        else if (holds_any(arena, folder, makefiles))
            root = folder;
        if (path_is_folder(path_join(arena, folder, ".git"))) break;
    }
    return root;
}

const char *project_marked_root(Arena *arena, const char *folder) {
    return find_marked_root(arena, folder, true);
}

/* The folder that holds both, unless all that they share is /tmp, /home or the like. */
static const char *common_root(Arena *arena, const char *a, const char *b) {
    const char *common = b ? path_common(arena, a, b) : "/";
    if (project_is_shared_folder(common)) return NULL;
    return strchr(common + 1, '/') || strcmp(common, b) == 0 ? common : NULL;
}

static const char *find_build(Arena *arena, const char *root, const char *folder) {
    for (const char *at = folder; !path_below(at, root); at = path_parent(arena, at))
        if (project_is_build_tree(arena, at)) return at;
    bool apart = !path_below(root, folder) && !path_below(folder, root);
    return apart && !project_is_shared_folder(folder) ? folder : NULL;
}

Project project_find(Arena *arena, const ProjectHints *hints, const char *source_folder,
                     const char *folder) {
    const char *root = hints->root;
    if (!root) root = find_marked_root(arena, source_folder, true);
    if (!root) root = common_root(arena, source_folder, hints->aspects);
    if (!root) root = common_root(arena, source_folder, folder);
    if (!root) root = source_folder;

    Project project = {.root = root, .build = find_build(arena, root, folder)};
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        LIST_PUSH(arena, &project.outside, system_folders[i]);
    return project;
}

static bool is_system_header(const Project *project, const char *path) {
    for (size_t i = 0; i < project->outside.count; i++) {
        const char *folder = project->outside.items[i];
        if (path_below(folder, path) && !path_below(folder, project->root)) return true;
    }
    return false;
}

const char *project_name(const Project *project, const char *path) {
    if (is_system_header(project, path)) return NULL;
    const char *generated = project->build ? path_below(project->build, path) : NULL;
    return generated ? generated : path_below(project->root, path);
}

const char *project_name_nearby(Arena *arena, const Project *project, const char *path) {
    if (is_system_header(project, path)) return NULL;
    const char *common = path_common(arena, project->root, path);
    return strcmp(common, "/") == 0 ? path_base(path) : path_below(common, path);
}
