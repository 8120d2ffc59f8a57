/* Patterns in any text file, such as "[shotgun] ... damage = $". */
#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "weaver/language/model/numeral.h"
#include "weaver/language/model/words.h"
#include "weaver/origins/search.h"
#include "weaver/print/edits.h"

static const char spaces[] = " \t\r\n", blanks[] = " \t", gap[] = "...";

static bool is_word_byte(char c) { return isalnum((unsigned char)c) || c == '_' || c & 0x80; }

/* A token is a number, a word, or any other one character. */
static size_t token_length(const char *at) {
    size_t sign = *at == '-', length = numeral_length(at + sign, 0);
    if (length) return sign + length;
    while (is_word_byte(at[length])) length++;
    return length ? length : *at != '\0';
}

static bool same_token(const char *a, const char *b) {
    size_t length = token_length(a);
    return length == token_length(b) && !memcmp(a, b, length);
}

typedef struct {
    const char *text, *pattern;
    const char *start;  /* Of the match in hand. */
    const char *number; /* What `$` stood for, or what was there in the place of a number. */
    bool lacks_number;
} Matcher;

static bool starts_line(const Matcher *matcher, const char *at) {
    while (at > matcher->text && strchr(blanks, at[-1])) at--;
    return at == matcher->text || strchr("\r\n", at[-1]);
}

/* The token after spaces, and after lines that are comments unless the pattern is about one. */
static const char *next_token(const Matcher *matcher, const char *at) {
    static const char *const comments[] = {"#", ";", "//", "--", NULL};
    for (;; at += strcspn(at, "\r\n")) {
        at += strspn(at, spaces);
        if (!words_start(comments, at) || !starts_line(matcher, at) || *at == *matcher->pattern)
            return at;
    }
}

/* Matches up to the pattern's next gap or its end, and moves both on. */
static bool match_run(Matcher *matcher, const char **pattern, const char **text) {
    const char *wanted = *pattern, *at = *text;
    for (; *(wanted += strspn(wanted, spaces)) && strncmp(wanted, gap, strlen(gap)) != 0;
         wanted += token_length(wanted)) {
        if (*wanted != '$') {
            at = next_token(matcher, at);
            /* The pattern may have the sign, as in "fall = -$". */
            bool is_sign = *wanted == '-' && *at == '-' && token_length(wanted) == 1;
            if (!is_sign && !same_token(wanted, at)) return false;
            at += token_length(wanted);
            continue;
        }
        at += strspn(at, blanks);
        matcher->number = at += *at == '+';
        matcher->lacks_number = wanted > matcher->pattern;
        if (!numeral_length(at + (*at == '-'), 0)) return false;
        at += token_length(at);
        /* 1.2.3 is a version, and 1_000 is not 1. Nor is 1,5, unless the pattern has commas. */
        bool joins = *at == '.' || *at == '_' || (*at == ',' && !strchr(matcher->pattern, ','));
        if (joins && isdigit((unsigned char)at[1])) return false;
        matcher->lacks_number = false;
    }
    *pattern = wanted, *text = at;
    return true;
}

static size_t indentation(const Matcher *matcher, const char *at) {
    while (at > matcher->text && !strchr("\r\n", at[-1])) at--;
    return strspn(at, blanks);
}

/* A gap stays in the section that the match began in, so that a line missing there is not taken
 * from the next. That ends at a line that starts as the match did, where an indented body ends, or
 * at the brace that closes it. */
static bool pass_gap(Matcher *matcher, const char **pattern, const char **text) {
    *pattern += strlen(gap);
    size_t margin = indentation(matcher, matcher->start);
    const char *at = next_token(matcher, *text);
    int depth = *at == '{' ? -1 : 0;
    for (bool indented = false; *at; at = next_token(matcher, at + token_length(at))) {
        if (starts_line(matcher, at)) {
            bool is_inside = indentation(matcher, at) > margin;
            if (same_token(at, matcher->start) || (indented && !is_inside)) return false;
            indented = is_inside;
        }
        *text = at;
        if (match_run(matcher, pattern, text)) return true;
        if ((depth += (*at == '{') - (*at == '}')) < 0) return false;
    }
    return false;
}

static bool match_at(Matcher *matcher, const char *at) {
    const char *pattern = matcher->pattern;
    matcher->start = at;
    matcher->lacks_number = false;
    bool ok = match_run(matcher, &pattern, &at);
    while (ok && *pattern) ok = pass_gap(matcher, &pattern, &at);
    return ok;
}

/* The lines that have the pattern's last word before its number, or the word nearest to that. */
static void note_nearest(Search *search, const GameFile *file) {
    Suggestion suggestion = {0};
    for (const char *at = search->from->pattern.text; *at != '$'; at += token_length(at))
        if (is_word_byte(*at)) suggestion.typed = arena_copy(search->arena, at, token_length(at));
    if (!suggestion.typed) return;
    const char *text = file->source.text;
    bool is_there = words_mention(text, file->source.length, suggestion.typed);
    for (const char *at = text; !is_there && *at; at += token_length(at))
        if (is_word_byte(*at))
            suggest_consider(&suggestion, arena_copy(search->arena, at, token_length(at)));
    const char *word = is_there ? suggestion.typed : suggestion.best;
    size_t shown = 0;
    for (const char *at = text; word && *at && shown < NOTES_SHOWN; at += token_length(at))
        if (same_token(at, word)) search_note(search, file, (size_t)(at - text)), shown++;
}

static bool search_text(Search *search, const GameFile *file) {
    Name pattern = search->from->pattern;
    if (strchr(pattern.text, '$') != strrchr(pattern.text, '$'))
        return diagnose_error(search->diagnostics, pattern.span, "a file's pattern has one $");
    const Source *source = &file->source;
    Matcher matcher = {.text = source->text + edits_first_offset(source->text, source->length),
                       .pattern = pattern.text + strspn(pattern.text, spaces)};
    const char *last = NULL;
    for (const char *at = matcher.text; *(at = next_token(&matcher, at)); at += token_length(at)) {
        bool matches = match_at(&matcher, at);
        /* Were it passed over, each later row would take its neighbour's number. */
        if (!matches && matcher.lacks_number && search->variable->param.axis_count) {
            diagnose_error(search->diagnostics, pattern.span, "a row in %s has no plain number",
                           source->name);
            return search_note(search, file, (size_t)(matcher.number - source->text)), false;
        }
        if (!matches || matcher.number == last) continue;
        NumberHit *hit = search_add_data(search, file, last = matcher.number);
        if (!hit) {
            diagnose_error(search->diagnostics, pattern.span, "this number is too large");
            return search_note(search, file, (size_t)(last - source->text)), false;
        }
        /* Along an axis, each match is the next row. */
        const Param *param = &search->variable->param;
        hit->axis_count = param->axis_count > 0;
        hit->rows[0].place = param->axes[0].from + (int64_t)search->hits.count - 1;
    }
    if (search->hits.count) return true;
    diagnose_error(search->diagnostics, pattern.span, "this matches nothing in %s", source->name);
    return note_nearest(search, file), false;
}

bool search_data(Search *search) {
    const From *from = search->from;
    const GameFile *file = catalog_data(search->catalog, from->file, search->diagnostics);
    if (!file) return false;
    return strchr(from->pattern.text, '$') ? search_text(search, file) : search_json(search, file);
}
