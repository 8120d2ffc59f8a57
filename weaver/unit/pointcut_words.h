/* Tells from a survey alone whether a unit may define a function that advice is for. */
#pragma once

#include "weaver/project/weaver.h"
#include "weaver/survey/survey.h"

/* A clue is what a word in the text must be for a definition there to be one that advice is for. */
typedef struct {
    const Advice *advice;
    const Name *pointcut;
    const char *word;   /* A pattern. */
    const char *scopes; /* What the name has before it, such as "Ship::". */
} Clue;

typedef LIST(Clue) Clues;

Clues clues_gather(const Weaver *weaver, const Survey *survey, bool with_wildcards);
bool clue_fits(const Clue *clue, const char *word, const SurveyFile *file);
/* `filter` may be NULL, to search the whole text. */
SurveyAnswer clues_search(Arena *arena, const Clues *clues, const Survey *survey,
                          const SurveyFilter *filter);
