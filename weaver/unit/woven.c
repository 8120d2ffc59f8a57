#include "weaver/unit/woven.h"

#include <string.h>

#include "weaver/print/edits.h"
#include "weaver/unit/origin_words.h"
#include "weaver/unit/unwoven.h"

static const char *name_in_project(void *context, const char *path) {
    const Unit *unit = context;
    const SurveyFile *file = survey_file(&unit->survey, path);
    return file ? file->name : project_name(&unit->survey.project, path);
}

static const char *name_for_line(void *context, const char *path, const char *spelled) {
    const Unit *unit = context;
    if (unit->portable) return name_in_project(context, path);
    const SurveyFile *file = survey_file(&unit->survey, path);
    return file ? file->spelled : spelled;
}

UnitFile *woven_find(const UnitFiles *woven, const char *path) {
    for (size_t i = 0; i < woven->count; i++)
        if (strcmp(woven->items[i].file.path, path) == 0) return &woven->items[i];
    return NULL;
}

static Strings functions_in(Arena *arena, const Weave *weave, const char *name) {
    Strings functions = {0};
    for (size_t i = 0; i < weave->matches.count; i++) {
        const HostFunction *function = weave->matches.items[i].match.function;
        if (strcmp(function->file, name) == 0)
            LIST_PUSH(arena, &functions,
                      arena_printf(arena, "%u %s %s", function->line, function->name,
                                   function->signature));
    }
    for (size_t i = 0; i < weave->uses.count; i++) {
        const WovenUse *use = &weave->uses.items[i];
        if (strcmp(use->file, name) == 0)
            LIST_PUSH(arena, &functions,
                      arena_printf(arena, "%u %s", use->line, use->variable->name.text));
    }
    return functions;
}

static bool covers(const UnitFile *a, const UnitFile *b) {
    for (size_t i = 0; i < b->functions.count; i++)
        if (!strings_have(&a->functions, b->functions.items[i])) return false;
    return true;
}

/* Units share one copy of a header. Where one sees more of it than another, as the unit that
 * holds a single-file library's implementation does, its copy serves both. */
static void keep_fuller(Weaver *weaver, UnitFile *kept, const UnitFile *added) {
    if (!covers(kept, added) && covers(added, kept)) {
        UnitFile *twin = kept->twin;
        *kept = *added;
        kept->twin = twin;
    } else if (!covers(kept, added)) {
        diagnose_error(&weaver->diagnostics, (Span){0},
                       "%s defines other functions for %s than for %s, so one woven copy cannot "
                       "serve both",
                       added->name, kept->unit, added->unit);
        diagnose_note(&weaver->diagnostics, "compile each by itself, with gamespect cc and -c");
    }
}

static void add_branch(Text *out, const char *directive, const WovenFile *file) {
    size_t mark = edits_first_offset(file->text, file->length);
    text_add(out, directive);
    text_add_bytes(out, file->text + mark, file->length - mark);
    text_add(out, "\n\n");
}

static void merge(Weaver *weaver, UnitFiles *woven, const UnitFile *added) {
    UnitFile *kept = woven_find(woven, added->file.path);
    if (!kept) {
        LIST_PUSH(weaver->arena, woven, *added);
        return;
    }
    if (kept->is_cpp != added->is_cpp && !kept->twin) {
        kept->twin = ARENA_NEW(weaver->arena, UnitFile);
        *kept->twin = *added;
    }
    keep_fuller(weaver, kept->is_cpp == added->is_cpp ? kept : kept->twin, added);
    if (!kept->twin) return;
    Text *both = arena_text(weaver->arena);
    add_branch(both, "#ifdef __cplusplus\n", kept->is_cpp ? &kept->own : &kept->twin->own);
    add_branch(both, "#else\n", kept->is_cpp ? &kept->twin->own : &kept->own);
    text_add(both, "#endif\n");
    kept->file.text = text_string(both);
    kept->file.length = both->length;
}

static CCompile compile_of(Arena *arena, const Unit *unit) {
    const Survey *survey = &unit->survey;
    CCompile compile = {.source = survey_source_path(survey),
                        .folder = unit->invocation->folder,
                        .is_cpp = survey->is_cpp,
                        .compiler = unit->invocation->compiler,
                        .flags = unit->flags,
                        .toolchain = survey->toolchain};
    /* libclang would read a copy again, where gcc does not. */
    for (size_t i = 0; i < survey->twins.count; i++) {
        const SurveyTwin *twin = &survey->twins.items[i];
        const char *text = arena_printf(arena, "#include \"%s\"\n", twin->first->path);
        if (twin->is_copy) LIST_PUSH(arena, &compile.stand_ins, (CStandIn){twin->path, text});
    }
    return compile;
}

static bool imports_module(const Survey *survey) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (survey->files.items[i]->outline.imports) return true;
    return false;
}

/* Why nothing in the unit can be woven, or NULL. */
static const char *find_obstacle(const Weaver *weaver, const Unit *unit) {
    if (unit->survey.source->outline.is_module) return "C++ modules are not woven";
    for (size_t i = 0; !weaver->bake && i < unit->flags.count; i++)
        if (strncmp(unit->flags.items[i], "-fpack-struct", strlen("-fpack-struct")) == 0)
            return "-fpack-struct would change the structs that woven code shares with the agent; "
                   "use #pragma pack";
    return NULL;
}

/* Advice that is left out is warned of, but a parameter must not be half tuned. */
static void leave_unwoven(Weaver *weaver, const Unit *unit, const char *reason) {
    unwoven_report(weaver, unit, reason);
    if (origin_words_search(weaver, &unit->survey) == SURVEY_LIKELY)
        diagnose_error(&weaver->diagnostics, (Span){0}, "cannot tune the numbers that %s uses: %s",
                       unit->survey.source->name, reason);
}

bool unit_weave(Weaver *weaver, Unit *unit, UnitFiles *woven, Error *error) {
    const SurveyFile *source = unit->survey.source;
    const char *obstacle = find_obstacle(weaver, unit);
    if (obstacle) {
        leave_unwoven(weaver, unit, obstacle);
        return true;
    }
    const Target *target = target_load("clang", error);
    if (!target) return false;
    unit->request = (CRequest){weaver->aspects, compile_of(weaver->arena, unit), name_in_project,
                               name_for_line, .context = unit};
    Weave *weave = &unit->weave;
    *weave =
        (Weave){weaver->arena, weaver->aspects, &weaver->diagnostics, .compile = &unit->request};
    Error cause = {0};
    if (!target->weave(weave, &cause)) {
        if (!imports_module(&unit->survey))
            return error_set(error, cause.kind, "%s", cause.message);
        leave_unwoven(weaver, unit,
                      "a source that imports or implements a C++ module is not woven");
        return true;
    }
    unwoven_report(weaver, unit,
                   "libclang did not see what the compiler sees there, as when an #if uses "
                   "__has_builtin or __has_feature");

    for (size_t i = 0; i < weave->files.count; i++) {
        /* libclang may have come to a header by way of its twin. */
        const SurveyFile *surveyed = survey_file(&unit->survey, weave->files.items[i].path);
        if (surveyed) weave->files.items[i].path = surveyed->path;
        const char *name = name_in_project(unit, weave->files.items[i].path);
        UnitFile file = {weave->files.items[i], name,
                         source->name,          functions_in(weaver->arena, weave, name),
                         unit->survey.is_cpp,   .own = weave->files.items[i]};
        merge(weaver, woven, &file);
    }
    return true;
}
