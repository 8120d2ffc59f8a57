#include "weaver/launcher/unit.h"

#include <string.h>

#include "base/install.h"
#include "weaver/language/match.h"
#include "weaver/language/route.h"
#include "weaver/launcher/path.h"

/* What a word in the text must be for a definition there to be one that advice is for. */
typedef struct {
    const Advice *advice;
    const char *word; /* A pattern. */
} Clue;

typedef struct {
    LIST(Clue) clues;
    Strings words;
} Clues;

/* A C++ definition need not name its scopes, so only a name's last word is looked for. */
static const char *last_word(const char *pattern) {
    if (*route_operator(pattern)) return "operator";
    const char *word = pattern + strlen(pattern);
    while (word > pattern && !strchr(":~", word[-1])) word--;
    return word;
}

static bool is_mentioned(const Survey *survey, const char *pattern) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (match_could_name(survey->files.items[i]->text, survey->files.items[i]->length, pattern))
            return true;
    return false;
}

static void add_clue(Arena *arena, const Survey *survey, const Route *route, Clues *out) {
    const char *word = route->pattern + strspn(route->pattern, ":");
    if (survey->is_cpp) word = last_word(word);
    /* A wildcard crosses "::", so the letters beside it may be a class's. */
    if (survey->is_cpp && strchr(word, '*') && is_mentioned(survey, route->pattern))
        word = "*";
    else if (survey->is_cpp && strcmp(word, "*") == 0)
        return;
    LIST_PUSH(arena, &out->clues, (Clue){route->advice, word});
    LIST_PUSH(arena, &out->words, word);
}

/* Advice is for functions by its own names, and by specs. */
static Clues gather_clues(const Weaver *weaver, const Survey *survey, bool with_wildcards) {
    const AspectSet *set = weaver->aspects;
    Clues clues = {0};
    for (size_t i = 0; i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        for (size_t j = 0; j < advice->names.count; j++) {
            Route route = route_start(set, advice, &advice->names.items[j],
                                      survey->is_cpp ? LANGUAGE_CPP : LANGUAGE_C);
            while (route_next(&route))
                if (with_wildcards || !route_is_wild(&route))
                    add_clue(weaver->arena, survey, &route, &clues);
        }
    }
    return clues;
}

static bool fits_clue(const void *context, const char *word, const SurveyFile *file) {
    const Clues *clues = context;
    for (size_t i = 0; i < clues->clues.count; i++)
        if (route_names(clues->clues.items[i].word, word) &&
            match_covers(clues->clues.items[i].advice, file->path))
            return true;
    return false;
}

static SurveyAnswer search(const Weaver *weaver, const Survey *survey, bool with_wildcards) {
    Clues clues = gather_clues(weaver, survey, with_wildcards);
    if (!clues.words.count)
        return survey->incomplete && survey->is_cpp ? SURVEY_CANNOT_TELL : SURVEY_NO;
    return survey_defines(weaver->arena, survey, &(SurveyWanted){clues.words, fits_clue, &clues});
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

bool unit_weave(Weaver *weaver, Unit *unit, WovenFiles *woven, Error *error) {
    const CTarget *target = unit_target(error);
    if (!target) return false;
    const SurveyFile *source = unit->survey.source;
    CRequest request = {
        .aspects = weaver->aspects,
        .compile = {.source = source->is_input ? source->path : source->spelled,
                    .folder = unit->invocation->folder,
                    .is_cpp = unit->survey.is_cpp,
                    .compiler = unit->invocation->compiler,
                    .flags = invocation_flags(weaver->arena, unit->invocation)},
        .project_name = name_in_project,
        .line_name = name_for_line,
        .context = unit,
    };
    if (source->is_input) LIST_PUSH(weaver->arena, &request.compile.flags, "-iquote.");
    if (weaver->bake) LIST_PUSH(weaver->arena, &request.compile.flags, BAKED_FLAG);
    CWeave *weave = &unit->weave;
    if (!target->weave(weaver->arena, &request, &weaver->diagnostics, weave, error)) return false;

    for (size_t i = 0; i < weave->files.count; i++) {
        const char *name = name_in_project(unit, weave->files.items[i].path);
        WovenFile file = {weave->files.items[i], name,
                          source->name,          functions_in(weaver->arena, weave, name),
                          unit->survey.is_cpp,   .own = weave->files.items[i]};
        merge(weaver, woven, &file);
    }
    return true;
}

void unit_report_unparsed(Weaver *weaver, const Survey *survey, const Error *cause, bool is_error) {
    weaver->diagnostics.lenient = !is_error;
    diagnose_error(&weaver->diagnostics, (Span){0}, "cannot weave %s: %s", survey->source->spelled,
                   cause->message);
    weaver->diagnostics.lenient = false;
}
