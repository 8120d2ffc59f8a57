/* gamespect check: checks aspects, alone or against sources, and shows what they match. */
#include "cli/weaving.h"
#include "weaver/language/load/load.h"

static void print_count(const char *before, size_t count, const char *noun) {
    printf("%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_summary(const AspectSet *set, const Job *job) {
    print_count("No errors in ", set->aspects.count, "aspect");
    print_count(", ", set->params.count, "parameter");
    print_count(" and ", set->advice.count, "pointcut");
    if (job->units) print_count(", against ", job->units, "source");
    puts(job->units ? "." : ". Give the sources to see what the pointcuts match.");
}

/* A dispatcher whose number was left out would run each pointcut's advice for every script. */
static void warn_of_shared_functions(const AspectSet *set, Diagnostics *diagnostics) {
    for (size_t i = 0; i < set->specs.count; i++) {
        const SpecEntry *entry = set->specs.items[i];
        if (entry->dispatch || entry->pointcuts.count < 2) continue;
        diagnose_warning(diagnostics, entry->function.span,
                         "'%s' stands for %zu pointcuts, so each call runs the advice of all",
                         entry->function.text, entry->pointcuts.count);
        diagnose_note(diagnostics,
                      "if it calls scripts by name, put that parameter's number before the names");
    }
}

static int run(const Args *args, Error *error) {
    Weaver weaver;
    if (!weaving_start(args, &weaver, error)) return EXIT_USAGE;
    Job job = weaving_job(args, &weaver);
    bool ok = weaver_load(&weaver, job_resolver(&job));
    if (ok) warn_of_shared_functions(weaver.aspects, &weaver.diagnostics);
    if (ok) aspects_warn_of_goals(weaver.aspects, &weaver.diagnostics);
    if (ok) aspects_warn_of_patterns(weaver.aspects, &weaver.diagnostics);
    if (ok && (job.paths.count || job.build))
        ok = job_run(&job, error);
    else if (ok)
        ok = aspects_check_alone(weaver.aspects, &weaver.diagnostics);

    if (ok && job.units && !job.findings.incomplete)
        findings_warn_of_unread(&job.findings, &weaver.diagnostics);

    Text *matches = arena_text(args->arena);
    if (weaver.aspects) findings_print_origins(weaver.aspects, matches);
    findings_print(&job.findings, matches);
    fputs(text_string(matches), stdout);
    fflush(stdout);
    diagnostics_flush(&weaver.diagnostics, stderr);
    if (!ok || weaver.diagnostics.errors) return EXIT_FAILURE;
    print_summary(weaver.aspects, &job);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_check = {
    .usage = "-a ASPECTS [-s SPECS] [-p BUILD] [PATH...] [-- FLAGS]",
    .details = "Each PATH is a source or a folder of them, and FLAGS are the compiler's. With -p\n"
               "alone, it takes every source of that build. A pointcut that matches nothing is an\n"
               "error.",
    .options = (const Option[]){WEAVING_OPTIONS, WEAVING_BUILD_OPTION, {0}},
    .max_operands = ANY_NUMBER,
    .takes_rest = true,
    .run = run,
};
