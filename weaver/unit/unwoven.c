#include "weaver/unit/unwoven.h"

#include <string.h>

#include "weaver/language/match/match.h"
#include "weaver/unit/pointcut_words.h"

/* What libclang made of a line. */
typedef enum { LINE_UNREAD, LINE_READ, LINE_IN_FUNCTION } LineState;

typedef struct {
    const SurveyFile *file;
    size_t count;
    char *states; /* Of each line, by its number. */
} Lines;

typedef struct {
    Arena *arena;
    const Unit *unit;
    LIST(Lines) files; /* In the survey's order. */
    LineState most;    /* Only lines up to this state are searched. */
} LineMap;

typedef struct {
    const SurveyFile *file;
    unsigned line;
} LineOrigin;

/* The project's share of the preprocessed unit. */
typedef struct {
    Outline outline;
    LIST(LineOrigin) origins; /* Of each of its lines. */
} Preprocessed;

static Lines *lines_of(const LineMap *map, const SurveyFile *file) {
    return file ? &map->files.items[file->index] : NULL;
}

static void mark(LineMap *map, const CStretches *stretches, LineState state) {
    for (size_t i = 0; i < stretches->count; i++) {
        const CStretch *stretch = &stretches->items[i];
        Lines *lines = lines_of(map, survey_file(&map->unit->survey, stretch->path));
        for (size_t at = stretch->first; lines && at <= stretch->last && at < lines->count; at++)
            lines->states[at] = (char)state;
    }
}

static void mark_lines(LineMap *map) {
    const Survey *survey = &map->unit->survey;
    for (size_t i = 0; i < survey->files.count; i++) {
        Lines lines = {survey->files.items[i], 2, NULL};
        for (size_t at = 0; at < lines.file->length; at++)
            lines.count += lines.file->text[at] == '\n';
        lines.states = arena_alloc(map->arena, lines.count, 1);
        LIST_PUSH(map->arena, &map->files, lines);
    }
    const CCoverage *coverage = &map->unit->request.coverage;
    mark(map, &coverage->files, LINE_READ);
    mark(map, &coverage->skipped, LINE_UNREAD);
    mark(map, &coverage->functions, LINE_IN_FUNCTION);
}

static bool is_searched(const void *context, const SurveyFile *file, unsigned line) {
    const LineMap *map = context;
    const Lines *lines = lines_of(map, file);
    return line < lines->count && lines->states[line] <= (char)map->most;
}

static bool seems_to_hold(LineMap *map, const PointcutWords *sought, LineState most) {
    map->most = most;
    SurveyFilter filter = {is_searched, map};
    return sought->count &&
           pointcut_words_search(map->arena, sought, &map->unit->survey, &filter) != SURVEY_NO;
}

/* A file that numbers its own lines cannot be followed. */
static const SurveyFile *file_marked(const LineMap *map, const char *spelled) {
    const Unit *unit = map->unit;
    const SurveyFile *file =
        survey_file(&unit->survey, invocation_real_path(map->arena, unit->invocation, spelled));
    return file && !file->outline.renumbers ? file : NULL;
}

static bool preprocess(const LineMap *map, Preprocessed *out) {
    Arena *arena = map->arena;
    const Survey *survey = &map->unit->survey;
    CompilerAnswer answer;
    if (!unit_ask(arena, map->unit, "-E", &answer)) return false;

    Text *text = arena_text(arena);
    LineOrigin origin = {0};
    LineMarker marker;
    for (const char *line; (line = question_next_line(arena, &answer.output));) {
        if (question_read_marker(arena, line, &marker)) {
            origin = (LineOrigin){file_marked(map, marker.file), marker.line};
        } else if (origin.file) {
            text_printf(text, "%s\n", line);
            LIST_PUSH(arena, &out->origins, origin);
            origin.line++;
        }
    }
    out->outline = outline_read(arena, text_string(text), text->length, survey->is_cpp);
    return true;
}

/* Returns whether it reported anything. */
static bool report_missed(Weaver *weaver, LineMap *map, const Preprocessed *compiled,
                          const PointcutWord *wanted) {
    /* A wildcard fits any word, so it is held only against what libclang never read. */
    map->most = strchr(wanted->word, '*') ? LINE_UNREAD : LINE_READ;
    const char *first = NULL;
    size_t more = 0;
    for (size_t i = 0; i < compiled->outline.words.count; i++) {
        const OutlineWord *word = &compiled->outline.words.items[i];
        LineOrigin origin = compiled->origins.items[word->line - 1];
        if (!word->has_body || !is_searched(map, origin.file, origin.line) ||
            !pointcut_word_fits(wanted, word->text, origin.file))
            continue;
        const SurveyFile *file = origin.file;
        if (file->is_outside && !match_could_name(file->text, file->length, wanted->scopes))
            continue;
        more += first != NULL;
        if (!first)
            first = arena_printf(map->arena, "'%s' (%s:%u)", word->text, origin.file->name,
                                 origin.line);
    }
    if (first)
        diagnose_warning(&weaver->diagnostics, wanted->pointcut->span,
                         "%s %s compiled without this advice", first,
                         more ? arena_printf(map->arena, "and %zu more are", more) : "is");
    return first;
}

static void report_all(Weaver *weaver, LineMap *map, const PointcutWords *sought,
                       const char *reason) {
    /* A unit that cannot be preprocessed does not compile either, and the compiler will say why. */
    Preprocessed compiled = {0};
    if (!preprocess(map, &compiled) || !compiled.origins.count) return;
    bool reported = false;
    for (size_t i = 0; i < sought->count; i++)
        reported |= report_missed(weaver, map, &compiled, &sought->items[i]);
    if (reported) diagnose_note(&weaver->diagnostics, "%s", reason);
}

void unwoven_report(Weaver *weaver, const Unit *unit, const char *reason) {
    LineMap map = {.arena = weaver->arena, .unit = unit};
    mark_lines(&map);
    PointcutWords all = pointcut_words_gather(weaver, &unit->survey, true);
    PointcutWords named = pointcut_words_gather(weaver, &unit->survey, false);
    if (seems_to_hold(&map, &all, LINE_UNREAD) || seems_to_hold(&map, &named, LINE_READ))
        report_all(weaver, &map, &all, reason);
}

void unwoven_report_outside(Weaver *weaver, const Unit *unit) {
    if (!unit->survey.wider) return;
    Unit wide = {
        .invocation = unit->invocation, .flags = unit->flags, .survey = *unit->survey.wider};
    LineMap map = {.arena = weaver->arena, .unit = &wide};
    mark_lines(&map);
    for (Lines *lines = map.files.items; lines < LIST_END(&map.files); lines++)
        if (!lines->file->is_outside) memset(lines->states, LINE_IN_FUNCTION, lines->count);
    PointcutWords named = pointcut_words_gather(weaver, &wide.survey, false);
    if (pointcut_words_search(map.arena, &named, &wide.survey,
                              &(SurveyFilter){is_searched, &map}) == SURVEY_LIKELY)
        report_all(weaver, &map, &named,
                   "that header is outside the project; give --root a folder that holds both, or "
                   "name its folder with -isystem if it is not the game's");
}
