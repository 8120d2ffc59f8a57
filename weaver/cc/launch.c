#include "weaver/cc/launch.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "weaver/cc/audit.h"
#include "weaver/cc/rebuild.h"
#include "weaver/cc/staging.h"
#include "weaver/compiler/precompiled.h"
#include "weaver/compiler/response.h"
#include "weaver/language/load/load.h"
#include "weaver/language/model/words.h"
#include "weaver/unit/unwoven.h"

/* Where CMake and Meson try the compiler out. */
static const char *const probe_folders[] = {
    "/CMakeFiles/CMakeScratch/", "/CMakeFiles/CMakeTmp/", "/CompilerIdC/",
    "/CompilerIdCXX/",           "/meson-private/",       NULL};

typedef struct {
    Weaver *weaver;
    Arena *arena;
    Invocation invocation;
    Strings sources;
    Units units;
    UnitFiles woven;
    Mirror mirror; /* Once there are woven files. */
    DepfileEdit depfile;
    const Text *input; /* What was read from standard input, or NULL. */
    Strings added;     /* Words that follow the user's in every command. */
    Strings command;
    bool uses_agent;
} Launch;

/* A configure script's test programs are not the game, even when a wildcard fits them. */
static bool is_probe(const Launch *launch) {
    const char *folder = arena_printf(launch->arena, "%s/", launch->invocation.folder);
    if (words_occur(probe_folders, folder)) return true;
    for (size_t i = 0; i < launch->sources.count; i++)
        if (strncmp(path_base(launch->sources.items[i]), "conftest.", strlen("conftest.")) == 0)
            return true;
    return false;
}

static const char *scratch_folder(const Launch *launch, Error *error) {
    uint64_t key = hash_string(HASH_START, launch->invocation.folder);
    for (size_t i = 0; i < launch->invocation.words.count; i++)
        key = hash_string(key, launch->invocation.words.items[i]);
    return process_scratch(launch->arena, key, error);
}

static const char *write_scratch(const Launch *launch, const char *name, const Text *text,
                                 Error *error) {
    const char *folder = scratch_folder(launch, error);
    const char *path = folder ? path_join(launch->arena, folder, name) : NULL;
    return path && file_write(path, text_string(text), text->length, error) ? path : NULL;
}

/* A source that is missing, or is a pipe or a device, is left to the compiler. */
static bool survey_sources(Launch *launch, Error *error) {
    const char *input_copy = NULL;
    for (size_t i = 0; i < launch->sources.count; i++)
        if (strcmp(launch->sources.items[i], "-") != 0 && !path_is_file(launch->sources.items[i]))
            return true;
    if (strings_have(&launch->sources, "-")) {
        Text *input = arena_text(launch->arena);
        char block[BUFSIZ];
        for (size_t count; (count = fread(block, 1, sizeof block, stdin));)
            text_add_bytes(input, block, count);
        launch->input = input;
        /* The copy's name is the one from which the compiler makes "-.o". */
        if (!(input_copy = write_scratch(launch, "-", input, error))) return false;
    }
    if (launch->sources.count)
        precompiled_undo(launch->arena, &launch->invocation, launch->sources.items[0]);
    for (size_t i = 0; i < launch->sources.count; i++) {
        Unit unit;
        if (!unit_survey(launch->weaver, &launch->invocation, launch->sources.items[i], input_copy,
                         &unit, error))
            return false;
        launch->uses_agent |= unit.survey.uses_agent;
        LIST_PUSH(launch->arena, &launch->units, unit);
    }
    return true;
}

/* When the game's own text is wrong, the compiler's account of it is the one to show. */
static int compiler_verdict(Launch *launch) {
    Strings words = invocation_dry_run(launch->arena, &launch->invocation, "-fsyntax-only");
    strings_append(launch->arena, &words, launch->added);
    ProcessStreams streams = {.input = launch->input, .messages = arena_text(launch->arena)};
    int status = process_run(launch->arena, words, &streams, NULL);
    if (status != EXIT_SUCCESS) fputs(text_string(streams.messages), stderr);
    return streams.messages->length ? status : EXIT_SUCCESS;
}

static void report_preprocessed(Launch *launch) {
    Strings files = invocation_values(launch->arena, &launch->invocation, ROLE_C_PREPROCESSED);
    for (size_t i = 0; i < files.count; i++) {
        Survey survey;
        if (survey_take(launch->arena, &launch->invocation, &launch->weaver->hints, files.items[i],
                        "", &survey, NULL) &&
            unit_may_match(launch->weaver, &survey))
            diagnose_warning(&launch->weaver->diagnostics, (Span){0},
                             "%s is not woven, since it is preprocessed; compile its source",
                             files.items[i]);
    }
}

