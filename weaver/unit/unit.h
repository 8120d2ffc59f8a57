/* A *unit* is one C or C++ source, as one compiler command reads it. */
#pragma once

#include "weaver/compiler/question.h"
#include "weaver/project/weaver.h"
#include "weaver/survey/survey.h"
#include "weaver/targets/c/clang/request.h"

typedef struct {
    const Invocation *invocation;
    Strings flags; /* The invocation's, and those that we add. */
    Survey survey;
    /* For a copy that is kept, #line gives names in the project, not this compile's spellings. */
    bool portable;
    CRequest request; /* With its answers, after unit_weave. */
    Weave weave;      /* The same. */
} Unit;

typedef LIST(Unit) Units;

/* Asks the compiler how it would read the source, and takes a survey, as survey_take does. */
bool unit_survey(const Weaver *weaver, Invocation *invocation, const char *source,
                 const char *input_copy, Unit *out, Error *error);
/* False only when no pointcut can match in the unit, and it uses no number that is tuned. */
bool unit_may_match(const Weaver *weaver, const Survey *survey);
/* Whether the unit seems to define a function that a pointcut names without a wildcard, or to
 * use a number that is tuned. */
bool unit_is_named(const Weaver *weaver, const Survey *survey);

/* Runs the compiler on the unit's source with one more flag, such as -E, as question_ask does. */
bool unit_ask(Arena *arena, const Unit *unit, const char *stage_flag, CompilerAnswer *out);
/* A unit that only a wildcard could match is left as it is, with a warning. */
void unit_report_unparsed(Weaver *weaver, const Survey *survey, const Error *cause, bool is_error);

/* Adds the entries of the compile_commands.json in `folder`. */
bool unit_read_compiles(Arena *arena, const char *folder, CCompiles *out, Error *error);
