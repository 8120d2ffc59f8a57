/* Merges advice that was pushed into the aspect files. */
#pragma once

#include "base/json.h"
#include "weaver/language/load/load.h"

typedef struct {
    Arena *arena;
    const AspectSet *set; /* As it is on the disk, and then as it is to be. */
    const cJSON *history; /* As /api/aspects/versions gives it. */
    Resolver resolver;
    bool overwrite;
    LIST(Source) sources; /* All of the set that is to be. */
    LIST(Source) changed; /* Those to write. */
    Strings warnings;
} Texts;

/* Touches no file. A file keeps its own edits, and if one clashes with the push, all its text. */
void texts_plan(Texts *texts);
/* Writes all of the changed files, unless this is a dry run, or none if they would not load. */
bool texts_write(Texts *texts, bool dry_run, Error *error);
