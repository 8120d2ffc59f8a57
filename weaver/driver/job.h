/* Weaves a set of sources at once, as `check` and `weave` do. Each language is a Target. */
#pragma once

#include "weaver/driver/findings.h"
#include "weaver/project/weaver.h"

/* A folder that holds this file is a woven copy, and not a source tree. */
#define JOB_COPY_MARK ".gamespect-copy"

typedef struct {
    const char *spelled;
    const char *path; /* Absolute, and real up to its last part. */
    bool named;       /* By the user, and not only found in a folder. */
} JobInput;

typedef LIST(JobInput) JobInputs;

/* A file of the woven copy, or a folder. */
typedef struct {
    const char *path;  /* The original's, as in JobInput. */
    const char *bytes; /* NULL when advice leaves it as it is. */
    size_t length;
} JobFile;

/* Where the copy is: `folder` stands for `base`. */
typedef struct {
    const char *folder, *base;
} JobCopy;

typedef struct Job Job;

typedef struct {
    const char *const *extensions; /* Ends with NULL. */
    /* Adds to the job's files and findings. It may take more inputs from the job's build folder.
     * What is wrong with one file goes to the diagnostics. */
    bool (*weave)(Job *job, const JobInputs *inputs, Error *error);
    /* Says how to build the copy. */
    bool (*explain)(const Job *job, const JobInputs *inputs, const JobCopy *copy, Text *out,
                    Error *error);
} Target;

struct Job {
    Weaver *weaver;
    Strings paths;     /* Files and folders. With none, all that the build folder compiles. */
    const char *build; /* A folder with compile_commands.json, or NULL. */
    Strings flags;     /* For the compiler. */
    bool copies;       /* A copy will be written, so `files` must be complete. */

    JobInputs inputs;
    LIST(JobFile) files; /* After job_run, each once and in order of their paths. */
    Findings findings;
    size_t units; /* How many sources the targets took. */
};

/* Fills in the inputs from the paths, as job_run does first. */
bool job_find_inputs(Job *job, Error *error);
/* False for an error that the diagnostics do not hold. */
bool job_run(Job *job, Error *error);
/* Adds a file to the copy. Woven bytes take the place of plain ones. */
void job_add_file(Job *job, JobFile file);
bool job_has_file(const Job *job, const char *path);
bool job_explain(const Job *job, const JobCopy *copy, Text *out, Error *error);

extern const Target c_sources_target, lua_sources_target, csharp_sources_target;
