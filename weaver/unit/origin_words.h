/* Tells from a survey alone whether a unit may use a number that a `from` parameter stands for. */
#pragma once

#include "weaver/project/weaver.h"
#include "weaver/survey/survey.h"

/* Only "no" is certain. */
SurveyAnswer origin_words_search(const Weaver *weaver, const Survey *survey);
