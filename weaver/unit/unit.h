/* Weaves C translation units through the C target, and gathers the files that they change. */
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
    CWeave weave; /* Set by unit_weave. */
} Unit;

typedef LIST(Unit) Units;

typedef struct WovenFile {
    CWovenFile file;
    const char *name, *unit; /* In the project: the file, and the source that it was woven for. */
    Strings functions;       /* The woven ones. */

    /* A header that both C and C++ read is woven for each, and then `file` holds the two. */
    bool is_cpp;
    CWovenFile own;
    struct WovenFile *twin;
} WovenFile;

typedef LIST(WovenFile) WovenFiles;

/* Asks the compiler how it would read the source, and takes a survey, as survey_take does. */
bool unit_survey(const Weaver *weaver, Invocation *invocation, const char *source,
                 const char *input_copy, Unit *out, Error *error);
/* False only when no pointcut can match in the unit. */
bool unit_may_match(const Weaver *weaver, const Survey *survey);
/* Whether the unit seems to define a function that a pointcut names without a wildcard. */
bool unit_is_named(const Weaver *weaver, const Survey *survey);

const CTarget *unit_target(Error *error);
/* Parses the unit, and adds what it changes to `woven`. False means that it does not parse, or,
 * with ERROR_SYSTEM, that libclang is missing. What is wrong with advice goes to the diagnostics.
 */
bool unit_weave(Weaver *weaver, Unit *unit, WovenFiles *woven, Error *error);
/* Runs the compiler on the unit's source with one more flag, such as -E, as question_ask does. */
bool unit_ask(Arena *arena, const Unit *unit, const char *stage_flag, Answer *out);
/* A unit that only a wildcard could match is left as it is, with a warning. */
void unit_report_unparsed(Weaver *weaver, const Survey *survey, const Error *cause, bool is_error);

/* The woven file with this real path, or NULL. */
WovenFile *woven_find(const WovenFiles *woven, const char *path);
