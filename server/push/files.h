/* An aspect set's files, as a manifest lists them: [{path, kind, text}]. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

const cJSON *files_find(const cJSON *files, const char *path);
/* A file's name depends on the folder that it was given from, and decides the order of its advice.
 * This copies `given`, in order, naming each as the `known` file that declares its aspects. */
const cJSON *files_align(Arena *arena, const cJSON *known, const cJSON *given);
/* The files of `current`, an aspect set, with those `given` in place of any that have their names
 * or declare their aspects. With `only`, no other aspect file or table is kept. */
const cJSON *files_merge(Arena *arena, const cJSON *current, const cJSON *given, bool only,
                         Error *error);
/* Adds to a revision's changes one for each run of lines that differs. */
void files_compare(Arena *arena, const cJSON *before, const cJSON *after, cJSON *changes);
