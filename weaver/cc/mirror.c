#include "weaver/cc/mirror.h"

#include <errno.h>
#include <string.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "weaver/language/model/words.h"
#include "weaver/project/project.h"

/* Build products, of which a folder may hold thousands. A precompiled header would also stand in
 * for the text that was woven. */
static const char *const not_linked[] = {".o", ".lo", ".d", ".gch", ".pch", ".gcno", ".gcda", NULL};

static bool add_link(const char *target, const char *path, Error *error) {
    return fs_make_link(target, path) || errno == EEXIST ||
           error_from_errno(error, "cannot make the link %s", path);
}

bool mirror_open(Arena *arena, const char *scratch, const char *folder, Mirror *out, Error *error) {
    const char *here = path_join(arena, scratch, "here");
    *out = (Mirror){.arena = arena,
                    .folder = folder,
                    .absolute = path_join(arena, scratch, "root"),
                    .relative = arena_printf(arena, "%s/", here)};
    return folder_make(mirror_path(out, folder), error) &&
           add_link(mirror_path(out, folder), here, error);
}

bool mirror_put(Mirror *mirror, const char *path, const char *bytes, size_t length, Error *error) {
    const char *copy = mirror_path(mirror, path);
    if (path_is_file(copy)) return true;
    const char *folder = path_folder(mirror->arena, path);
    if (!strings_have(&mirror->folders, folder)) {
        if (!folder_make(mirror_path(mirror, folder), error)) return false;
        LIST_PUSH(mirror->arena, &mirror->folders, folder);
    }
    if (!file_write(copy, bytes, length, error)) return false;

    /* __TIMESTAMP__ tells a file's age, and ccache distrusts a new one. */
    FsStatus original = fs_status(path);
    if (original.kind != FS_MISSING) fs_set_times(copy, original);
    return true;
}

bool mirror_put_twin(Mirror *mirror, const char *twin, const char *path, Error *error) {
    const char *folder = path_folder(mirror->arena, twin);
    strings_include(mirror->arena, &mirror->folders, folder);
    return folder_make(mirror_path(mirror, folder), error) &&
           add_link(mirror_path(mirror, path), mirror_path(mirror, twin), error);
}

/* Takes one step from the real folder `*at`, in the source tree and the mirror alike. */
static bool route_step(Mirror *mirror, const char **at, const char *name, Error *error) {
    const char *next = path_join(mirror->arena, *at, name);
    const char *real = path_real(mirror->arena, next);
    if (!real) return error_from_errno(error, "cannot read %s", next);
    bool is_folder = path_is_folder(real);
    if (is_folder && !folder_make(mirror_path(mirror, real), error)) return false;
    if (!is_folder) strings_include(mirror->arena, &mirror->folders, *at);
    *at = real;
    bool is_link = strcmp(next, real) != 0 && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    return !is_link || add_link(mirror_path(mirror, real), mirror_path(mirror, next), error);
}

bool mirror_route(Mirror *mirror, const char *spelled, Error *error) {
    if (!path_is_file(mirror_path(mirror, spelled))) {
        const char *at = spelled[0] == '/' ? "/" : mirror->folder;
        for (char *rest = arena_strdup(mirror->arena, spelled); rest;) {
            const char *name = strsep(&rest, "/");
            if (name[0] && !route_step(mirror, &at, name, error)) return false;
        }
        if (path_is_folder(at)) strings_include(mirror->arena, &mirror->folders, at);
    }
    return true;
}

bool mirror_holds(const Mirror *mirror, const char *spelled) {
    const char *real = path_real(mirror->arena, path_join(mirror->arena, mirror->folder, spelled));
    return real && path_exists(mirror_path(mirror, real));
}

static bool fill_folder(const Mirror *mirror, const char *folder, Error *error) {
    Strings names;
    if (!fs_list(mirror->arena, folder, &names, NULL)) return true;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(mirror->arena, folder, names.items[i]);
        if (words_have(not_linked, path_extension(path))) continue;
        if (!add_link(path, mirror_path(mirror, path), error)) return false;
    }
    return true;
}

/* The folders above are filled too, for a ".." that leads to a header from elsewhere. */
bool mirror_fill(const Mirror *mirror, Error *error) {
    Strings filled = {0};
    for (size_t i = 0; i < mirror->folders.count; i++) {
        const char *folder = mirror->folders.items[i];
        while (!strings_have(&filled, folder)) {
            if (!fill_folder(mirror, folder, error)) return false;
            LIST_PUSH(mirror->arena, &filled, folder);
            folder = path_folder(mirror->arena, folder);
            if (project_is_shared_folder(folder)) break;
        }
    }
    return true;
}

const char *mirror_path(const Mirror *mirror, const char *spelled) {
    const char *prefix = spelled[0] == '/' ? mirror->absolute : mirror->relative;
    return arena_printf(mirror->arena, "%s%s", prefix, spelled);
}
