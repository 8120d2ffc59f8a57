#include "weaver/launcher/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "weaver/launcher/path.h"

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

static volatile sig_atomic_t child, ending_signal;
static const char *scratch;

static void pass_on(int number) {
    int saved = errno;
    ending_signal = number;
    if (child > 0) kill(child, number);
    errno = saved;
}

/* A signal that our parent ignores, as nohup does, stays ignored for the compiler too. */
static void defer_signals(void) {
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        struct sigaction old, action = {.sa_handler = pass_on, .sa_flags = SA_RESTART};
        if (sigaction(ending_signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &action, NULL);
    }
    signal(SIGCHLD, SIG_DFL);
}

static char *const *terminated(Arena *arena, Strings words) {
    const char **argv = arena_alloc(arena, words.count + 1, sizeof *argv);
    for (size_t i = 0; i < words.count; i++) argv[i] = words.items[i];
    return (char *const *)argv;
}

static int failed_to_start(const char *program, Error *error) {
    int status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    error_from_errno(error, "cannot run %s", program);
    return status;
}

/* One run of a program. */
typedef struct {
    char *const *argv, *const *environment;
    const char *folder; /* NULL for our own. */
    int signal;         /* Set to the one that ended it. */
} Run;

static int spawn_and_wait(Run *run, const int files[3], Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (run->folder) posix_spawn_file_actions_addchdir_np(&actions, run->folder);
    for (int stream = 0; stream < 3; stream++)
        if (files[stream] >= 0) posix_spawn_file_actions_adddup2(&actions, files[stream], stream);
    pid_t pid;
    int failure = posix_spawnp(&pid, run->argv[0], &actions, NULL, run->argv, run->environment);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    if (failure) return failed_to_start(run->argv[0], error);

    child = pid;
    if (ending_signal) kill(pid, ending_signal);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    child = 0;
    if (WIFEXITED(status)) return WEXITSTATUS(status);
    run->signal = WTERMSIG(status);
    return EXIT_SIGNALLED + run->signal;
}

/* Files in memory stand in for pipes, which would have to be served while the child runs. */
static bool open_stream(const Text *text, int *file) {
    if (!text) return true;
    *file = memfd_create("gamespect", MFD_CLOEXEC);
    return *file >= 0 && pwrite(*file, text_string(text), text->length, 0) == (ssize_t)text->length;
}

static void read_stream(int file, Text *text) {
    off_t length = text ? lseek(file, 0, SEEK_END) : 0;
    char *room = length > 0 ? text_reserve(text, length) : NULL;
    if (room && pread(file, room, length, 0) == length) text_commit(text, length);
}

static int run_with_streams(Run *run, const ProcessStreams *streams, Error *error) {
    int files[3] = {-1, -1, -1};
    bool opened = open_stream(streams->input, &files[0]) &&
                  open_stream(streams->output, &files[1]) &&
                  open_stream(streams->messages, &files[2]);
    int status = opened ? spawn_and_wait(run, files, error) : failed_to_start(run->argv[0], error);
    read_stream(files[1], streams->output);
    read_stream(files[2], streams->messages);
    for (int stream = 0; stream < 3; stream++)
        if (files[stream] >= 0) close(files[stream]);
    return status;
}

int process_run(Arena *arena, Strings words, const ProcessStreams *streams, Error *error) {
    defer_signals();
    if (ending_signal) return EXIT_SIGNALLED + ending_signal;
    Run run = {.argv = terminated(arena, words), .environment = environ};
    int status = run_with_streams(&run, streams, error);
    if (run.signal) ending_signal = run.signal;
    return status;
}

bool process_ask(Arena *arena, const char *folder, Strings words, const ProcessStreams *streams) {
    Strings variables = {0};
    LIST_PUSH(arena, &variables, "LC_ALL=C");
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, "LC_ALL=", strlen("LC_ALL=")) != 0)
            LIST_PUSH(arena, &variables, *variable);
    Run run = {terminated(arena, words), terminated(arena, variables), folder, 0};
    return run_with_streams(&run, streams, NULL) == EXIT_SUCCESS;
}

int process_replace(Arena *arena, Strings words, Error *error) {
    execvp(words.items[0], terminated(arena, words));
    return failed_to_start(words.items[0], error);
}

const char *process_scratch(Arena *arena, uint64_t key, Error *error) {
    if (scratch) return scratch;
    defer_signals();
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && chosen[0] ? path_real(arena, chosen) : NULL;
    for (;; key++) {
        char name[HASH_TEXT_SIZE];
        const char *path = arena_printf(arena, "%s/gamespect-%s", parent ? parent : P_tmpdir,
                                        hash_format(key, name));
        if (mkdir(path, S_IRWXU) == 0) return scratch = path;
        if (errno == EEXIST) continue;
        error_from_errno(error, "cannot make the temporary folder %s", path);
        return NULL;
    }
}

void process_finish(void) {
    if (scratch) folder_remove(scratch, NULL);
    scratch = NULL;
    if (!ending_signal) return;
    /* After a compiler's crash, our core would only replace the one that matters. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(ending_signal, SIG_DFL);
    raise(ending_signal);
}
