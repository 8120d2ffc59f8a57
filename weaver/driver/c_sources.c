/* Weaves a job's C and C++, each source with the flags that it is compiled with. */
#include <string.h>

#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "weaver/compiler/precompiled.h"
#include "weaver/driver/copy.h"
#include "weaver/unit/unit.h"
#include "weaver/unit/woven.h"

typedef struct {
    Unit unit;
    bool named, parsed;
} JobUnit;

typedef struct {
    Job *job;
    Arena *arena;
    LIST(JobUnit) entries;
    UnitFiles woven;
} CSources;

static bool add_entry(CSources *sources, const CCompile *compile, bool named, Error *error) {
    Arena *arena = sources->arena;
    Strings words = {0};
    strings_append(arena, &words, compile->compiler);
    if (!words.count) LIST_PUSH(arena, &words, "cc");
    strings_append(arena, &words, compile->flags);
    strings_append(arena, &words, sources->job->flags);

    const char *folder = path_real(arena, compile->folder);
    if (!folder) return error_from_errno(error, "cannot read %s", compile->folder);
    Invocation *invocation = ARENA_NEW(arena, Invocation);
    *invocation = invocation_read(arena, folder, words);
    precompiled_undo(arena, invocation, compile->source);
    JobUnit entry = {.named = named};
    if (!unit_survey(sources->job->weaver, invocation, compile->source, NULL, &entry.unit, error))
        return false;
    entry.unit.portable = true;
    LIST_PUSH(arena, &sources->entries, entry);
    return true;
}

static const char *located_source(Arena *arena, const CCompile *compile) {
    const char *path = path_located(arena, path_join(arena, compile->folder, compile->source));
    return path ? path : "";
}

/* A generated source is not there until the game has been built. */
static bool add_whole_build(CSources *sources, const CCompiles *compiles, Error *error) {
    for (size_t i = 0; i < compiles->count; i++) {
        const CCompile *compile = &compiles->items[i];
        if (!invocation_knows_source(compile->source)) continue;
        if (!path_is_file(located_source(sources->arena, compile)))
            diagnose_warning(&sources->job->weaver->diagnostics, (Span){0},
                             "%s is left out, since it does not exist yet", compile->source);
        else if (!add_entry(sources, compile, false, error))
            return false;
    }
    return true;
}

/* Of what lies in a folder, a build has the last word on which files belong to the game. */
static bool add_inputs(CSources *sources, const JobInputs *inputs, const CCompiles *compiles,
                       Error *error) {
    Strings compiled = {0};
    for (size_t i = 0; i < compiles->count; i++)
        LIST_PUSH(sources->arena, &compiled, located_source(sources->arena, &compiles->items[i]));
    for (size_t i = 0; i < inputs->count; i++) {
        const JobInput *input = &inputs->items[i];
        size_t before = sources->entries.count;
        for (size_t j = 0; j < compiled.count; j++)
            if (strcmp(compiled.items[j], input->path) == 0 &&
                !add_entry(sources, &compiles->items[j], input->named, error))
                return false;
        bool wanted =
            input->named || (invocation_knows_source(input->path) && !sources->job->build);
        CCompile plain = {.source = input->spelled, .folder = sources->job->weaver->folder};
        if (wanted && sources->entries.count == before &&
            !add_entry(sources, &plain, input->named, error))
            return false;
        job_add_file(sources->job, (WovenFile){.path = input->path});
    }
    return true;
}

/* No compile follows here, so the compiler is asked whether it takes what libclang did not. */
static bool compiler_accepts(Arena *arena, const Unit *unit, Error *error) {
    CompilerAnswer answer;
    if (!unit->request.ignored_error || unit_ask(arena, unit, "-fsyntax-only", &answer))
        return true;
    return error_set(error, ERROR_INVALID, "%s", unit->request.ignored_error);
}

static void parse_entry(CSources *sources, JobUnit *entry) {
    Weaver *weaver = sources->job->weaver;
    const Survey *survey = &entry->unit.survey;
    Error cause = {0};
    entry->parsed = true;
    bool matters = entry->named || unit_is_named(weaver, survey);
    if (unit_weave(weaver, &entry->unit, &sources->woven, &cause) &&
        (!matters || compiler_accepts(sources->arena, &entry->unit, &cause))) {
        findings_add(&sources->job->findings, &entry->unit.weave);
        return;
    }
    unit_report_unparsed(weaver, survey, &cause, matters);
    sources->job->findings.incomplete |= matters;
    if (!sources->job->build)
        diagnose_note(&weaver->diagnostics,
                      "if it needs flags, give them after --, or a build folder with -p");
}

/* A source that can hold no match is read only for the names to suggest. */
static void parse_entries(CSources *sources) {
    const Findings *findings = &sources->job->findings;
    for (size_t i = 0; i < sources->entries.count; i++) {
        JobUnit *entry = &sources->entries.items[i];
        if (entry->named || unit_may_match(sources->job->weaver, &entry->unit.survey))
            parse_entry(sources, entry);
    }
    for (size_t i = 0; i < sources->entries.count; i++)
        if (!sources->entries.items[i].parsed && !findings->incomplete &&
            !findings_all_matched(findings))
            parse_entry(sources, &sources->entries.items[i]);
}

