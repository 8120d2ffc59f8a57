/* The shared libraries that travel with a packed game, and the run paths that find them. */
#pragma once

#include "base/arena.h"

/* The runtimes in weaver/targets/lua/runtime/ and weaver/targets/csharp/runtime/ look here too. */
#define PACKED_LIBRARIES "gamespect-libs"

typedef struct {
    const char *original, *copy;
} PackedFile;
typedef LIST(PackedFile) PackedFiles;

/* Adds to `folder` the agent, what it links, and what `programs` link from outside the system's
 * folders. Points the copies at them, and adds to `needs` what they still ask of the system. */
bool libraries_pack(Arena *arena, const char *folder, PackedFiles programs, Strings *needs,
                    Error *error);

/* Runs a tool, and makes an error of what it says when it fails. Gives its output, or NULL. */
const char *run_tool(Arena *arena, const char *const *words, Error *error);
