/* Tells from a survey alone whether a unit may define a function that advice is for. */
#pragma once

#include "weaver/project/weaver.h"
#include "weaver/survey/survey.h"

/* What a word in the text must be, for a definition there to be one that a pointcut names. */
typedef struct {
    const Advice *advice;
    const Name *pointcut;
    const char *word;   /* A pattern. */
    const char *scopes; /* What the name has before it, such as "Ship::". */
} PointcutWord;

typedef LIST(PointcutWord) PointcutWords;

PointcutWords pointcut_words_gather(const Weaver *weaver, const Survey *survey,
                                    bool with_wildcards);
/* Whether the unit may hold a call or a write that advice is for. */
bool pointcut_words_find_place(const Weaver *weaver, const Survey *survey);
bool pointcut_word_fits(const PointcutWord *wanted, const char *word, const SurveyFile *file);
/* `filter` may be NULL, to search the whole text. */
SurveyAnswer pointcut_words_search(Arena *arena, const PointcutWords *sought, const Survey *survey,
                                   const SurveyFilter *filter);
