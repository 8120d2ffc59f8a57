/* The files that come with the program, found from the program's own place, and loaded code. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* `relative` starts at the folder that holds bin/, as in "lib" or "include/gamespect.h". */
const char *install_path(Arena *arena, const char *relative, Error *error);

/* Every compile of a game starts this program, so what needs libclang or the server's libraries
 * lives in modules, lib/gamespect/NAME.so, that load on first use and stay. A NULL module is the
 * program itself. */
const void *install_load(const char *module, const char *symbol, Error *error);
#define MODULE_EXPORT __attribute__((visibility("default")))

/* The file that the system would load for a library's name. */
const char *library_locate(const char *name, Error *error);
