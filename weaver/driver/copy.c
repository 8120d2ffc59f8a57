#include "weaver/driver/copy.h"

#include <string.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"

static const char mark_text[] =
    "gamespect weave wrote this folder, and may write over what it holds.\n";

static const char *widen(Arena *arena, const char *base, const char *folder) {
    return base ? path_common(arena, base, folder) : folder;
}

JobCopy copy_plan(const Job *job, const char *folder) {
    Arena *arena = job->weaver->arena;
    const char *base = NULL;
    for (size_t i = 0; i < job->paths.count; i++)
        if (path_is_folder(job->paths.items[i]))
            base = widen(arena, base, path_real(arena, job->paths.items[i]));
    for (size_t i = 0; i < job->files.count; i++)
        base = widen(arena, base, path_folder(arena, job->files.items[i].path));
    return (JobCopy){folder, base};
}

const char *copy_path(Arena *arena, const JobCopy *copy, const char *path) {
    const char *below = path_below(copy->base, path);
    return below ? path_join(arena, copy->folder, below) : NULL;
}

/* Even in a marked folder a place may be a source's: through a link, or when the copy is woven. */
static bool is_original(const Job *job, const char *place) {
    const char *located = path_located(job->weaver->arena, place);
    return located && job_has_file(job, located);
}

static bool check_places(const Job *job, const JobCopy *copy, bool is_ours, Error *error) {
    for (size_t i = 0; i < job->files.count; i++) {
        const char *place = copy_path(job->weaver->arena, copy, job->files.items[i].path);
        FsKind kind = fs_link_status(place).kind;
        if (kind == FS_MISSING) continue;
        if (is_original(job, place))
            return error_set(
                error, ERROR_INVALID,
                "the copy would overwrite the source %s; choose another folder with -o", place);
        if (!is_ours && !(kind == FS_FOLDER && path_is_folder(job->files.items[i].path)))
            return error_set(error, ERROR_INVALID,
                             "the copy would overwrite %s, which is not from an earlier copy; "
                             "choose another folder with -o",
                             place);
    }
    return true;
}

/* A link to a folder stays one. It leads into the copy if the folder is there. */
static bool write_folder(Arena *arena, const JobCopy *copy, const char *path, const char *place,
                         Error *error) {
    const char *real = path_real(arena, path);
    if (!real || strcmp(real, path) == 0) return folder_make(place, error);
    const char *target = path_below(copy->base, real);
    for (const char *at = path_below(copy->base, path); target && (at = strchr(at, '/')); at++)
        target = path_join(arena, "..", target);
    fs_remove(place);
    return fs_make_link(target ? path_join(arena, ".", target) : real, place) ||
           error_from_errno(error, "cannot write %s", place);
}

static bool write_file(Arena *arena, const JobCopy *copy, const WovenFile *file, Error *error) {
    const char *place = copy_path(arena, copy, file->path);
    FsStatus status = fs_status(file->path);
    if (status.kind == FS_MISSING) return error_from_errno(error, "cannot read %s", file->path);
    if (!folder_make(path_folder(arena, place), error)) return false;
    if (status.kind == FS_FOLDER) return write_folder(arena, copy, file->path, place, error);

    Text original = {0};
    bool ok = file->text ? file_write(place, file->text, file->length, error)
                         : file_read(file->path, SIZE_MAX / 2, &original, error) &&
                               file_write(place, text_string(&original), original.length, error);
    text_free(&original);
    if (ok && status.permissions & FS_OWNER_RUNS)
        fs_set_permissions(place, status.permissions & FS_ACCESS_BITS);
    return ok;
}

/* The mark gives leave to write over files, so it never goes into a folder of the sources. */
static bool holds_sources(const Job *job, const char *folder) {
    const char *real = path_real(job->weaver->arena, folder);
    for (size_t i = 0; real && i < job->files.count; i++)
        if (path_below(real, job->files.items[i].path)) return true;
    return false;
}

/* The mark lists what was written, each file after the hash of the folder that it came from. One
 * whose original has gone from there is removed. Whatever else the copy holds is left alone. */
static bool renew_mark(const Job *job, const JobCopy *copy, const char *mark, Error *error) {
    Arena *arena = job->weaver->arena;
    char hash[HASH_TEXT_SIZE];
    const char *from = arena_printf(
        arena, "%s ", hash_format(hash_string(HASH_START, copy->base ? copy->base : ""), hash));
    const Text *old = path_read(arena, mark, NULL);
    char *rest = arena_strdup(arena, old ? text_string(old) : mark_text);
    Text *text = arena_text(arena);
    for (const char *line; (line = strsep(&rest, "\n")) && rest;) {
        bool is_from_here = strncmp(line, from, strlen(from)) == 0;
        const char *name = is_from_here ? line + strlen(from) : "";
        const char *original = is_from_here ? path_join(arena, copy->base, name) : NULL;
        if (original && !path_exists(original) && !strstr(name, "../"))
            fs_remove(arena_printf(arena, "%s/%s", copy->folder, name));
        else if (!original || !job_has_file(job, original))
            text_add(text, arena_printf(arena, "%s\n", line));
    }
    for (size_t i = 0; i < job->files.count; i++) {
        const char *path = job->files.items[i].path;
        if (path_is_file(path) && !strchr(path, '\n'))
            text_add(text, arena_printf(arena, "%s%s\n", from, path_below(copy->base, path)));
    }
    return file_write(mark, text_string(text), text->length, error);
}

bool copy_write(const Job *job, const JobCopy *copy, Error *error) {
    Arena *arena = job->weaver->arena;
    const char *mark = path_join(arena, copy->folder, PROJECT_COPY_MARK);
    if (!check_places(job, copy, path_is_file(mark), error)) return false;
    if (holds_sources(job, copy->folder))
        return error_set(error, ERROR_INVALID,
                         "%s holds the sources; choose another folder with -o", copy->folder);
    if (!folder_make(copy->folder, error) || !renew_mark(job, copy, mark, error)) return false;
    for (size_t i = 0; i < job->files.count; i++)
        if (!write_file(arena, copy, &job->files.items[i], error)) return false;
    return true;
}
