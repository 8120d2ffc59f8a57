#include "weaver/driver/job.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "weaver/origins/origins.h"

/* NULL unless a target can weave it. */
static const LanguageTraits *language_of(const char *path) {
    return language_of_extension(path_extension(path));
}

static void add_input(Job *job, const char *spelled, bool named) {
    JobInput input = {spelled, path_located(job->weaver->arena, spelled), language_of(spelled),
                      named};
    LIST_PUSH(job->weaver->arena, &job->inputs, input);
}

static bool add_folder(Job *job, const char *folder, Error *error) {
    Arena *arena = job->weaver->arena;
    Strings names;
    bool ok = fs_list(arena, folder, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] == '.') continue;
        const char *path = strcmp(folder, ".") == 0 ? name : path_join(arena, folder, name);
        if (project_is_source_folder(arena, path))
            ok = add_folder(job, path, error);
        else if (language_of(path) && path_is_file(path))
            add_input(job, path, false);
    }
    return ok;
}

static bool add_path(Job *job, const char *path, Error *error) {
    FsKind kind = fs_status(path).kind;
    if (kind == FS_MISSING) return error_from_errno(error, "cannot read %s", path);
    if (kind == FS_FOLDER) return add_folder(job, path, error);
    if (!language_of(path) || kind != FS_FILE)
        return error_set(error, ERROR_INVALID, "%s is not a source in a language that can be woven",
                         path);
    add_input(job, path, true);
    return true;
}

static JobInputs inputs_for(const Job *job, unsigned languages) {
    JobInputs inputs = {0};
    for (size_t i = 0; i < job->inputs.count; i++)
        if (job->inputs.items[i].language->language & languages)
            LIST_PUSH(job->weaver->arena, &inputs, job->inputs.items[i]);
    return inputs;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const WovenFile *)a)->path, ((const WovenFile *)b)->path);
}

static void merge_files(Job *job) {
    WovenFile *files = job->files.items;
    size_t kept = 0;
    if (files) qsort(files, job->files.count, sizeof *files, by_path);
    for (size_t i = 0; files && i < job->files.count; i++) {
        if (!kept || by_path(&files[kept - 1], &files[i]) != 0)
            files[kept++] = files[i];
        else if (files[i].text)
            files[kept - 1] = files[i];
    }
    job->files.count = kept;
}

bool job_find_inputs(Job *job, Error *error) {
    for (size_t i = 0; i < job->paths.count; i++)
        if (!add_path(job, job->paths.items[i], error)) return false;
    return true;
}

/* Scripts are named from the top of their woven folder, and C and C++ from their project's. */
static Strings roots_of(Job job) {
    const Weaver *weaver = job.weaver;
    Arena *arena = weaver->arena;
    Strings roots = {0};
    job.inputs = (JobInputs){0};
    const char *top = NULL;
    if (!weaver->hints.root && job_find_inputs(&job, NULL) && job.inputs.count) {
        JobInputs native = inputs_for(&job, LANGUAGES_NATIVE);
        top = native.count ? path_folder(arena, native.items[0].path)
                           : script_sources_top(&job, &job.inputs);
        if (!native.count) LIST_PUSH(arena, &roots, top);
    } else if (job.build) {
        top = path_real(arena, job.build);
    }
    if (top || weaver->hints.root)
        strings_include(
            arena, &roots,
            project_find(arena, &weaver->hints, top ? top : weaver->folder, weaver->folder).root);
    return roots;
}

static void resolve(const void *job, AspectSet *set, Diagnostics *diagnostics) {
    Strings roots = roots_of(*(const Job *)job);
    if (roots.count) origins_resolve(roots, set, diagnostics);
}

Resolver job_resolver(const Job *job) { return (Resolver){resolve, job}; }

bool job_run(Job *job, Error *error) {
    Weaver *weaver = job->weaver;
    job->findings = findings_start(weaver->arena, weaver->aspects);
    if (!job_find_inputs(job, error)) return false;
    if (!aspects_are_resolved(weaver->aspects))
        return error_set(error, ERROR_NOT_FOUND, "found no sources to weave in %s",
                         job->build ? job->build : job->paths.items[0]);
    JobInputs inputs = inputs_for(job, LANGUAGES_NATIVE);
    if ((inputs.count || !job->paths.count) && !c_sources_weave(job, &inputs, error)) return false;
    for (const LanguageTraits *row = language_table; row->name; row++) {
        inputs = inputs_for(job, row->language & ~LANGUAGES_NATIVE);
        if (inputs.count && !script_sources_weave(job, &inputs, error)) return false;
    }
    merge_files(job);
    if (!job->units && job->build)
        return error_set(error, ERROR_NOT_FOUND, "%s compiles no such source that can be woven",
                         job->build);
    if (!job->units)
        return error_set(error, ERROR_NOT_FOUND, "found no sources to weave in %s",
                         job->paths.items[0]);
    /* A pointcut's function may well be in the file that could not be parsed. */
    if (!job->findings.incomplete) findings_report_unmatched(&job->findings, &weaver->diagnostics);
    return true;
}

void job_add_file(Job *job, WovenFile file) { LIST_PUSH(job->weaver->arena, &job->files, file); }

bool job_has_file(const Job *job, const char *path) {
    return bsearch(&(WovenFile){.path = path}, job->files.items, job->files.count,
                   sizeof(WovenFile), by_path);
}

bool job_explain(const Job *job, const JobCopy *copy, Text *out, Error *error) {
    JobInputs inputs = inputs_for(job, LANGUAGES_NATIVE);
    if (inputs.count && !c_sources_explain(job, &inputs, copy, out, error)) return false;
    for (const LanguageTraits *row = language_table; row->name; row++) {
        if (!inputs_for(job, row->language & ~LANGUAGES_NATIVE).count) continue;
        const Target *target = target_load(row->module, error);
        if (!target) return false;
        text_printf(out, "%s the %s as you would the original.\n", target->verb, row->title);
    }
    return true;
}
