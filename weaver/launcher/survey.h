/* The project's files that one C or C++ source may read, found from their text alone. That is many
 * times cheaper than parsing, and spares nearly every compile from loading libclang. */
#pragma once

#include <sys/types.h>

#include "weaver/launcher/invocation.h"
#include "weaver/launcher/outline.h"
#include "weaver/launcher/project.h"

typedef struct {
    const char *spelled; /* As the compiler first finds it. */
    const char *path;    /* Real. */
    const char *name;    /* In the project. */
    bool is_input;       /* Standard input. */
    dev_t device;
    ino_t inode;
    const char *text;
    size_t length;
    Outline outline;
} SurveyFile;

typedef struct {
    Project project;
    const SurveyFile *source;
    LIST(SurveyFile *) files; /* The source first. */
    Strings spellings;        /* Every path by which one of them is reached. */
    Outline command_line;     /* The macros from -D. */
    bool is_cpp;
    bool incomplete; /* A macro names some header. */
    bool uses_agent; /* It includes gamespect.h. */
} Survey;

/* For standard input, `source` is "-", and `input_copy` is the real path of a file that holds what
 * was read. */
bool survey_take(Arena *arena, const Invocation *invocation, const ProjectHints *hints,
                 const char *source, const char *input_copy, Survey *out, Error *error);

/* The file at this real path, or NULL. */
const SurveyFile *survey_file(const Survey *survey, const char *path);

typedef enum {
    SURVEY_NO,
    SURVEY_CANNOT_TELL, /* A macro pastes names together, or names a header. */
    SURVEY_LIKELY,
} SurveyAnswer;

typedef struct {
    Strings patterns; /* Every wanted name fits one of these, in which `*` is any text. */
    bool (*wants)(const void *context, const char *function, const SurveyFile *file);
    const void *context;
} SurveyWanted;

/* Whether the unit defines a wanted function. Only "no" is certain. */
SurveyAnswer survey_defines(Arena *arena, const Survey *survey, const SurveyWanted *wanted);
