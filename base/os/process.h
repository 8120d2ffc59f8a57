/* Other programs: a tool, such as the compiler, that runs to its end while we wait, or games that
 * run side by side. A status is as a shell gives it: 128 and the signal, if one ended it. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/text.h"

/* Adds a word, quoted if a shell needs that. */
void shell_add_word(Text *out, const char *word);

/* Tools. They inherit our open files, such as make's jobserver, and the signals that we ignore. */

/* A zeroed one leaves the child our own streams. */
typedef struct {
    const Text *input;
    Text *output, *messages;
} ProcessStreams;

/* Returns the status. When the program cannot be started, that is a shell's 126 or 127, and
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

/* Games. They get no open file but the standard three. */

typedef struct {
    Strings words;
    Strings variables; /* "NAME=value", over the inherited ones. The first of a name counts. */
    bool unattended;   /* It has no input, and its output is dropped. */
    bool leads_group;  /* A signal for it also reaches what it has started. */
} ProcessPlan;

typedef struct {
    int id;
    bool leads_group;
} Process;

typedef struct {
    int id, status;
    int signal; /* The one that ended it, or 0. */
} ProcessEnd;

/* A request that this process stop, or with number 0, word that some child has ended. */
typedef struct {
    int number;
    bool from_terminal; /* Then it has also reached the children that lead no group. */
} ProcessSignal;

/* Between these two calls, signals wait for process_await, and what a child leaves running becomes
 * our child. Begin before starting any thread, and make the calls below from this one thread. */
void process_begin_supervising(void);
void process_end_supervising(void);

/* The error is ERROR_NOT_FOUND if there is no such program. */
bool process_start(Arena *arena, const ProcessPlan *plan, Process *out, Error *error);
/* Returns whether a signal came within so many seconds. */
bool process_await(double seconds, ProcessSignal *out);
void process_pass_on(Process process, ProcessSignal received);
void process_kill(Process process);
ProcessEnd process_wait(Process process);
/* Takes any child that has ended, without waiting. */
bool process_reap(ProcessEnd *out);
/* Takes all such children, and returns whether any other is still running. */
bool process_any_running(void);
