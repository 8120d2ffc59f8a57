#include "client/play/runner.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/os.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "client/play/deliver.h"
#include "server/net/server.h"

typedef struct {
    Process process;
    int64_t number;
    double started;
    double deadline; /* Infinity when it has none, or has been killed for passing it. */
    bool timed_out;
} Child;

struct Runner {
    Arena arena;
    Server *server; /* Or NULL, when it is another process. */
    Address address;
    const char *spool;
    double deadline; /* The latest run's, which also holds for a daemon that it leaves. */
    Strings settings;
    LIST(Child) children;
    int interrupted;
};

static bool find_server(Runner *runner, const RunnerOptions *options, Error *error) {
    if (options->server)
        return address_parse(&runner->arena, options->server, &runner->address, error);
    runner->server =
        server_start(&(ServerOptions){.db = options->db, .listen = "127.0.0.1:0"}, error);
    return runner->server &&
           address_parse(&runner->arena, server_authority(runner->server), &runner->address, error);
}

/* With a folder of its own for the spool and saved values, it takes nothing that other runs have
 * left, and leaves them nothing. */
static bool find_spool(Runner *runner, Error *error) {
    const char *given = os_variable("GAMESPECT_SPOOL", NULL);
    if (given && !folder_make(given, error)) return false;
    char *path =
        arena_printf(&runner->arena, "%s/gamespect-play-XXXXXX", given ? given : path_temporary());
    if (fs_make_unique_folder(path)) runner->spool = path_real(&runner->arena, path);
    return runner->spool || error_from_errno(error, "cannot make the folder %s", path);
}

static void add_setting(Runner *runner, const char *start, const char *value) {
    LIST_PUSH(&runner->arena, &runner->settings,
              arena_printf(&runner->arena, "%s%s", start, value));
}

Runner *runner_open(const RunnerOptions *options, Error *error) {
    Runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        error_no_memory(error);
        return NULL;
    }
    process_begin_supervising();
    if (!find_server(runner, options, error) || !find_spool(runner, error)) {
        runner_close(runner, NULL);
        return NULL;
    }
    add_setting(runner,
                runner->address.secure ? "GAMESPECT_SERVER=wss://" : "GAMESPECT_SERVER=ws://",
                runner->address.authority);
    add_setting(runner, "GAMESPECT_SPOOL=", runner->spool);
    add_setting(runner, "GAMESPECT_SAVED=", runner->spool);
    add_setting(runner, "GAMESPECT_MODE=", os_variable("GAMESPECT_MODE", "lockstep"));
    add_setting(runner, "GAMESPECT_AUDIENCE=", os_variable("GAMESPECT_AUDIENCE", "bots"));
    return runner;
}

static const char *number_argument(Arena *arena, const char *argument, int64_t number) {
    static const char mark[] = "{run}";
    const char *at = strstr(argument, mark);
    if (!at) return argument;
    return arena_printf(arena, "%.*s%" PRId64 "%s", (int)(at - argument), argument, number,
                        number_argument(arena, at + strlen(mark), number));
}

static bool start_game(const Runner *runner, const GameRun *run, Process *out, Error *error) {
    Arena arena = {0};
    ProcessPlan plan = {.unattended = run->unattended,
                        .leads_group = run->unattended || run->limit_seconds > 0};
    for (const char *const *argument = run->argv; *argument; argument++)
        LIST_PUSH(&arena, &plan.words, number_argument(&arena, *argument, run->number));
    strings_append(&arena, &plan.variables, run->environment);
    strings_append(&arena, &plan.variables, runner->settings);
    bool ok = process_start(&arena, &plan, out, error);
    arena_free(&arena);
    return ok;
}

bool runner_start(Runner *runner, const GameRun *run, Error *error) {
    Child child = {.number = run->number,
                   .started = clock_steady_seconds(),
                   .deadline = run->limit_seconds > 0 ? clock_steady_seconds() + run->limit_seconds
                                                      : INFINITY};
    if (!start_game(runner, run, &child.process, error)) return false;
    runner->deadline = child.deadline;
    LIST_PUSH(&runner->arena, &runner->children, child);
    return true;
}

size_t runner_active(const Runner *runner) { return runner->children.count; }

int runner_interrupted(const Runner *runner) { return runner->interrupted; }

/* Kills the runs that are past their limit, and returns how long until the next one is. */
static double enforce_limits(Runner *runner) {
    double now = clock_steady_seconds(), soonest = 3600;
    for (size_t i = 0; i < runner->children.count; i++) {
        Child *child = &runner->children.items[i];
        if (child->deadline <= now) {
            process_kill(child->process);
            child->timed_out = true;
            child->deadline = INFINITY;
        }
        soonest = fmin(soonest, child->deadline - now);
    }
    return soonest;
}

/* Returns whether there was one. */
static bool take_signal(Runner *runner, double patience) {
    ProcessSignal received;
    if (!process_await(patience, &received)) return false;
    if (!received.number) return true;
    runner->interrupted = received.number;
    for (size_t i = 0; i < runner->children.count; i++)
        process_pass_on(runner->children.items[i].process, received);
    return true;
}

/* Fails for a process that a run had left behind. */
static bool end_run(Runner *runner, ProcessEnd end, RunResult *out) {
    for (size_t i = 0; i < runner->children.count; i++) {
        Child *child = &runner->children.items[i];
        if (child->process.id != end.id) continue;
        *out = (RunResult){child->number, end.status, end.signal, child->timed_out,
                           clock_steady_seconds() - child->started};
        *child = runner->children.items[--runner->children.count];
        return true;
    }
    return false;
}

static bool reap(Runner *runner, RunResult *out) {
    for (ProcessEnd end; process_reap(&end);)
        if (end_run(runner, end, out)) return true;
    return false;
}

/* A game that daemonises outlives its run, and then is this process's child. So is any helper that
 * a game leaves running, which is why one that begins no session is not waited for long. */
static void await_daemons(Runner *runner) {
    static const double grace = 2, step = 0.1;
    for (double until = clock_steady_seconds() + grace; process_any_running();
         take_signal(runner, step)) {
        if (spool_census(runner->spool).running) until = clock_steady_seconds() + 2 * step;
        if (runner->interrupted || clock_steady_seconds() >= fmin(until, runner->deadline)) break;
    }
}

bool runner_wait(Runner *runner, RunResult *out, Error *error) {
    if (!runner->children.count) return error_set(error, ERROR_INVALID, "no game is running");
    while (!reap(runner, out)) take_signal(runner, enforce_limits(runner));
    /* A daemon's parent leaves its session behind, as a crash does, but with no bad status. */
    if (!out->status && !runner->children.count && spool_census(runner->spool).over)
        await_daemons(runner);
    bool left, ok = deliver_spool(runner->spool, &runner->address, &left, error);
    while (take_signal(runner, 0)) continue;
    return ok;
}

bool runner_close(Runner *runner, Error *error) {
    for (size_t i = 0; i < runner->children.count; i++) {
        process_kill(runner->children.items[i].process);
        process_wait(runner->children.items[i].process);
    }
    if (runner->spool) await_daemons(runner);
    bool left = false;
    bool ok = !runner->spool || deliver_spool(runner->spool, &runner->address, &left, error);
    if (ok && left)
        ok = error_set(error, ERROR_CONFLICT,
                       "a game is still running, and its session stays in %s", runner->spool);
    if (runner->spool && !left) folder_remove(runner->spool, NULL);
    if (runner->server) server_stop(runner->server);
    process_end_supervising();
    arena_free(&runner->arena);
    free(runner);
    return ok;
}
