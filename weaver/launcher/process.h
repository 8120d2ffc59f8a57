/* Runs the compiler, and keeps temporary files only for as long as that takes. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/text.h"

/* A zeroed one leaves the child our own streams. */
typedef struct {
    const Text *input;
    Text *output, *messages;
} ProcessStreams;

/* Returns the exit status. When the program cannot be started, that is a shell's 126 or 127, and
 * `error` is set. A signal that would end us goes to the child, and waits for process_finish. */
int process_run(Arena *arena, Strings words, const ProcessStreams *streams, Error *error);
/* Runs a program in `folder` for what it prints, untranslated. Returns whether it succeeded. */
bool process_ask(Arena *arena, const char *folder, Strings words, const ProcessStreams *streams);
/* Becomes the program, and returns only when that fails. */
int process_replace(Arena *arena, Strings words, Error *error);

/* Makes this process's private temporary folder on first use. The same `key` gives the same name
 * when that is free, so that ccache, and whatever records a path, sees the same build twice. */
const char *process_scratch(Arena *arena, uint64_t key, Error *error);
/* Removes that folder. If a signal came, or ended a child, ends this process by it too. */
void process_finish(void);
