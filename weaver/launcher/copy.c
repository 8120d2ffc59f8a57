#include "weaver/launcher/copy.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "weaver/launcher/path.h"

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
    for (size_t i = 0; located && i < job->files.count; i++)
        if (strcmp(job->files.items[i].path, located) == 0) return true;
    return false;
}

static bool check_places(const Job *job, const JobCopy *copy, bool is_ours, Error *error) {
    for (size_t i = 0; i < job->files.count; i++) {
        const char *place = copy_path(job->weaver->arena, copy, job->files.items[i].path);
        struct stat status;
        if (lstat(place, &status) != 0) continue;
        if (is_original(job, place))
            return error_set(
                error, ERROR_INVALID,
                "the copy would overwrite the source %s; choose another folder with -o", place);
        if (!is_ours)
            return error_set(error, ERROR_INVALID,
                             "the copy would overwrite %s, which is not from an earlier copy; "
                             "choose another folder with -o",
                             place);
    }
    return true;
}

static bool write_file(Arena *arena, const JobFile *file, const char *place, Error *error) {
    if (!folder_make(path_folder(arena, place), error)) return false;
    if (file->bytes) return file_write(place, file->bytes, file->length, error);
    const Text *original = path_read(arena, file->path, error);
    return original && file_write(place, text_string(original), original->length, error);
}

/* The mark gives leave to write over files, so it never goes into a folder of the sources. */
static bool holds_sources(const Job *job, const char *folder) {
    const char *real = path_real(job->weaver->arena, folder);
    for (size_t i = 0; real && i < job->files.count; i++)
        if (path_below(real, job->files.items[i].path)) return true;
    return false;
}

bool copy_write(const Job *job, const JobCopy *copy, Error *error) {
    Arena *arena = job->weaver->arena;
    const char *mark = path_join(arena, copy->folder, JOB_COPY_MARK);
    if (!check_places(job, copy, path_is_file(mark), error)) return false;
    if (holds_sources(job, copy->folder))
        return error_set(error, ERROR_INVALID,
                         "%s holds the sources; choose another folder with -o", copy->folder);
    if (!folder_make(copy->folder, error) || !file_write(mark, mark_text, strlen(mark_text), error))
        return false;
    for (size_t i = 0; i < job->files.count; i++) {
        const JobFile *file = &job->files.items[i];
        if (!write_file(arena, file, copy_path(arena, copy, file->path), error)) return false;
    }
    return true;
}
