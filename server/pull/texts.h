/* Writes advice that was pushed back into the aspect files. */
#pragma once

#include "base/json.h"
#include "weaver/language/aspects.h"

typedef struct {
    Arena *arena;
    const AspectSet *set;          /* As it is on the disk. */
    const cJSON *files, *versions; /* As /api/aspects and /api/aspects/versions give them. */
    bool overwrite, rehearsal;
    Strings written, warnings; /* The results: paths, and sentences. */
} Texts;

/* A file is replaced only if the server knows its text, so no edit of its own is lost. */
bool texts_write(Texts *texts, Error *error);
