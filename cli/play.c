/* gamespect play: runs a game against a server, once or many times. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/os/clock.h"
#include "base/os/os.h"
#include "cli/data.h"
#include "client/play/runner.h"

/* As in a shell, and as timeout(1) has it. */
enum { EXIT_TIMED_OUT = 124, EXIT_CANNOT_RUN = 126, EXIT_NO_SUCH_PROGRAM = 127 };

typedef struct {
    int64_t runs; /* How many there will be. */
    bool quiet;   /* Only runs that fail are told of. */
    double began, last_shown;
    int64_t finished, failed, timed_out;
} Progress;

/* Progress comes in whole lines, since the games write to the same stream. */
enum { SECONDS_BETWEEN_LINES = 1, SECONDS_BETWEEN_LOGGED_LINES = 5 };

static void add_duration(Text *out, double seconds) {
    if (seconds < 100)
        text_printf(out, "%.1f s", seconds);
    else if (seconds < 6000)
        text_printf(out, "%.0f min", seconds / 60);
    else
        text_printf(out, "%.1f h", seconds / 3600);
}

static void add_failures(const Progress *progress, Text *out) {
    if (progress->failed) text_printf(out, ", %" PRId64 " failed", progress->failed);
    if (progress->timed_out) text_printf(out, ", %" PRId64 " out of time", progress->timed_out);
}

static void tell_of_failure(const Progress *progress, const RunResult *result) {
    if (result->timed_out)
        fprintf(stderr, "gamespect: run %" PRId64 " was stopped at its time limit\n",
                result->number);
    else if (result->signal)
        fprintf(stderr, "gamespect: run %" PRId64 " was ended by a signal: %s\n", result->number,
                strsignal(result->signal));
    else if (result->status && progress->runs > 1)
        fprintf(stderr, "gamespect: run %" PRId64 " exited with status %d\n", result->number,
                result->status);
}

static void show_progress(const Progress *progress, double now) {
    Text line = {0};
    text_printf(&line, "%" PRId64 " of %" PRId64 " runs", progress->finished, progress->runs);
    add_failures(progress, &line);
    text_add(&line, "; about ");
    add_duration(&line, (now - progress->began) * (double)(progress->runs - progress->finished) /
                            (double)progress->finished);
    fprintf(stderr, "gamespect: %s to go\n", text_string(&line));
    text_free(&line);
}

static void count_run(Progress *progress, const RunResult *result) {
    progress->finished++;
    progress->timed_out += result->timed_out;
    progress->failed += result->status && !result->timed_out;
    tell_of_failure(progress, result);

    double now = clock_steady_seconds();
    double pause = os_is_terminal(stderr) ? SECONDS_BETWEEN_LINES : SECONDS_BETWEEN_LOGGED_LINES;
    bool is_due = progress->finished == 1 || now - progress->last_shown >= pause;
    if (progress->quiet || !is_due || progress->finished == progress->runs) return;
    progress->last_shown = now;
    show_progress(progress, now);
}

/* Returns the status of the first run that failed. */
static int play_all(Runner *runner, GameRun run, int64_t jobs, Progress *progress, Error *error) {
    int status = EXIT_SUCCESS;
    int64_t runs = progress->runs;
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
            count_run(progress, &result);
            failure = result.timed_out ? EXIT_TIMED_OUT : result.status;
        } else {
            break;
        }
        if (!status) status = failure;
    }
    return !status && run.number <= runs ? EXIT_SIGNAL_BASE + runner_interrupted(runner) : status;
}

static bool read_limit(const Args *args, double *out, Error *error) {
    const char *text = args_value(args, "timeout", NULL);
    return !text || (number_parse_float(text, out) && *out > 0 && *out < 1e9) ||
           error_set(error, ERROR_INVALID, "--timeout takes a number of seconds, more than 0");
}