/* Returns an exit status. */
static int weave_sources(Launch *launch, Error *error) {
    Weaver *weaver = launch->weaver;
    report_preprocessed(launch);
    if (!survey_sources(launch, error)) return EXIT_FAILURE;
    bool parsed = true;
    for (size_t i = 0; i < launch->units.count; i++) {
        Unit *unit = &launch->units.items[i];
        Error cause = {0};
        unwoven_report_outside(weaver, unit);
        if (!unit_may_match(weaver, &unit->survey)) continue;
        if (unit_weave(weaver, unit, &launch->woven, &cause)) continue;
        bool matters = cause.kind == ERROR_SYSTEM || unit_is_named(weaver, &unit->survey);
        unit_report_unparsed(weaver, &unit->survey, &cause, matters);
        parsed = false;
    }
    if (parsed && !weaver->diagnostics.errors) return EXIT_SUCCESS;
    int status = compiler_verdict(launch);
    if (status == EXIT_SUCCESS) return weaver->diagnostics.errors ? EXIT_FAILURE : EXIT_SUCCESS;
    weaver->diagnostics = (Diagnostics){.arena = launch->arena};
    return status;
}

static bool needs_verifying(const Launch *launch) {
    for (size_t i = 0; i < launch->units.count; i++) {
        const Survey *survey = &launch->units.items[i].survey;
        for (size_t j = 0; j < launch->woven.count; j++) {
            const WovenFile *woven = &launch->woven.items[j].file;
            const SurveyFile *file = survey_file(survey, woven->path);
            if (woven->included_as && (survey->incomplete || !file || file->is_fixed)) return true;
        }
    }
    return false;
}

/* A command that came in a response file may be too long to be given in any other way. */
static bool spell_command(Launch *launch, Strings words, Error *error) {
    Arena *arena = launch->arena;
    launch->command = (Strings){0};
    strings_append(arena, &launch->command, launch->invocation.compiler);
    if (!launch->invocation.has_response_file) {
        strings_append(arena, &launch->command, words);
        return true;
    }
    Text *text = arena_text(arena);
    for (size_t i = 0; i < words.count; i++) response_add(text, words.items[i]);
    const char *path = write_scratch(launch, "arguments", text, error);
    if (path) LIST_PUSH(arena, &launch->command, arena_printf(arena, "@%s", path));
    return path;
}

static bool stage_woven(Launch *launch, Error *error) {
    const char *scratch = scratch_folder(launch, error);
    Mirror *mirror = &launch->mirror;
    Invocation staged;
    if (!scratch ||
        !mirror_open(launch->arena, scratch, launch->invocation.folder, mirror, error) ||
        !staging_prepare(mirror, &launch->invocation, &launch->units, &launch->woven, &staged,
                         error))
        return false;
    /* ccache may give the way to the scratch folder as a relative path. */
    size_t way = path_base(scratch) - scratch;
    LIST_PUSH(launch->arena, &launch->depfile.prefixes, mirror->absolute + way);
    LIST_PUSH(launch->arena, &launch->depfile.prefixes, mirror->relative + way);
    if (needs_verifying(launch) && !staging_verify(mirror, &staged, &launch->woven, error))
        return false;
    Strings words = {0};
    for (size_t i = 0; i < staged.arguments.count; i++)
        argument_add_words(launch->arena, &staged.arguments.items[i], &words);
    return spell_command(launch, words, error);
}

static int run_compiler(Launch *launch, Strings more, Text *messages, Error *error) {
    Arena *arena = launch->arena;
    Strings words = {0}, depfiles = {0};
    strings_append(arena, &words, launch->command);
    strings_append(arena, &words, launch->added);
    strings_append(arena, &words, more);
    if (launch->depfile.prerequisites.count)
        depfiles = invocation_depfiles(arena, &launch->invocation);

    ProcessStreams streams = {.input = launch->input, .messages = messages};
    if (strings_have(&depfiles, "-")) streams.output = arena_text(arena);
    int status = process_run(arena, words, &streams, error);
    if (streams.output) {
        Text *rules = arena_text(arena);
        depfile_edit(arena, &launch->depfile, text_string(streams.output), rules);
        fputs(text_string(rules), stdout);
    }
    /* A compile that failed leaves rules too, and a path into the mirror would stop make. */
    for (size_t i = 0; i < depfiles.count; i++)
        if (!depfile_edit_file(arena, &launch->depfile, depfiles.items[i], error) && !status)
            status = EXIT_FAILURE;
    const char *record = invocation_value(&launch->invocation, ROLE_COMMAND_RECORD);
    if (record && launch->woven.count && !staging_mend_record(&launch->mirror, record, error) &&
        !status)
        status = EXIT_FAILURE;
    return status;
}

