#include "weaver/unit/pointcut_words.h"

#include <string.h>

#include "weaver/language/match/match.h"
#include "weaver/language/match/route.h"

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

static void add_word(Arena *arena, const Survey *survey, const PointcutRoute *route,
                     PointcutWords *out) {
    const char *word = route->pattern + strspn(route->pattern, ":");
    if (survey->is_cpp) word = last_word(word);
    const char *scopes = *route_operator(route->pattern)
                             ? ""
                             : arena_copy(arena, route->pattern, word - route->pattern);
    /* A wildcard crosses "::", so the letters beside it may be a class's. */
    if (survey->is_cpp && strchr(word, '*') && is_mentioned(survey, route->pattern))
        word = "*";
    else if (survey->is_cpp && strcmp(word, "*") == 0)
        return;
    LIST_PUSH(arena, out, (PointcutWord){route->advice, route->pointcut, word, scopes});
}

/* Advice is for functions by its own names, and by specs. */
PointcutWords pointcut_words_gather(const Weaver *weaver, const Survey *survey,
                                    bool with_wildcards) {
    const AspectSet *set = weaver->aspects;
    PointcutWords sought = {0};
    for (size_t i = 0; i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        for (size_t j = 0; !advice->joins && j < advice->names.count; j++) {
            PointcutRoute route = route_start(set, advice, &advice->names.items[j],
                                              survey->is_cpp ? LANGUAGE_CPP : LANGUAGE_C);
            while (route_next(&route))
                if (with_wildcards || !route_is_wild(&route))
                    add_word(weaver->arena, survey, &route, &sought);
        }
    }
    return sought;
}

/* A survey knows no word inside a body, so a call or a write may be wherever its name is. */
bool pointcut_words_find_place(const Weaver *weaver, const Survey *survey) {
    const AspectSet *set = weaver->aspects;
    for (size_t i = 0; i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        bool has_caller = advice->joins && !advice->callers.count;
        for (size_t j = 0; j < advice->callers.count; j++)
            has_caller |= is_mentioned(survey, advice->callers.items[j].text);
        for (size_t j = 0; has_caller && j < advice->names.count; j++)
            for (PointcutRoute route = route_start(set, advice, &advice->names.items[j],
                                                   survey->is_cpp ? LANGUAGE_CPP : LANGUAGE_C);
                 route_next(&route);)
                if (is_mentioned(survey, last_word(route.pattern))) return true;
        if (advice->joins && survey->incomplete) return true;
    }
    return false;
}

bool pointcut_word_fits(const PointcutWord *wanted, const char *word, const SurveyFile *file) {
    return route_names(wanted->word, word) && match_covers(wanted->advice, file->path);
}

static bool fits_any(const void *context, const char *word, const SurveyFile *file) {
    const PointcutWords *sought = context;
    for (size_t i = 0; i < sought->count; i++)
        if (pointcut_word_fits(&sought->items[i], word, file)) return true;
    return false;
}

SurveyAnswer pointcut_words_search(Arena *arena, const PointcutWords *sought, const Survey *survey,
                                   const SurveyFilter *filter) {
    if (!sought->count)
        return survey->incomplete && survey->is_cpp ? SURVEY_CANNOT_TELL : SURVEY_NO;
    Strings words = {0};
    for (size_t i = 0; i < sought->count; i++) LIST_PUSH(arena, &words, sought->items[i].word);
    return survey_defines(arena, survey, &(SurveyWanted){words, fits_any, sought, filter});
}
