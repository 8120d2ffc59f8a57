/* All that the tools need of Linux and libuv does not give. That includes starting a process:
 * uv_spawn makes a child forget the signals that nohup has us ignore, cannot close the files that
 * we inherited, and gives a child a group only by taking its terminal away. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/os.h"
#include "base/os/port.h"
#include "base/os/process.h"

bool port_check(int result) {
    if (result < 0) errno = -result;
    return result >= 0;
}

/* Files */

bool fs_reserve(const char *path, int64_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (file < 0) return false;
    int failure = posix_fallocate(file, 0, size);
    close(file);
    return port_check(-failure);
}

/* uv_fs_statfs leaves out the unit of these counts, which on some disks is not the block's size. */
FsDisk fs_disk(const char *path) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0) return (FsDisk){0};
    return (FsDisk){(int64_t)(disk.f_blocks * disk.f_frsize),
                    (int64_t)(disk.f_bavail * disk.f_frsize)};
}

typedef struct {
    void *bytes;
    size_t length;
} MappedFile;

static void unmap(void *mapped) {
    const MappedFile *file = mapped;
    munmap(file->bytes, file->length);
}

const char *fs_map(Arena *arena, const char *path, size_t *length) {
    FsStatus status = fs_status(path);
    int file = status.kind == FS_FILE ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) return NULL;
    MappedFile *mapped = ARENA_NEW(arena, MappedFile);
    *mapped = (MappedFile){mmap(NULL, status.size, PROT_READ, MAP_PRIVATE, file, 0), status.size};
    close(file);
    if (mapped->bytes == MAP_FAILED) return NULL;
    arena_defer(arena, unmap, mapped);
    *length = mapped->length;
    return mapped->bytes;
}

static void close_file(void *file) { close(*(int *)file); }

FsLocking fs_lock(Arena *arena, const char *path) {
    int *file = ARENA_NEW(arena, int);
    if ((*file = open(path, O_RDWR | O_CLOEXEC)) < 0) return FS_LOCK_FAILED;
    arena_defer(arena, close_file, file);
    struct flock whole = {.l_type = F_WRLCK};
    return fcntl(*file, F_SETLK, &whole) == 0 ? FS_LOCK_TAKEN : FS_LOCK_BUSY;
}

const char *library_locate(const char *name, Error *error) {
    struct link_map *library;
    void *handle = dlopen(name, RTLD_LAZY);
    if (handle && dlinfo(handle, RTLD_DI_LINKMAP, (void *)&library) == 0) return library->l_name;
    error_set(error, ERROR_SYSTEM, "%s", dlerror());
    return NULL;
}

/* This process */

char *const *os_environment(void) { return environ; }

uint64_t os_process_space(void) { return fs_status("/proc/self/ns/pid").inode; }

uint64_t os_file_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur;
}

int os_copy_socket(int socket) { return fcntl(socket, F_DUPFD_CLOEXEC, 0); }

void os_close_socket(int socket) { close(socket); }

/* The signals that wait until they are asked for, and the mask from before they were blocked.
 * Threads inherit the mask, so none of them takes such a signal either. */
static sigset_t held, mask_before;

void os_prepare_to_serve(uint64_t files) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < files ? limit.rlim_max : files;
    setrlimit(RLIMIT_NOFILE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held, &mask_before);
}

void os_await_stop(void) { sigwait(&held, &(int){0}); }

static void end_by(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

void os_end_unread(void) { end_by(SIGPIPE); }

/* A signal that our parent ignores, as nohup does, stays ignored, for our children too. */
static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

/* Any child */

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

static char *const *terminated(Arena *arena, Strings words) {
    const char **list = arena_alloc(arena, words.count + 1, sizeof *list);
    for (size_t i = 0; i < words.count; i++) list[i] = words.items[i];
    return (char *const *)list;
}

static bool sets_same_name(const char *variable, const char *const *others, size_t count) {
    size_t length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < count; i++)
        if (strncmp(others[i], variable, length) == 0) return true;
    return false;
}

static char *const *environment_with(Arena *arena, Strings own) {
    Strings all = {0};
    for (size_t i = 0; i < own.count; i++)
        if (!sets_same_name(own.items[i], own.items, i)) LIST_PUSH(arena, &all, own.items[i]);
    for (char **variable = environ; *variable; variable++)
        if (!sets_same_name(*variable, own.items, own.count)) LIST_PUSH(arena, &all, *variable);
    return terminated(arena, all);
}

/* Uses up `actions`. On failure errno says why. */
static bool spawn(Arena *arena, const ProcessPlan *plan, posix_spawn_file_actions_t *actions,
                  const posix_spawnattr_t *attributes, Process *out) {
    *out = (Process){.leads_group = plan->leads_group};
    int failure =
        posix_spawnp(&out->id, plan->words.items[0], actions, attributes,
                     terminated(arena, plan->words), environment_with(arena, plan->variables));
    posix_spawn_file_actions_destroy(actions);
    return port_check(-failure);
}

