/* Whole files and folders. Errors name the path. The agent and the spool use these too, so they
 * are built on the C library alone, with no libuv and no arena. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Adds the file's bytes to `out`. A file of more than `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Text *out, Error *error);
/* Replaces the file in one step, so that a reader sees the old bytes or the new. An existing
 * file keeps its permissions. */
bool file_write(const char *path, const void *bytes, size_t length, Error *error);

/* Makes a folder and any that are missing above it. */
bool folder_make(const char *path, Error *error);
/* Removes a folder and all in it, without following links. */
bool folder_remove(const char *path, Error *error);
