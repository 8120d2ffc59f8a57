/* Searches a survey for definitions, through the macros that may make them. */
#include <stdlib.h>
#include <string.h>

#include "weaver/survey/survey.h"

typedef struct {
    const OutlineMacro *macro;
    const SurveyFile *tried_in; /* The file for which it has been expanded already. */
} Definition;

typedef struct {
    LIST(Definition) definitions; /* By name. One name may have several. */
    const SurveyWanted *wanted;
    bool pasted;
} MacroSearch;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Definition *)a)->macro->name, ((const Definition *)b)->macro->name);
}

static void add_macros(Arena *arena, MacroSearch *search, const Outline *outline) {
    for (size_t i = 0; i < outline->macros.count; i++)
        LIST_PUSH(arena, &search->definitions, (Definition){&outline->macros.items[i], NULL});
}

/* Compares each end of the pasted name with the pattern's, as far as the nearest `*`. */
static bool paste_fits(const OutlinePaste *paste, const char *pattern) {
    for (size_t i = 0; paste->start[i] && pattern[i] != '*'; i++)
        if (paste->start[i] != pattern[i]) return false;
    size_t at = strlen(pattern);
    for (size_t left = strlen(paste->end); left && !(at && pattern[at - 1] == '*');)
        if (!at || paste->end[--left] != pattern[--at]) return false;
    return true;
}

/* The pasted name may also be that of a macro, which may then define anything. */
static bool may_paste_wanted(const MacroSearch *search, const OutlinePaste *paste) {
    for (size_t i = 0; i < search->wanted->patterns.count; i++)
        if (paste_fits(paste, search->wanted->patterns.items[i])) return true;
    for (size_t i = 0; i < search->definitions.count; i++)
        if (paste_fits(paste, search->definitions.items[i].macro->name)) return true;
    return false;
}

static bool may_expand_to_wanted(MacroSearch *search, const char *word, const SurveyFile *file) {
    if (!search->definitions.count) return false;
    Definition *first = search->definitions.items, *end = first + search->definitions.count;
    Definition key = {.macro = &(OutlineMacro){.name = word}};
    Definition *at = bsearch(&key, first, search->definitions.count, sizeof key, by_name);
    if (!at) return false;
    while (at > first && by_name(at - 1, &key) == 0) at--;
    for (; at < end && by_name(at, &key) == 0 && at->tried_in != file; at++) {
        at->tried_in = file;
        for (size_t i = 0; i < at->macro->pastes.count; i++)
            search->pasted |= may_paste_wanted(search, &at->macro->pastes.items[i]);
        for (size_t i = 0; i < at->macro->words.count; i++) {
            const char *inner = at->macro->words.items[i];
            if (search->wanted->wants(search->wanted->context, inner, file)) return true;
            if (may_expand_to_wanted(search, inner, file)) return true;
        }
    }
    return false;
}

SurveyAnswer survey_defines(Arena *arena, const Survey *survey, const SurveyWanted *wanted) {
    MacroSearch search = {.wanted = wanted};
    const SurveyFilter *filter = wanted->filter;
    add_macros(arena, &search, &survey->command_line);
    for (size_t i = 0; i < survey->files.count; i++)
        add_macros(arena, &search, &survey->files.items[i]->outline);
    LIST_SORT(search.definitions, by_name);

    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *file = survey->files.items[i];
        for (size_t j = 0; j < file->outline.words.count; j++) {
            const OutlineWord *word = &file->outline.words.items[j];
            if (filter && !filter->takes(filter->context, file, word->line)) continue;
            if (word->may_be_defined && wanted->wants(wanted->context, word->text, file))
                return SURVEY_LIKELY;
            if (may_expand_to_wanted(&search, word->text, file)) return SURVEY_LIKELY;
        }
    }
    return search.pasted || survey->incomplete ? SURVEY_CANNOT_TELL : SURVEY_NO;
}
