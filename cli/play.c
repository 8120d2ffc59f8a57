#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/data.h"
#include "server/play/runner.h"

/* As in a shell. */
enum { EXIT_CANNOT_RUN = 126, EXIT_NO_SUCH_PROGRAM = 127 };

static void report(const RunResult *result, int64_t runs) {
    if (result->signal)
        fprintf(stderr, "gamespect: run %" PRId64 " was ended by a signal: %s\n", result->number,
                strsignal(result->signal));
    else if (result->status && runs > 1)
        fprintf(stderr, "gamespect: run %" PRId64 " exited with status %d\n", result->number,
                result->status);
}

/* Returns the status of the first run that failed. */
static int play_all(Runner *runner, const Args *args, int64_t runs, int64_t jobs, Error *error) {
    int status = EXIT_SUCCESS;
    Run run = {.number = 1, .argv = args->rest.items};
    for (;;) {
        bool more = run.number <= runs && !runner_interrupted(runner) && error->kind == ERROR_NONE;
        int failure = EXIT_SUCCESS;
        if (more && runner_active(runner) < (size_t)jobs) {
            if (!runner_start(runner, &run, error))
                failure = error->kind == ERROR_NOT_FOUND ? EXIT_NO_SUCH_PROGRAM : EXIT_CANNOT_RUN;
            run.number++;
        } else if (runner_active(runner)) {
            /* What cannot be delivered now is tried again, and reported, by runner_close. */
            RunResult result;
            runner_wait(runner, &result, NULL);
            report(&result, runs);
            failure = result.status;
        } else {
            break;
        }
        if (!status) status = failure;
    }
    return !status && run.number <= runs ? EXIT_SIGNAL_BASE + runner_interrupted(runner) : status;
}

/* Otherwise each run would wait in vain for a server that is not there. */
static bool check_server(const Args *args, Error *error) {
    Client *client = data_client(args, error);
    return client && client_get(client, "/api/games", NULL, error);
}

static int run(const Args *args, Error *error) {
    int64_t runs = 1, jobs = 1;
    ClientOptions options;
    if (!args_int(args, "runs", 1, INT32_MAX, &runs, error) ||
        !args_int(args, "jobs", 1, 1000, &jobs, error) || !data_options(args, &options, error))
        return EXIT_USAGE;
    if (!args->rest.count) {
        error_set(error, ERROR_INVALID, "name the game to run, as in: gamespect play -- ./game");
        return EXIT_USAGE;
    }
    if (options.server && !check_server(args, error)) return EXIT_FAILURE;

    Runner *runner = runner_open(&(RunnerOptions){options.db, options.server}, error);
    if (!runner) return EXIT_FAILURE;
    int status = play_all(runner, args, runs, jobs, error);
    return runner_close(runner, error) || status ? status : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_play = {
    .usage = "[-n RUNS] [-j JOBS] -- GAME [ARG...]",
    .details = "The game keeps its standard streams and its exit status. In its arguments, {run}\n"
               "stands for the run's number, from 1.",
    .options = (const Option[]){{'n', "runs", "RUNS", "How many times to run it (default 1)."},
                                {'j', "jobs", "JOBS", "How many runs at once (default 1)."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .takes_rest = true,
    .rest_needs_no_dashes = true,
    .run = run,
};
