/* Paths as text, with "/" between their parts. Only the functions that say so look at the disk. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

/* `name` itself when it is absolute or `folder` is empty. */
const char *path_join(Arena *arena, const char *folder, const char *name);
/* Empty for a bare name. */
const char *path_folder(Arena *arena, const char *path);
const char *path_base(const char *path);
/* With its dot, or empty. */
const char *path_extension(const char *path);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);

/* These take absolute paths with no "." or "..". */

/* The folder above, or NULL at the top. */
const char *path_parent(Arena *arena, const char *path);
/* What is left of `path` below `folder`: empty for the folder itself, and NULL outside it. */
const char *path_below(const char *folder, const char *path);
/* The deepest folder that holds, or is, both. */
const char *path_common(Arena *arena, const char *a, const char *b);

/* These look at the disk. */

/* Absolute and free of links, or NULL when there is no such file. */
const char *path_real(Arena *arena, const char *path);
/* The same, but a link to a file stays that link: where the compiler looks for its siblings. */
const char *path_located(Arena *arena, const char *path);
/* Where it does not, errno says why. */
bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Each place where PATH may have a program, or the name itself if it has a slash. */
Strings path_search(Arena *arena, const char *program);
/* The folder for temporary files. */
const char *path_temporary(void);
/* A path below gamespect's part of the user's cache or state folder. NULL if there is no home. */
const char *path_in_cache(Arena *arena, const char *name);
const char *path_in_state(Arena *arena, const char *name);
/* Reads a whole file into the arena. */
const Text *path_read(Arena *arena, const char *path, Error *error);
