/* gamespect weave: writes a woven copy of the sources. */
#include "base/os/path.h"
#include "cli/weaving.h"
#include "weaver/driver/copy.h"
#include "weaver/language/load/load.h"

static bool write_copy(const Job *job, const char *folder, Error *error) {
    JobCopy copy = copy_plan(job, folder);
    Text *explanation = arena_text(job->weaver->arena);
    if (!copy_write(job, &copy, error) || !job_explain(job, &copy, explanation, error))
        return false;
    size_t count = 0, woven = 0;
    for (size_t i = 0; i < job->files.count; i++) {
        count += path_is_file(job->files.items[i].path);
        woven += job->files.items[i].text != NULL;
    }
    printf("Wrote %zu file%s to %s, %zu of them woven. %s", count, count == 1 ? "" : "s", folder,
           woven, text_string(explanation));
    return true;
}

static int run(const Args *args, Error *error) {
    Weaver weaver;
    if (!weaving_start(args, &weaver, error)) return EXIT_USAGE;
    const char *folder = args_value(args, "output", "");
    if (!folder[0]) return MISUSE(error, "name a folder for the woven copy with -o");
    Job job = weaving_job(args, &weaver);
    job.copies = true;
    bool ok = weaver_load(&weaver, job_resolver(&job)) && job_run(&job, error) &&
              !weaver.diagnostics.errors;
    if (ok && weaver.bake) aspects_warn_of_baking(weaver.aspects, &weaver.diagnostics);
    diagnostics_flush(&weaver.diagnostics, stderr);
    return ok && write_copy(&job, folder, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_weave = {
    .usage = "-a ASPECTS [-s SPECS] [--bake | --hot] -o OUT [-p BUILD] PATH... [-- FLAGS]",
    .details = "Each PATH is a source or a folder of them, and FLAGS are the compiler's. The copy\n"
               "also holds the project's headers, and all of a folder with Lua or C# in it.\n"
               "After an error, nothing is written.",
    .options = (const Option[]){WEAVING_OPTIONS,
                                WEAVING_KIND_OPTIONS,
                                WEAVING_BUILD_OPTION,
                                {'o', "output", "FOLDER", "Where the copy goes"},
                                {0}},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .takes_rest = true,
    .run = run,
};