/* Returns the status that a shell would give. */
static int failed_to_start(Strings words, Error *error) {
    bool is_missing = errno == ENOENT;
    error_set(error, is_missing ? ERROR_NOT_FOUND : ERROR_INVALID, "cannot run %s: %s",
              words.items[0], strerror(errno));
    return is_missing ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

static ProcessEnd wait_for(pid_t pid, int options) {
    int status = 0;
    pid = (pid_t)TEMP_FAILURE_RETRY(waitpid(pid, &status, options));
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return (ProcessEnd){pid, number ? EXIT_SIGNALLED + number : WEXITSTATUS(status), number};
}

ProcessEnd process_wait(Process process) { return wait_for(process.id, 0); }

/* Tools */

static volatile sig_atomic_t running_tool, deferred_signal;

static void defer(int number) {
    int saved = errno;
    deferred_signal = number;
    if (running_tool > 0) kill(running_tool, number);
    errno = saved;
}

void port_defer_signals(void) {
    static const int ending[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
    const struct sigaction action = {.sa_handler = defer, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(ending); i++)
        if (!is_ignored(ending[i])) sigaction(ending[i], &action, NULL);
    signal(SIGCHLD, SIG_DFL);
}

void port_raise_deferred(void) {
    if (!deferred_signal) return;
    /* After a compiler's crash, our core would only replace the one that matters. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    end_by(deferred_signal);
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

static bool start_tool(Arena *arena, const ProcessPlan *plan, const char *folder,
                       const int files[3], Process *out) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (folder) posix_spawn_file_actions_addchdir_np(&actions, folder);
    for (int stream = 0; stream < 3; stream++)
        if (files[stream] >= 0) posix_spawn_file_actions_adddup2(&actions, files[stream], stream);
    return spawn(arena, plan, &actions, NULL, out);
}

static ProcessEnd run_tool(Arena *arena, const ProcessPlan *plan, const char *folder,
                           const ProcessStreams *streams, Error *error) {
    int files[3] = {-1, -1, -1};
    Process tool;
    ProcessEnd end;
    if (open_stream(streams->input, &files[0]) && open_stream(streams->output, &files[1]) &&
        open_stream(streams->messages, &files[2]) &&
        start_tool(arena, plan, folder, files, &tool)) {
        running_tool = tool.id;
        if (deferred_signal) kill(tool.id, deferred_signal);
        end = process_wait(tool);
        running_tool = 0;
    } else {
        end = (ProcessEnd){.status = failed_to_start(plan->words, error)};
    }
    read_stream(files[1], streams->output);
    read_stream(files[2], streams->messages);
    for (int stream = 0; stream < 3; stream++)
        if (files[stream] >= 0) close(files[stream]);
    return end;
}

int process_run(Arena *arena, Strings words, const ProcessStreams *streams, Error *error) {
    port_defer_signals();
    if (deferred_signal) return EXIT_SIGNALLED + deferred_signal;
    ProcessEnd end = run_tool(arena, &(ProcessPlan){.words = words}, NULL, streams, error);
    if (end.signal) deferred_signal = end.signal;
    return end.status;
}

bool process_ask(Arena *arena, const char *folder, Strings words, const ProcessStreams *streams) {
    ProcessPlan plan = {.words = words};
    LIST_PUSH(arena, &plan.variables, "LC_ALL=C");
    return run_tool(arena, &plan, folder, streams, NULL).status == EXIT_SUCCESS;
}

int process_replace(Arena *arena, Strings words, Error *error) {
    execvp(words.items[0], terminated(arena, words));
    return failed_to_start(words, error);
}

/* Games */

void process_begin_supervising(void) {
    static const int stopping[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(stopping); i++)
        if (!is_ignored(stopping[i])) sigaddset(&held, stopping[i]);
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&held, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &held, &mask_before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void process_end_supervising(void) { pthread_sigmask(SIG_SETMASK, &mask_before, NULL); }

bool process_start(Arena *arena, const ProcessPlan *plan, Process *out, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    for (int file = STDIN_FILENO; plan->unattended && file <= STDOUT_FILENO; file++)
        posix_spawn_file_actions_addopen(&actions, file, "/dev/null", O_RDWR, 0);
    /* Outside the terminal's own group, reading from it would suspend the game. */
    if (plan->leads_group && isatty(STDIN_FILENO))
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    /* libwebsockets ignores SIGPIPE, and a child would inherit that. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setsigmask(&attributes, &mask_before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              (plan->leads_group ? POSIX_SPAWN_SETPGROUP : 0));
    bool ok = spawn(arena, plan, &actions, &attributes, out);
    if (!ok) failed_to_start(plan->words, error);
    posix_spawnattr_destroy(&attributes);
    return ok;
}

bool process_await(double seconds, ProcessSignal *out) {
    struct timespec limit = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    siginfo_t info;
    int number = sigtimedwait(&held, &info, &limit);
    if (number < 0) return false;
    *out = (ProcessSignal){number == SIGCHLD ? 0 : number, info.si_code == SI_KERNEL};
    return true;
}

void process_pass_on(Process process, ProcessSignal received) {
    if (process.leads_group)
        kill(-process.id, received.number);
    else if (!received.from_terminal)
        kill(process.id, received.number);
}

void process_kill(Process process) { process_pass_on(process, (ProcessSignal){.number = SIGKILL}); }

bool process_reap(ProcessEnd *out) { return (*out = wait_for(-1, WNOHANG)).id > 0; }

bool process_any_running(void) {
    ProcessEnd end;
    while (process_reap(&end)) continue;
    return end.id == 0;
}