static void add_file(Job *job, const char *path, const UnitFile *woven) {
    WovenFile file = woven ? woven->file : (WovenFile){0};
    file.path = path;
    job_add_file(job, file);
}

/* Every header of the project comes along, so that none includes an unwoven original. Those that
 * a build generates stay with the build. */
static void add_unit_files(CSources *sources, const Unit *unit) {
    const Survey *survey = &unit->survey;
    for (size_t i = 0; i < survey->spellings.count; i++) {
        const char *spelled =
            path_join(sources->arena, unit->invocation->folder, survey->spellings.items[i]);
        const char *path = path_located(sources->arena, spelled);
        const SurveyFile *file = survey_file(survey, path_real(sources->arena, path));
        const UnitFile *woven = file ? woven_find(&sources->woven, file->path) : NULL;
        bool generated =
            sources->job->build && survey->project.build && path_below(survey->project.build, path);
        if (woven || !generated) add_file(sources->job, path, woven);
    }
    for (size_t i = 0; survey->incomplete && i < unit->request.includes.count; i++) {
        const char *path = unit->request.includes.items[i];
        add_file(sources->job, path, woven_find(&sources->woven, path));
    }
}

bool c_sources_weave(Job *job, const JobInputs *inputs, Error *error) {
    Arena *arena = job->weaver->arena;
    CSources sources = {.job = job, .arena = arena};
    CCompiles compiles = {0};
    /* A missing libclang fails the job, where a source that does not parse may only warn. */
    if (!target_load("clang", error)) return false;
    if (job->build && !unit_read_compiles(arena, job->build, &compiles, error)) return false;
    if (!(job->paths.count ? add_inputs(&sources, inputs, &compiles, error)
                           : add_whole_build(&sources, &compiles, error)))
        return false;

    parse_entries(&sources);
    for (size_t i = 0; i < sources.entries.count; i++)
        add_unit_files(&sources, &sources.entries.items[i].unit);
    job->units += sources.entries.count;
    return true;
}

static void add_shell_words(Text *out, Strings words) {
    text_add(out, "\n ");
    for (size_t i = 0; i < words.count; i++) {
        text_add(out, " ");
        shell_add_word(out, words.items[i]);
    }
    text_add(out, "\n");
}

static Invocation plain_invocation(const Job *job) {
    Strings words = {0};
    LIST_PUSH(job->weaver->arena, &words, "cc");
    strings_append(job->weaver->arena, &words, job->flags);
    return invocation_read(job->weaver->arena, job->weaver->folder, words);
}

/* The user's flags, with the folders that have been copied pointing into the copy. */
static Strings flags_for_copy(const Job *job, const JobCopy *copy) {
    Arena *arena = job->weaver->arena;
    Invocation invocation = plain_invocation(job);
    Strings words = {0};
    LIST_PUSH(arena, &words, "cc");
    for (size_t i = 0; i < invocation.arguments.count; i++) {
        CompilerArg argument = invocation.arguments.items[i];
        const char *real = role_names_path(argument.role) ? path_real(arena, argument.value) : NULL;
        const char *copied = real ? copy_path(arena, copy, real) : NULL;
        if (copied && path_real(arena, copied)) argument.value = copied;
        argument_add_words(arena, &argument, &words);
    }
    return words;
}

static const char *driver_for(const Job *job, const JobInputs *inputs) {
    Invocation invocation = plain_invocation(job);
    bool has_c = false, has_cpp = false;
    for (size_t i = 0; i < inputs->count; i++)
        if (invocation_knows_source(inputs->items[i].path))
            *(invocation_is_cpp(&invocation, inputs->items[i].path) ? &has_cpp : &has_c) = true;
    /* c++ would take the C files for C++. */
    return has_cpp && has_c ? NULL : has_cpp ? "c++" : "cc";
}

bool c_sources_explain(const Job *job, const JobInputs *inputs, const JobCopy *copy, Text *out,
                       Error *error) {
    Arena *arena = job->weaver->arena;
    const char *library = install_path(arena, "lib", error),
               *headers = install_path(arena, "include", error);
    if (!library || !headers) return false;
    Strings words = {0};
    const char *driver = "";
    if (job->build) {
        text_add(out,
                 "Compile the copy with the game's own flags, its include folders moved into the\n"
                 "copy, and add:\n");
    } else {
        text_add(out, "Build it with:\n");
        words = flags_for_copy(job, copy);
        driver = driver_for(job, inputs);
        if (driver) words.items[0] = driver;
        for (size_t i = 0; i < inputs->count; i++)
            if (invocation_knows_source(inputs->items[i].path))
                LIST_PUSH(arena, &words, copy_path(arena, copy, inputs->items[i].path));
    }
    if (job->weaver->bake) {
        LIST_PUSH(arena, &words, BAKED_FLAG);
    } else {
        LIST_PUSH(arena, &words, arena_printf(arena, "-I%s", headers));
        LIST_PUSH(arena, &words, arena_printf(arena, "-L%s", library));
        LIST_PUSH(arena, &words, arena_printf(arena, "-Wl,-rpath,%s", library));
        LIST_PUSH(arena, &words, "-lgamespect");
    }
    if (!driver) LIST_PUSH(arena, &words, "-lstdc++");
    LIST_PUSH(arena, &words, "-lm");
    add_shell_words(out, words);
    return true;
}
