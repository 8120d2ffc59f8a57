/* Weaves a job's sources in a language other than C or C++. Their copy is the whole folder. */
#include <string.h>

#include "base/hash.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "weaver/driver/job.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/target.h"

static bool holds_input(const char *folder, const JobInputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        if (path_below(folder, inputs->items[i].path)) return true;
    return false;
}

/* Version control's records and earlier copies are no part of a game. */
static bool is_left_out(Arena *arena, const char *path) {
    static const char *const names[] = {".git", ".hg", ".svn", PROJECT_COPY_MARK, NULL};
    return words_have(names, path_base(path)) ||
           path_is_file(path_join(arena, path, PROJECT_COPY_MARK));
}

static bool add_contents(Job *job, const char *folder, Error *error) {
    Arena *arena = job->weaver->arena;
    Strings names;
    bool ok = fs_list(arena, folder, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *path = path_join(arena, folder, names.items[i]);
        if (is_left_out(arena, path)) continue;
        bool is_folder = path_is_folder(path);
        if (is_folder || path_is_file(path)) job_add_file(job, (WovenFile){.path = path});
        if (is_folder && strcmp(path, path_real(arena, path)) == 0)
            ok = add_contents(job, path, error);
    }
    return ok;
}

const char *script_sources_top(const Job *job, const JobInputs *inputs) {
    Arena *arena = job->weaver->arena;
    const char *top = path_folder(arena, inputs->items[0].path);
    for (size_t i = 1; i < inputs->count; i++)
        top = path_common(arena, top, path_folder(arena, inputs->items[i].path));
    for (size_t i = 0; i < job->paths.count; i++) {
        const char *folder = path_real(arena, job->paths.items[i]);
        if (path_is_folder(folder) && holds_input(folder, inputs))
            top = path_common(arena, top, folder);
    }
    return top;
}

static bool add_folders(Job *job, const JobInputs *inputs, Error *error) {
    for (size_t i = 0; job->copies && i < job->paths.count; i++) {
        const char *folder = path_real(job->weaver->arena, job->paths.items[i]);
        if (path_is_folder(folder) && holds_input(folder, inputs) &&
            !add_contents(job, folder, error))
            return false;
    }
    return true;
}

static bool add_sources(Job *job, const JobInputs *inputs, const char *top, Weave *weave,
                        Error *error) {
    Arena *arena = job->weaver->arena;
    for (size_t i = 0; i < inputs->count; i++) {
        const JobInput *input = &inputs->items[i];
        const Text *text = path_read(arena, input->spelled, error);
        if (!text) return false;
        Source source = {.path = input->spelled,
                         .name = path_below(top, input->path),
                         .text = text_string(text),
                         .length = text->length};
        LIST_PUSH(arena, &weave->sources,
                  (WeaveSource){.source = source, .path = input->path, .named = input->named});
        job_add_file(job, (WovenFile){.path = input->path});
    }
    return true;
}

/* The files without advice count too, since they are as much the game as the others. */
static uint64_t hash_sources(const Weave *weave) {
    uint64_t sum = 0;
    for (size_t i = 0; i < weave->sources.count; i++) {
        const Source *source = &weave->sources.items[i].source;
        sum += hash_bytes(hash_string(HASH_START, source->name), source->text, source->length);
    }
    return sum;
}

bool script_sources_weave(Job *job, const JobInputs *inputs, Error *error) {
    Weaver *weaver = job->weaver;
    const Target *target = target_load(inputs->items[0].language->module, error);
    if (!target || !add_folders(job, inputs, error)) return false;
    const char *top = script_sources_top(job, inputs);
    Weave *weave = ARENA_NEW(weaver->arena, Weave);
    *weave = (Weave){weaver->arena, weaver->aspects, &weaver->diagnostics, .game = path_base(top),
                     .library = install_path(weaver->arena, "lib", error)};
    if (!weave->library || !add_sources(job, inputs, top, weave, error)) return false;
    stamp_format(stamp_now(hash_sources(weave)), weave->stamp);
    if (!target->weave(weave, error)) return false;
    findings_add(&job->findings, weave);
    job->units += inputs->count;
    for (size_t i = 0; i < weave->files.count; i++) job_add_file(job, weave->files.items[i]);
    return true;
}
