#include "client/play/runner.h"

#include <math.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>

#include "base/file.h"
#include "client/play/deliver.h"
#include "client/play/spawn.h"
#include "server/clock.h"
#include "server/net/server.h"

typedef struct {
    pid_t pid;
    int64_t number;
    double started;
    double deadline; /* Infinity when it has none, or has been killed for passing it. */
    bool timed_out, leads_group;
} Child;

struct Runner {
    Arena arena;
    Server *server; /* Or NULL, when it is another process. */
    Address address;
    const char *spool;
    double deadline; /* The latest run's, which also holds for a daemon that it leaves. */
    Strings settings;
    LIST(Child) children;
    sigset_t awaited, mask_before;
    int interrupted;
};

static void signal_child(const Child *child, int number) {
    kill(child->leads_group ? -child->pid : child->pid, number);
}

static const char *variable(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && value[0] ? value : fallback;
}

/* A signal that was ignored, as nohup arranges, stays ignored. */
static void await_signals(Runner *runner) {
    static const int stoppers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&runner->awaited);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++) {
        struct sigaction action;
        sigaction(stoppers[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&runner->awaited, stoppers[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&runner->awaited, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &runner->awaited, &runner->mask_before);
}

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
    const char *given = variable("GAMESPECT_SPOOL", NULL);
    if (given && !folder_make(given, error)) return false;
    char *path = arena_printf(&runner->arena, "%s/gamespect-play-XXXXXX",
                              given ? given : variable("TMPDIR", "/tmp"));
    if (mkdtemp(path)) runner->spool = arena_defer(&runner->arena, free, realpath(path, NULL));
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
    await_signals(runner);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!find_server(runner, options, error) || !find_spool(runner, error)) {
        runner_close(runner, NULL);
        return NULL;
    }
    add_setting(runner,
                runner->address.secure ? "GAMESPECT_SERVER=wss://" : "GAMESPECT_SERVER=ws://",
                runner->address.authority);
    add_setting(runner, "GAMESPECT_SPOOL=", runner->spool);
    add_setting(runner, "GAMESPECT_SAVED=", runner->spool);
    add_setting(runner, "GAMESPECT_MODE=", variable("GAMESPECT_MODE", "lockstep"));
    add_setting(runner, "GAMESPECT_AUDIENCE=", variable("GAMESPECT_AUDIENCE", "bots"));
    return runner;
}

bool runner_start(Runner *runner, const Run *run, Error *error) {
    Child child = {.number = run->number,
                   .started = steady_seconds(),
                   .leads_group = run_leads_group(run),
                   .deadline =
                       run->limit_seconds > 0 ? steady_seconds() + run->limit_seconds : INFINITY};
    if (!spawn_game(run, &runner->settings, &runner->mask_before, &child.pid, error)) return false;
    runner->deadline = child.deadline;
    LIST_PUSH(&runner->arena, &runner->children, child);
    return true;
}

size_t runner_active(const Runner *runner) { return runner->children.count; }

int runner_interrupted(const Runner *runner) { return runner->interrupted; }

/* Kills the runs that are past their limit, and returns how long until the next one is. */
static double enforce_limits(Runner *runner) {
    double now = steady_seconds(), soonest = 3600;
    for (size_t i = 0; i < runner->children.count; i++) {
        Child *child = &runner->children.items[i];
        if (child->deadline <= now) {
            signal_child(child, SIGKILL);
            child->timed_out = true;
            child->deadline = INFINITY;
        }
        soonest = fmin(soonest, child->deadline - now);
    }
    return soonest;
}

/* Returns whether there was one. */
static bool take_signal(Runner *runner, double patience) {
    struct timespec limit = {(time_t)patience, (long)(fmod(patience, 1) * 1e9)};
    siginfo_t info;
    int number = sigtimedwait(&runner->awaited, &info, &limit);
    if (number < 0 || number == SIGCHLD) return number > 0;
    runner->interrupted = number;
    /* What the terminal sends has already reached the games in this process's group. */
    for (size_t i = 0; i < runner->children.count; i++)
        if (info.si_code != SI_KERNEL || runner->children.items[i].leads_group)
            signal_child(&runner->children.items[i], number);
    return true;
}

/* Fails for a process that a run had left behind. */
static bool end_run(Runner *runner, pid_t pid, int status, RunResult *out) {
    for (size_t i = 0; i < runner->children.count; i++) {
        Child *child = &runner->children.items[i];
        if (child->pid != pid) continue;
        int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        *out = (RunResult){child->number, signal ? 128 + signal : WEXITSTATUS(status), signal,
                           child->timed_out, steady_seconds() - child->started};
        *child = runner->children.items[--runner->children.count];
        return true;
    }
    return false;
}

static bool reap(Runner *runner, RunResult *out) {
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
        if (end_run(runner, pid, status, out)) return true;
    return false;
}

static bool has_orphans(void) {
    pid_t pid;
    while ((pid = waitpid(-1, NULL, WNOHANG)) > 0) continue;
    return pid == 0;
}

/* A game that daemonises outlives its run, and then is this process's child. So is any helper that
 * a game leaves running, which is why one that begins no session is not waited for long. */
static void await_daemons(Runner *runner) {
    static const double grace = 2, step = 0.1;
    for (double until = steady_seconds() + grace; has_orphans(); take_signal(runner, step)) {
        if (spool_census(runner->spool).running) until = steady_seconds() + 2 * step;
        if (runner->interrupted || steady_seconds() >= fmin(until, runner->deadline)) break;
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
        signal_child(&runner->children.items[i], SIGKILL);
        waitpid(runner->children.items[i].pid, NULL, 0);
    }
    if (runner->spool) await_daemons(runner);
    bool left = false;
    bool ok = !runner->spool || deliver_spool(runner->spool, &runner->address, &left, error);
    if (ok && left)
        ok = error_set(error, ERROR_CONFLICT,
                       "a game is still running, and its session stays in %s", runner->spool);
    if (runner->spool && !left) folder_remove(runner->spool, NULL);
    if (runner->server) server_stop(runner->server);
    pthread_sigmask(SIG_SETMASK, &runner->mask_before, NULL);
    arena_free(&runner->arena);
    free(runner);
    return ok;
}
