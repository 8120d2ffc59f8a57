/* The targets for Lua and C#, as `check` and `weave` use them. Their copy is the whole folder. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/install.h"
#include "weaver/driver/job.h"
#include "weaver/launcher/path.h"
#include "weaver/targets/target.h"

static bool holds_input(const char *folder, const JobInputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        if (path_below(folder, inputs->items[i].path)) return true;
    return false;
}

/* Version control's records and earlier copies are no part of a game. */
static bool is_left_out(Arena *arena, const char *path) {
    static const char *const names[] = {".", "..", ".git", ".hg", ".svn", JOB_COPY_MARK};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(path_base(path), names[i]) == 0) return true;
    return path_is_file(path_join(arena, path, JOB_COPY_MARK));
}

static bool add_contents(Job *job, const char *folder, Error *error) {
    Arena *arena = job->weaver->arena;
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) return error_from_errno(error, "cannot read %s", folder);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *path = path_join(arena, folder, arena_strdup(arena, entries[i]->d_name));
        free(entries[i]);
        if (!ok || is_left_out(arena, path)) continue;
        bool is_folder = path_is_folder(path);
        if (is_folder || path_is_file(path)) job_add_file(job, (JobFile){.path = path});
        if (is_folder && strcmp(path, path_real(arena, path)) == 0)
            ok = add_contents(job, path, error);
    }
    free(entries);
    return ok;
}

/* Gives the top of the woven folder. */
static const char *add_folders(Job *job, const JobInputs *inputs, Error *error) {
    Arena *arena = job->weaver->arena;
    const char *top = path_folder(arena, inputs->items[0].path);
    for (size_t i = 1; i < inputs->count; i++)
        top = path_common(arena, top, path_folder(arena, inputs->items[i].path));
    for (size_t i = 0; i < job->paths.count; i++) {
        const char *folder = path_real(arena, job->paths.items[i]);
        if (!path_is_folder(folder) || !holds_input(folder, inputs)) continue;
        top = path_common(arena, top, folder);
        if (job->copies && !add_contents(job, folder, error)) return NULL;
    }
    return top;
}

static bool add_sources(Job *job, const JobInputs *inputs, const char *top, ScriptRequest *request,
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
        LIST_PUSH(arena, &request->files,
                  (ScriptFile){.source = source, .path = input->path, .named = input->named});
    }
    return true;
}

/* The files without advice count too, since they are as much the game as the others. */
static uint64_t hash_sources(const ScriptRequest *request) {
    uint64_t sum = 0;
    for (size_t i = 0; i < request->files.count; i++) {
        const Source *source = &request->files.items[i].source;
        sum += hash_bytes(hash_string(HASH_START, source->name), source->text, source->length);
    }
    return sum;
}

static void take_results(Job *job, const ScriptRequest *request, const ScriptWeave *weave) {
    for (size_t i = 0; i < weave->matches.count; i++)
        findings_add_match(&job->findings, &weave->matches.items[i].match,
                           weave->matches.items[i].woven);
    for (size_t i = 0; i < weave->functions.count; i++)
        findings_consider(&job->findings, weave->functions.items[i]);
    job->findings.incomplete |= weave->incomplete;
    job->units += request->files.count;

    for (size_t i = 0; i < request->files.count; i++) {
        const ScriptFile *file = &request->files.items[i];
        job_add_file(job, (JobFile){file->path, file->woven, file->woven_length});
    }
}

static bool weave_with(const char *module, Job *job, const JobInputs *inputs, Error *error) {
    if (!inputs->count) return true;
    Weaver *weaver = job->weaver;
    const ScriptTarget *target = install_load(module, "script_target", error);
    const char *top = target ? add_folders(job, inputs, error) : NULL;
    if (!top) return false;
    ScriptRequest *request = ARENA_NEW(weaver->arena, ScriptRequest);
    *request = (ScriptRequest){.aspects = weaver->aspects,
                               .game = path_base(top),
                               .library = install_path(weaver->arena, "lib", error)};
    if (!request->library || !add_sources(job, inputs, top, request, error)) return false;
    stamp_format(stamp_now(hash_sources(request)), request->stamp);
    ScriptWeave weave = {0};
    target->weave(weaver->arena, request, &weaver->diagnostics, &weave);
    take_results(job, request, &weave);
    return true;
}

static bool weave_lua(Job *job, const JobInputs *inputs, Error *error) {
    return weave_with("lua", job, inputs, error);
}

static bool weave_csharp(Job *job, const JobInputs *inputs, Error *error) {
    return weave_with("csharp", job, inputs, error);
}

static bool explain(const Job *job, const JobInputs *inputs, const JobCopy *copy, Text *out,
                    Error *error) {
    (void)job, (void)copy, (void)error;
    bool is_lua = strcmp(path_extension(inputs->items[0].path), ".lua") == 0;
    text_printf(out, "%s as you would the original.\n", is_lua ? "Run the Lua" : "Compile the C#");
    return true;
}

const Target lua_sources_target = {(const char *const[]){".lua", NULL}, weave_lua, explain};
const Target csharp_sources_target = {(const char *const[]){".cs", NULL}, weave_csharp, explain};
