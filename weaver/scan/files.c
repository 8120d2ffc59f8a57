/* Which files a scan reads. */
#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"
#include "weaver/driver/job.h"
#include "weaver/scan/scan.h"
#include "weaver/unit/unit.h"

bool scan_is_compiled(const ScanFile *file) {
    const char *extension = path_extension(file->path);
    return file->language & LANGUAGES_NATIVE && strncasecmp(extension, ".c", 2) == 0;
}

bool scan_is_third_party(const Scan *scan, const ScanFile *file) {
    static const char *const folders[] = {
        "third_party", "third-party", "thirdparty", "3rdparty", "vendor", "external", "extern",
        "deps",        "contrib",     "libs",       "plugins",  "test",   "tests",    NULL};
    static const char *const licences[] = {"LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING"};
    Arena *arena = scan->arena;
    const char *top = scan_top(scan);
    for (const char *folder = path_folder(arena, file->path), *below;
         (below = path_below(top, folder)) && *below; folder = path_folder(arena, folder)) {
        for (const char *const *name = folders; *name; name++)
            if (text_equal_folded(*name, strrchr(folder, '/') + 1)) return true;
        for (size_t i = 0; i < COUNT_OF(licences); i++)
            if (path_is_file(path_join(arena, folder, licences[i]))) return true;
    }
    return false;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const ScanFile *)a)->path, ((const ScanFile *)b)->path);
}

/* The sources that the build compiles, sorted. */
static bool read_build(const Scan *scan, Strings *out, Error *error) {
    Arena *arena = scan->arena;
    CCompiles compiles = {0};
    if (!unit_read_compiles(arena, scan->build, &compiles, error)) return false;
    for (size_t i = 0; i < compiles.count; i++) {
        const CCompile *compile = &compiles.items[i];
        const char *path = path_located(arena, path_join(arena, compile->folder, compile->source));
        if (path && path_is_file(path)) LIST_PUSH(arena, out, path);
    }
    if (!out->count)
        return error_set(error, ERROR_NOT_FOUND, "%s compiles no sources", scan->build);
    qsort(out->items, out->count, sizeof *out->items, by_text);
    return true;
}

/* A build's sources may lie in several projects, each with its headers and scripts. */
static Strings roots_of(Arena *arena, Strings compiled, const char *here) {
    Strings roots = {0};
    for (size_t i = 0; i < compiled.count; i++) {
        if (roots.count && path_below(roots.items[roots.count - 1], compiled.items[i])) continue;
        const char *folder = path_folder(arena, compiled.items[i]);
        strings_include(arena, &roots, project_find(arena, &(ProjectHints){0}, folder, here).root);
    }
    for (size_t i = 0; i < roots.count; i++) {
        const char *below = path_below(here, roots.items[i]);
        if (below) roots.items[i] = *below ? below : ".";
    }
    return roots;
}

static void drop_repeats(ScanFiles *files) {
    qsort(files->items, files->count, sizeof *files->items, by_path);
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++)
        if (!kept || by_path(&files->items[kept - 1], &files->items[i]) != 0)
            files->items[kept++] = files->items[i];
    files->count = kept;
}

/* "C, C++ or Lua". */
static const char *woven_languages(Arena *arena) {
    const char *list = "", *last = NULL;
    for (const LanguageTraits *row = language_table; row->name; row++) {
        if (!row->module) continue;
        if (last) list = arena_printf(arena, "%s%s%s", list, *list ? ", " : "", last);
        last = row->title;
    }
    return arena_printf(arena, "%s or %s", list, last);
}

bool scan_find_files(Scan *scan, Error *error) {
    Arena *arena = scan->arena;
    const char *here = path_real(arena, ".");
    if (!here) return error_from_errno(error, "cannot find the current folder");
    Strings compiled = {0};
    if (scan->build && !read_build(scan, &compiled, error)) return false;
    if (!scan->paths.count) scan->paths = roots_of(arena, compiled, here);
    if (!scan->paths.count) LIST_PUSH(arena, &scan->paths, ".");

    Job job = {.weaver = &(Weaver){.arena = arena}, .paths = scan->paths};
    if (!job_find_inputs(&job, error)) return false;
    for (size_t i = 0; i < job.inputs.count; i++) {
        const JobInput *input = &job.inputs.items[i];
        ScanFile file = {input->spelled, input->path, .language = input->language->language};
        /* Nothing tells a header of C's from one of C++'s. */
        if (file.language == LANGUAGE_C && !scan_is_compiled(&file)) file.language = LANGUAGE_CPP;
        bool is_native = file.language & LANGUAGES_NATIVE;
        if (!is_native && !(file.target = target_load(input->language->module, error)))
            return false;
        if (!compiled.count || input->named || !scan_is_compiled(&file) ||
            bsearch(&file.path, compiled.items, compiled.count, sizeof file.path, by_text))
            LIST_PUSH(arena, &scan->files, file);
    }
    if (!scan->files.count)
        return error_set(error, ERROR_NOT_FOUND, "found no %s sources in %s",
                         woven_languages(arena), scan->paths.items[0]);
    drop_repeats(&scan->files);
    return true;
}
