/* The project's files that one C or C++ source may read, found from their text alone. That is many
 * times cheaper than parsing, and spares nearly every compile from loading libclang. */
#pragma once

#include "base/os/fs.h"
#include "weaver/compiler/invocation.h"
#include "weaver/project/project.h"
#include "weaver/survey/outline.h"

typedef struct {
    const char *spelled; /* As the compiler first finds it. */
    const char *path;    /* Real. */
    const char *name;    /* In the project. */
    bool is_input;       /* Standard input. */
    bool is_fixed;       /* A wrapper includes it, by a path that we cannot change. */
    bool is_outside;     /* It is not the project's, so only a wider survey has it. */
    size_t index;        /* Among the survey's files. */
    FsStatus status;
    const char *text;
    size_t length;
    Outline outline;
} SurveyFile;

/* A twin is a header that the compiler takes for another: a hard link or, for gcc, a copy with
 * #pragma once and the same date. */
typedef struct {
    const char *path; /* Real. */
    const SurveyFile *first;
    bool is_copy;
} SurveyTwin;

typedef struct Survey {
    Project project;
    const SurveyFile *source;
    LIST(SurveyFile *) files; /* The source first. */
    Strings spellings;        /* Every path by which one of them is reached. */
    LIST(SurveyTwin) twins;
    Strings precompiled;         /* Folders in which gcc would find one of them precompiled. */
    const CToolchain *toolchain; /* Or NULL. */
    Outline command_line;        /* The macros from -D. */
    bool is_cpp;
    bool incomplete; /* A macro names some header. */
    bool uses_agent; /* It includes gamespect.h. */
    /* The same with the headers that are neither the project's nor the system's, or NULL. */
    const struct Survey *wider;
} Survey;

/* For standard input, `source` is "-", and `input_copy` is the real path of a file that holds what
 * was read. */
bool survey_take(Arena *arena, const Invocation *invocation, const ProjectHints *hints,
                 const char *source, const char *input_copy, Survey *out, Error *error);

/* Where to read the source. */
const char *survey_source_path(const Survey *survey);
/* The file at this real path, the one that it is a twin of, or NULL. */
const SurveyFile *survey_file(const Survey *survey, const char *path);

typedef enum {
    SURVEY_NO,
    SURVEY_CANNOT_TELL, /* A macro pastes names together, or names a header. */
    SURVEY_LIKELY,
} SurveyAnswer;

/* Narrows a search to some lines. */
typedef struct {
    bool (*takes)(const void *context, const SurveyFile *file, unsigned line);
    const void *context;
} SurveyFilter;

typedef struct {
    Strings patterns; /* Every wanted name fits one of these, in which `*` is any text. */
    bool (*wants)(const void *context, const char *function, const SurveyFile *file);
    const void *context;
    const SurveyFilter *filter; /* Or NULL. */
} SurveyWanted;

/* Whether the unit defines a wanted function. Only "no" is certain. */
SurveyAnswer survey_defines(Arena *arena, const Survey *survey, const SurveyWanted *wanted);
