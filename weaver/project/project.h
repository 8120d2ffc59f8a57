/* Which files belong to the game, and the names that join points know them by. A name does not
 * depend on where the source tree lies, nor on where it is built. */
#pragma once

#include "base/arena.h"

/* All of these are real paths. */
typedef struct {
    const char *root;
    const char *build; /* A build tree apart from the sources, or NULL. */
    Strings outside;   /* Folders of system headers, even when they are below the root. */
} Project;

typedef struct {
    const char *root;    /* The user's choice, or NULL. */
    const char *aspects; /* The folder of the first aspect, for a tree with no build files. */
} ProjectHints;

/* Finds the project of the sources in `source_folder`, which are compiled in `folder`. */
Project project_find(Arena *arena, const ProjectHints *hints, const char *source_folder,
                     const char *folder);
/* The source tree that a folder is in or is built from, when build files show one. Or NULL. */
const char *project_marked_root(Arena *arena, const char *folder);
/* The name of the file at this real path, or NULL when it is not in the project. */
const char *project_name(const Project *project, const char *path);
/* A name for a file that lies beside the project and is compiled as a part of it. System headers
 * get none. */
const char *project_name_nearby(Arena *arena, const Project *project, const char *path);
/* Whether CMake or a configure script has made a build tree here, apart from the sources. */
bool project_is_build_tree(Arena *arena, const char *folder);
/* A folder that holds this file is a woven copy, and not a source tree. */
#define PROJECT_COPY_MARK ".gamespect-copy"
/* Whether a search for sources goes into this. A link is not followed, so that the search ends. */
bool project_is_source_folder(Arena *arena, const char *path);
/* Whether this is a place like / or /tmp or the home folder, where unrelated things lie. */
bool project_is_shared_folder(const char *folder);
