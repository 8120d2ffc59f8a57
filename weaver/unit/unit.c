#include "weaver/unit/unit.h"

#include <string.h>

#include "base/install.h"
#include "weaver/compiler/toolchain.h"
#include "weaver/launcher/path.h"
#include "weaver/unit/pointcut_words.h"
#include "weaver/unit/unwoven.h"

bool unit_survey(const Weaver *weaver, Invocation *invocation, const char *source,
                 const char *input_copy, Unit *out, Error *error) {
    Arena *arena = weaver->arena;
    const char *headers = install_path(arena, "include", error);
    toolchain_learn(arena, invocation, source);
    *out = (Unit){.invocation = invocation, .flags = invocation_flags(arena, invocation)};
    if (!headers ||
        !survey_take(arena, invocation, &weaver->hints, source, input_copy, &out->survey, error))
        return false;
    /* gamespect itself may lie inside the game's folder. */
    LIST_PUSH(arena, &out->survey.project.outside, headers);
    LIST_PUSH(arena, &out->flags, arena_printf(arena, "-idirafter%s", headers));
    if (out->survey.source->is_input) LIST_PUSH(arena, &out->flags, "-iquote.");
    if (weaver->bake) LIST_PUSH(arena, &out->flags, BAKED_FLAG);
    return true;
}

static SurveyAnswer search(const Weaver *weaver, const Survey *survey, bool with_wildcards) {
    Clues clues = clues_gather(weaver, survey, with_wildcards);
    return clues_search(weaver->arena, &clues, survey, NULL);
}

bool unit_may_match(const Weaver *weaver, const Survey *survey) {
    return search(weaver, survey, true) != SURVEY_NO;
}

bool unit_is_named(const Weaver *weaver, const Survey *survey) {
    return search(weaver, survey, false) == SURVEY_LIKELY;
}

const CTarget *unit_target(Error *error) { return install_load("clang", "c_target", error); }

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

WovenFile *woven_find(const WovenFiles *woven, const char *path) {
    for (size_t i = 0; i < woven->count; i++)
        if (strcmp(woven->items[i].file.path, path) == 0) return &woven->items[i];
    return NULL;
}

static Strings functions_in(Arena *arena, const CWeave *weave, const char *name) {
    Strings functions = {0};
    for (size_t i = 0; i < weave->functions.count; i++) {
        const CFunction *function = &weave->functions.items[i];
        if (function->matches.count && strcmp(function->file, name) == 0)
            LIST_PUSH(arena, &functions,
                      arena_printf(arena, "%u %s %s", function->line, function->name,
                                   function->signature));
    }
    return functions;
}

static bool covers(const WovenFile *a, const WovenFile *b) {
    for (size_t i = 0; i < b->functions.count; i++)
        if (!strings_have(&a->functions, b->functions.items[i])) return false;
    return true;
}

/* Units share one copy of a header. Where one sees more of it than another, as the unit that
 * holds a single-file library's implementation does, its copy serves both. */
static void keep_fuller(Weaver *weaver, WovenFile *kept, const WovenFile *added) {
    if (!covers(kept, added) && covers(added, kept)) {
        WovenFile *twin = kept->twin;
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

static void add_branch(Text *out, const char *directive, const CWovenFile *file) {
    size_t mark = strncmp(file->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text_add(out, directive);
    text_add_bytes(out, file->text + mark, file->length - mark);
    text_add(out, "\n\n");
}

static void merge(Weaver *weaver, WovenFiles *woven, const WovenFile *added) {
    WovenFile *kept = woven_find(woven, added->file.path);
    if (!kept) {
        LIST_PUSH(weaver->arena, woven, *added);
        return;
    }
    if (kept->is_cpp != added->is_cpp && !kept->twin) {
        kept->twin = ARENA_NEW(weaver->arena, WovenFile);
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

bool unit_weave(Weaver *weaver, Unit *unit, WovenFiles *woven, Error *error) {
    const SurveyFile *source = unit->survey.source;
    const char *obstacle = find_obstacle(weaver, unit);
    if (obstacle) {
        unwoven_report(weaver, unit, obstacle);
        return true;
    }
    const CTarget *target = unit_target(error);
    if (!target) return false;
    CRequest request = {weaver->aspects, compile_of(weaver->arena, unit), name_in_project,
                        name_for_line, unit};
    CWeave *weave = &unit->weave;
    Error cause = {0};
    if (!target->weave(weaver->arena, &request, &weaver->diagnostics, weave, &cause)) {
        if (!imports_module(&unit->survey))
            return error_set(error, cause.kind, "%s", cause.message);
        unwoven_report(weaver, unit, "a source that imports or implements a C++ module is not woven");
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
        WovenFile file = {weave->files.items[i], name,
                          source->name,          functions_in(weaver->arena, weave, name),
                          unit->survey.is_cpp,   .own = weave->files.items[i]};
        merge(weaver, woven, &file);
    }
    return true;
}

bool unit_ask(Arena *arena, const Unit *unit, const char *stage_flag, Answer *out) {
    Strings question = {0};
    strings_append(arena, &question, unit->invocation->compiler);
    strings_append(arena, &question, unit->flags);
    question_add(arena, &question,
                 (const char *[]){"-w", stage_flag, unit->survey.is_cpp ? "-xc++" : "-xc",
                                  survey_source_path(&unit->survey), NULL});
    return question_ask(arena, unit->invocation, question, out);
}

void unit_report_unparsed(Weaver *weaver, const Survey *survey, const Error *cause, bool is_error) {
    weaver->diagnostics.lenient = !is_error;
    diagnose_error(&weaver->diagnostics, (Span){0}, "cannot weave %s: %s", survey->source->spelled,
                   cause->message);
    weaver->diagnostics.lenient = false;
}
