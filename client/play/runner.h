/* Runs games against a server, several at once, and sees that all they report is stored.
 *
 * A runner takes over SIGCHLD, SIGINT, SIGTERM and SIGHUP while it is open, and reaps every child.
 * So open it before starting any thread, and use it from that one thread. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    const char *db;     /* For a server of the runner's own, on a free loopback port. */
    const char *server; /* Or the address of one that is running. */
} RunnerOptions;

typedef struct {
    int64_t number;          /* Stands in for "{run}" in the arguments. */
    const char *const *argv; /* Ends with NULL. */
    Strings environment;     /* "NAME=value", over the inherited ones. */
    bool unattended;         /* Gives it /dev/null for its standard input and output. */
    double limit_seconds;    /* It is killed after this long, unless that is 0. */
} GameRun;

typedef struct {
    int64_t number;
    int status; /* As a shell gives it: 128 and the signal, if one ended it. */
    int signal; /* Or 0. */
    bool timed_out;
    double seconds;
} RunResult;

typedef struct Runner Runner;

Runner *runner_open(const RunnerOptions *options, Error *error);
bool runner_start(Runner *runner, const GameRun *run, Error *error);
size_t runner_active(const Runner *runner);
/* Waits for one of the active runs to end, and stores what it left undelivered. */
bool runner_wait(Runner *runner, RunResult *out, Error *error);
/* The signal that asked this process to stop, or 0. The games have had it too. */
int runner_interrupted(const Runner *runner);
/* Kills any run that is left, waits until all is stored, and frees the runner. */
bool runner_close(Runner *runner, Error *error);
