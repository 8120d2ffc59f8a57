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
    LineState most;    /* The lines in doubt are those up to this state. */
} Net;

typedef struct {
    const SurveyFile *file;
    unsigned line;
} Origin;

/* The project's share of the preprocessed unit. */
typedef struct {
    Outline outline;
    LIST(Origin) origins; /* Of each of its lines. */
} Compiled;

static Lines *lines_of(const Net *net, const SurveyFile *file) {
    return file ? &net->files.items[file->index] : NULL;
}

static void mark(Net *net, const CStretches *stretches, LineState state) {
    for (size_t i = 0; i < stretches->count; i++) {
        const CStretch *stretch = &stretches->items[i];
        Lines *lines = lines_of(net, survey_file(&net->unit->survey, stretch->path));
        for (size_t at = stretch->first; lines && at <= stretch->last && at < lines->count; at++)
            lines->states[at] = (char)state;
    }
}

static void mark_lines(Net *net) {
    const Survey *survey = &net->unit->survey;
    for (size_t i = 0; i < survey->files.count; i++) {
        Lines lines = {survey->files.items[i], 2, NULL};
        for (size_t at = 0; at < lines.file->length; at++)
            lines.count += lines.file->text[at] == '\n';
        lines.states = arena_alloc(net->arena, lines.count, 1);
        LIST_PUSH(net->arena, &net->files, lines);
    }
    const CCoverage *coverage = &net->unit->weave.coverage;
    mark(net, &coverage->files, LINE_READ);
    mark(net, &coverage->skipped, LINE_UNREAD);
    mark(net, &coverage->functions, LINE_IN_FUNCTION);
}

static bool is_in_doubt(const void *context, const SurveyFile *file, unsigned line) {
    const Net *net = context;
    const Lines *lines = lines_of(net, file);
    return line < lines->count && lines->states[line] <= (char)net->most;
}

static bool seems_to_hold(Net *net, const Clues *clues, LineState most) {
    net->most = most;
    SurveyFilter filter = {is_in_doubt, net};
    return clues->count &&
           clues_search(net->arena, clues, &net->unit->survey, &filter) != SURVEY_NO;
}

/* A file that numbers its own lines cannot be followed. */
static const SurveyFile *file_marked(const Net *net, const char *spelled) {
    const Unit *unit = net->unit;
    const SurveyFile *file =
        survey_file(&unit->survey, invocation_real_path(net->arena, unit->invocation, spelled));
    return file && !file->outline.renumbers ? file : NULL;
}

static bool preprocess(const Net *net, Compiled *out) {
    Arena *arena = net->arena;
    const Survey *survey = &net->unit->survey;
    Answer answer;
    if (!unit_ask(arena, net->unit, "-E", &answer)) return false;

    Text *text = arena_text(arena);
    Origin origin = {0};
    LineMarker marker;
    for (const char *line; (line = question_next_line(arena, &answer.output));) {
        if (question_read_marker(arena, line, &marker)) {
            origin = (Origin){file_marked(net, marker.file), marker.line};
        } else if (origin.file) {
            text_printf(text, "%s\n", line);
            LIST_PUSH(arena, &out->origins, origin);
            origin.line++;
        }
    }
    out->outline =
        (survey->is_cpp ? outline_read_cpp : outline_read)(arena, text_string(text), text->length);
    return true;
}

/* Returns whether it reported anything. */
static bool report_missed(Weaver *weaver, Net *net, const Compiled *compiled, const Clue *clue) {
    /* A wildcard fits any word, so it is held only against what libclang never read. */
    net->most = strchr(clue->word, '*') ? LINE_UNREAD : LINE_READ;
    const char *first = NULL;
    size_t more = 0;
    for (size_t i = 0; i < compiled->outline.words.count; i++) {
        const OutlineWord *word = &compiled->outline.words.items[i];
        Origin origin = compiled->origins.items[word->line - 1];
        if (!word->has_body || !is_in_doubt(net, origin.file, origin.line) ||
            !clue_fits(clue, word->text, origin.file))
            continue;
        const SurveyFile *file = origin.file;
        if (file->is_outside && !match_could_name(file->text, file->length, clue->scopes)) continue;
        more += first != NULL;
        if (!first)
            first = arena_printf(net->arena, "'%s' (%s:%u)", word->text, origin.file->name,
                                 origin.line);
    }
    if (first)
        diagnose_warning(&weaver->diagnostics, clue->pointcut->span,
                         "%s %s compiled without this advice", first,
                         more ? arena_printf(net->arena, "and %zu more are", more) : "is");
    return first;
}

static void report_all(Weaver *weaver, Net *net, const Clues *clues, const char *reason) {
    /* A unit that cannot be preprocessed does not compile either, and the compiler will say why. */
    Compiled compiled = {0};
    if (!preprocess(net, &compiled) || !compiled.origins.count) return;
    bool reported = false;
    for (size_t i = 0; i < clues->count; i++)
        reported |= report_missed(weaver, net, &compiled, &clues->items[i]);
    if (reported) diagnose_note(&weaver->diagnostics, "%s", reason);
}

void unwoven_report(Weaver *weaver, const Unit *unit, const char *reason) {
    Net net = {.arena = weaver->arena, .unit = unit};
    mark_lines(&net);
    Clues all = clues_gather(weaver, &unit->survey, true);
    Clues named = clues_gather(weaver, &unit->survey, false);
    if (seems_to_hold(&net, &all, LINE_UNREAD) || seems_to_hold(&net, &named, LINE_READ))
        report_all(weaver, &net, &all, reason);
}

void unwoven_report_outside(Weaver *weaver, const Unit *unit) {
    if (!unit->survey.wider) return;
    Unit wide = {
        .invocation = unit->invocation, .flags = unit->flags, .survey = *unit->survey.wider};
    Net net = {.arena = weaver->arena, .unit = &wide};
    mark_lines(&net);
    for (Lines *lines = net.files.items; lines < net.files.items + net.files.count; lines++)
        if (!lines->file->is_outside) memset(lines->states, LINE_IN_FUNCTION, lines->count);
    Clues named = clues_gather(weaver, &wide.survey, false);
    if (clues_search(net.arena, &named, &wide.survey, &(SurveyFilter){is_in_doubt, &net}) ==
        SURVEY_LIKELY)
        report_all(weaver, &net, &named,
                   "that header is outside the project; give --root a folder that holds both, or "
                   "name its folder with -isystem if it is not the game's");
}
