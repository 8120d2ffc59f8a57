/* Weaves a set of sources at once, as `check` and `weave` do. */
#pragma once

#include "weaver/driver/findings.h"
#include "weaver/project/weaver.h"

typedef struct {
    const char *spelled;
    const char *path; /* Absolute, and real up to its last part. */
    const LanguageTraits *language;
    bool named; /* By the user, and not only found in a folder. */
} JobInput;

typedef LIST(JobInput) JobInputs;

/* Where the copy is: `folder` stands for `base`. */
typedef struct {
    const char *folder, *base;
} JobCopy;

typedef struct {
    Weaver *weaver;
    Strings paths;     /* Files and folders. With none, all that the build folder compiles. */
    const char *build; /* A folder with compile_commands.json, or NULL. */
    Strings flags;     /* For the compiler. */
    bool copies;       /* A copy will be written, so `files` must be complete. */

    JobInputs inputs;
    /* The copy's files and folders, with no text where advice leaves one as it is. After job_run,
     * each once and in order of their paths. */
    LIST(WovenFile) files;
    Findings findings;
    size_t units; /* How many sources the targets took. */
} Job;

/* Resolves `from` parameters in the game that the job's paths or build belong to. With neither,
 * and no root, it leaves them unresolved. */
Resolver job_resolver(const Job *job);
/* Fills in the inputs from the paths, as job_run does first. */
bool job_find_inputs(Job *job, Error *error);
/* False for an error that the diagnostics do not hold. */
bool job_run(Job *job, Error *error);
/* Adds a file to the copy. Woven text takes the place of none. */
void job_add_file(Job *job, WovenFile file);
bool job_has_file(const Job *job, const char *path);
bool job_explain(const Job *job, const JobCopy *copy, Text *out, Error *error);

/* The two ways to weave the inputs of one target: C and C++ a compile at a time, and any other
 * language a folder at a time. Each adds to the job's files and findings, and what is wrong with
 * one file goes to the diagnostics. The first may take more inputs from the job's build folder. */
bool c_sources_weave(Job *job, const JobInputs *inputs, Error *error);
bool script_sources_weave(Job *job, const JobInputs *inputs, Error *error);
/* The top of the woven folder. */
const char *script_sources_top(const Job *job, const JobInputs *inputs);
/* Says how to build the copy. */
bool c_sources_explain(const Job *job, const JobInputs *inputs, const JobCopy *copy, Text *out,
                       Error *error);
