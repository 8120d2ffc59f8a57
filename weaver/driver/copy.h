/* Writes the woven copy that a job has made. */
#pragma once

#include "weaver/driver/job.h"

/* The copy stands for the deepest folder that holds the job's paths and all its files. */
JobCopy copy_plan(const Job *job, const char *folder);
/* Where the original at this real path goes, or NULL when it lies outside. */
const char *copy_path(Arena *arena, const JobCopy *copy, const char *path);
/* Writes nothing if that would replace a file which is not from an earlier copy. */
bool copy_write(const Job *job, const JobCopy *copy, Error *error);
