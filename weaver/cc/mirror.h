/* A temporary stand-in for the source tree, in which the compiler finds woven files.
 *
 * A search path cannot put a woven header in place of the original, since `#include "x.h"` looks
 * beside the including file first. So the compiler is sent into a tree of the same shape, which
 * has the unit's own files as copies, and links to all that lies beside them. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    const char *folder; /* Where the compiler runs. */
    /* What goes in front of an absolute path, and of a relative one. Both lead into one tree, and
     * taking either off again gives the path just as the user spelled it. */
    const char *absolute, *relative;
    Strings folders; /* The real folders that the compiler may look into. */
} Mirror;

/* `scratch` is an empty folder. */
bool mirror_open(Arena *arena, const char *scratch, const char *folder, Mirror *out, Error *error);
/* Gives the file at a real path new content, unless it has been given some already. */
bool mirror_put(Mirror *mirror, const char *path, const char *bytes, size_t length, Error *error);
/* Makes the real path `twin` a second name for a file that has been put. */
bool mirror_put_twin(Mirror *mirror, const char *twin, const char *path, Error *error);
/* Makes a path stay inside the mirror, through whatever links and ".." it has. */
bool mirror_route(Mirror *mirror, const char *spelled, Error *error);
/* Whether the mirror has a file or folder of its own for this path. */
bool mirror_holds(const Mirror *mirror, const char *spelled);
/* Adds the links. Call it last. */
bool mirror_fill(const Mirror *mirror, Error *error);

const char *mirror_path(const Mirror *mirror, const char *spelled);