/* Adds what the sessions that began from `since` on have stored. */
static void add_stored(const Args *args, int64_t since, Text *out) {
    static const char *const names[] = {"sessions", "rounds", "won",     "hits", "dropped",
                                        "faults",   "alerts", "crashed", "lost"};
    enum { ALWAYS_NAMED = 5 };
    cJSON *query = api_wrap("since", json_string(arena_printf(args->arena, "%" PRId64, since)));
    const cJSON *totals = data_ask(args, "/api/totals", query, NULL, NULL);
    for (size_t i = 0; totals && i < COUNT_OF(names); i++) {
        int64_t count = json_get_int(totals, names[i], 0);
        if (count || i < ALWAYS_NAMED)
            text_printf(out, "%s%s %" PRId64, i ? ", " : ": ", names[i], count);
    }
}

static void sum_up(const Args *args, const Progress *progress, int64_t since) {
    Text *line = arena_text(args->arena);
    text_printf(line, "%" PRId64 " run%s in ", progress->finished,
                progress->finished == 1 ? "" : "s");
    add_duration(line, clock_steady_seconds() - progress->began);
    add_failures(progress, line);
    add_stored(args, since, line);
    fprintf(stderr, "gamespect: %s\n", text_string(line));
}

/* A server of our own has said these already. The game that has just run is the last played. */
static void print_notices(const Args *args) {
    const cJSON *games = data_ask(args, "/api/games", NULL, NULL, NULL);
    const cJSON *name = json_get(cJSON_GetArrayItem(json_get(games, "games"), 0), "name");
    if (name)
        data_print_notices(data_ask(args, "/api/values",
                                    api_wrap("game", cJSON_Duplicate(name, true)), NULL, NULL));
}

static int run(const Args *args, Error *error) {
    Progress progress = {.runs = 1, .quiet = args_has(args, "quiet")};
    GameRun first = {.number = 1, .argv = args->rest.items};
    int64_t jobs = 1, since = store_now();
    ClientOptions options;
    if (!args_int(args, "runs", 1, INT32_MAX, &progress.runs, error) ||
        !read_limit(args, &first.limit_seconds, error) ||
        !args_int(args, "jobs", 1, 1000, &jobs, error) || !data_options(args, &options, error))
        return EXIT_USAGE;
    if (!args->rest.count)
        return MISUSE(error, "name the game to run, as in: gamespect play -- ./game");
    if (args_has(args, "no-tuner"))
        LIST_PUSH(args->arena, &first.environment, "GAMESPECT_TUNER=off");
    /* Otherwise each run would wait in vain for a server that is not there. */
    if (options.server && !data_ask(args, "/api/games", NULL, NULL, error)) return EXIT_FAILURE;

    Runner *runner = runner_open(&(RunnerOptions){options.db, options.server}, error);
    if (!runner) return EXIT_FAILURE;
    progress.began = clock_steady_seconds();
    int status = play_all(runner, first, jobs, &progress, error);
    bool stored = runner_close(runner, error);
    if (progress.finished && options.server) print_notices(args);
    if (progress.finished && !progress.quiet) sum_up(args, &progress, since);
    return stored || status ? status : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_play = {
    .usage = "[-n RUNS] [-j JOBS] [--timeout SECONDS] [--no-tuner] -- GAME [ARG...]",
    .details = "The game keeps its standard streams and its exit status. In its arguments, {run}\n"
               "stands for the run's number, from 1.",
    .options =
        (const Option[]){{'n', "runs", "RUNS", "How many times to run it (default 1)."},
                         {'j', "jobs", "JOBS", "How many runs at once (default 1)."},
                         {0, "timeout", "SECONDS", "Kill a run that takes longer than this."},
                         {0, "no-tuner", NULL, "Play your own values, whatever the goals say."},
                         {'q', "quiet", NULL, "Show no progress and no summary."},
                         DB_OPTION,
                         SERVER_OPTION,
                         {0}},
    .takes_rest = true,
    .rest_needs_no_dashes = true,
    .run = run,
};