static int run_linker(Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    Linking linking = linking_inspect(arena, &launch->invocation);
    bool needs_agent = linking.needs_agent || launch->uses_agent || launch->woven.count;
    Strings agent = {0};
    if (needs_agent && !linking.is_static && !linking_add_agent(arena, &linking, &agent, error))
        return EXIT_FAILURE;

    int status = run_compiler(launch, agent, NULL, error);
    if (status != EXIT_SUCCESS && needs_agent && linking.is_static)
        error_set(
            error, ERROR_INVALID,
            "woven code needs the agent, a shared library, so it cannot be linked with -static");
    /* An archive's woven member was not taken, and the run path would be all that is left of us. */
    if (status == EXIT_SUCCESS && agent.count && linking_was_needless(arena, &linking))
        status = run_compiler(launch, (Strings){0}, arena_text(arena), error);
    if (status != EXIT_SUCCESS) return status;
    if (!linking_fill_stamps(arena, &linking, error)) return EXIT_FAILURE;
    if (!is_probe(launch))
        audit_output(launch->weaver, &linking, invocation_has(&launch->invocation, "-shared"));
    return launch->weaver->diagnostics.errors ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run_baked_linker(Launch *launch, Error *error) {
    Arena *arena = launch->arena;
    Linking linking = linking_inspect(arena, &launch->invocation);
    if (linking.unbaked) {
        error_set(error, ERROR_INVALID, "%s was woven without --bake; rebuild it from clean",
                  linking.unbaked);
        return EXIT_FAILURE;
    }
    Strings more = {0};
    if (linking.needs_agent || launch->woven.count) {
        if (!rebuild_load(launch->weaver, NULL)) return EXIT_FAILURE;
        aspects_warn_of_baking(launch->weaver->aspects, &launch->weaver->diagnostics);
        linking_add_baked(arena, &launch->invocation, &more);
    }
    return run_compiler(launch, more, NULL, error);
}

static int run(Launch *launch, Error *error) {
    Weaver *weaver = launch->weaver;
    const Invocation *invocation = &launch->invocation;
    bool has_c = launch->sources.count || invocation_value(invocation, ROLE_C_PREPROCESSED);
    if (has_c && !is_probe(launch)) {
        if (!rebuild_load(weaver, launch->sources.count ? launch->sources.items[0] : "-"))
            return EXIT_FAILURE;
        launch->depfile.prerequisites = rebuild_prerequisites(weaver, invocation);
        int status =
            invocation->stage <= STAGE_COMPILE ? weave_sources(launch, error) : EXIT_SUCCESS;
        if (status != EXIT_SUCCESS) return status;
        if (launch->woven.count && !stage_woven(launch, error)) return EXIT_FAILURE;
        /* Only woven code holds the defaults and the origins. */
        if (launch->woven.count)
            strings_append(launch->arena, &launch->depfile.prerequisites,
                           weaver->aspects->game_files);
        diagnostics_flush(&weaver->diagnostics, stderr);
    }
    bool is_final_link = invocation->stage == STAGE_LINK && !invocation_has(invocation, "-r");
    if (!is_final_link) return run_compiler(launch, (Strings){0}, NULL, error);
    return weaver->bake ? run_baked_linker(launch, error) : run_linker(launch, error);
}

int launch_compiler(Weaver *weaver, Strings words, Error *error) {
    Arena *arena = weaver->arena;
    Launch launch = {.weaver = weaver, .arena = arena, .command = words};
    launch.invocation = invocation_read(arena, weaver->folder, words);
    launch.sources = invocation_values(arena, &launch.invocation, ROLE_C_SOURCE);
    /* Given both as CC and as CMake's launcher, we come twice, and the inner one does the work. */
    bool passes = launch.invocation.stage == STAGE_NONE;
    for (size_t i = 0; i < launch.invocation.compiler.count; i++)
        passes |= strcmp(path_base(words.items[i]), "gamespect") == 0;
    if (passes && !launch.invocation.drained_pipe) return process_replace(arena, words, error);

    if (launch.sources.count || invocation_value(&launch.invocation, ROLE_OTHER_SOURCE)) {
        precompiled_add_origin(arena, &launch.invocation, &launch.added);
        const char *headers = install_path(arena, "include", error);
        if (!headers) return EXIT_FAILURE;
        LIST_PUSH(arena, &launch.added, "-idirafter");
        LIST_PUSH(arena, &launch.added, headers);
        if (weaver->bake) LIST_PUSH(arena, &launch.added, BAKED_FLAG);
    }
    int status = EXIT_FAILURE;
    if (!launch.invocation.drained_pipe ||
        spell_command(&launch, launch.invocation.expanded, error))
        status = passes ? run_compiler(&launch, (Strings){0}, NULL, error) : run(&launch, error);
    diagnostics_flush(&weaver->diagnostics, stderr);
    process_finish();
    return status;
}
