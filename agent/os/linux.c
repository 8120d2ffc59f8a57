#include "agent/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <locale.h>
#include <netdb.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t system_steady_ns(void) { return read_clock(CLOCK_MONOTONIC); }
uint64_t system_thread_cpu_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void system_random(void *out, size_t length) { (void)!getrandom(out, length, 0); }

void system_hold_signals(SignalHold *hold) {
    /* A fault must still reach the game's crash handler. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    hold->saved_errno = errno;
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &hold->mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &hold->cancel_state);
}

void system_release_signals(const SignalHold *hold) {
    pthread_setcancelstate(hold->cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &hold->mask, NULL);
    errno = hold->saved_errno;
}

void system_wait(uint32_t *word, uint32_t seen, uint64_t ms) {
    int saved = errno;
    struct timespec limit = {(time_t)(ms / 1000), (long)(ms % 1000 * 1000000)};
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, seen, &limit);
    errno = saved;
}

void system_wake(uint32_t *word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT32_MAX); }

void system_await(uint32_t *word, uint32_t seen, uint64_t deadline) {
    for (uint64_t now;
         __atomic_load_n(word, __ATOMIC_SEQ_CST) == seen && (now = system_steady_ms()) < deadline;)
        system_wait(word, seen, deadline - now);
}

bool system_start_thread(void *(*run)(void *)) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started) pthread_detach(thread);
    return started;
}

void system_name_thread(const char *name) {
    pthread_setname_np(pthread_self(), name);
    uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

int system_thread_id(void) { return gettid(); }
bool system_thread_lives(int id) { return tgkill(getpid(), id, 0) == 0 || errno != ESRCH; }
int system_process_id(void) { return getpid(); }
int system_terminal_session(void) { return getsid(0); }

/* NOLINTNEXTLINE(bugprone-reserved-identifier): a game has this if it runs under ThreadSanitizer.
 */
extern void __tsan_init(void) __attribute__((weak, visibility("default")));
bool system_child_may_thread(void) { return !__tsan_init; }

void system_program_path(char *out, size_t size) {
    ssize_t length = readlink("/proc/self/exe", out, size);
    out[length > 0 && (size_t)length < size ? length : 0] = '\0';
}

void system_working_folder(char *out, size_t size) {
    if (!getcwd(out, size)) *out = '\0';
}

void system_dirty(void *pages, size_t size) { madvise(pages, size, MADV_POPULATE_WRITE); }

bool system_copy_in(void *to, const struct iovec *pieces, size_t count) {
    struct iovec whole = {to, 0};
    for (size_t i = 0; i < count; i++) whole.iov_len += pieces[i].iov_len;
    return process_vm_writev(gettid(), pieces, count, &whole, 1, 0) == (ssize_t)whole.iov_len;
}

uint64_t system_error_stream(void) {
    struct stat status;
    if (fstat(STDERR_FILENO, &status) != 0) return 0;
    uint64_t file[] = {status.st_dev, status.st_ino};
    return hash_bytes(HASH_START, file, sizeof file);
}

bool system_error_is_terminal(void) { return isatty(STDERR_FILENO); }

void system_write_error(const char *bytes, size_t length) {
    /* SIGPIPE is blocked wherever the agent runs. One that this write raises must not wait for the
     * game to unblock it. */
    if (write(STDERR_FILENO, bytes, length) >= 0 || errno != EPIPE) return;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
}

/* Some code takes a descriptor's number to mean one thing in all of a process: a sanitizer, or an
 * allocator that keeps a log. So the numbers that a game is likely to use are filled with plugs,
 * which can be neither read nor written. The calls are raw, since a sanitizer would count these. */
static void plug_low_numbers(void) {
    enum { LOW_NUMBERS = 192 };
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    long count = limit.rlim_cur / 2 < LOW_NUMBERS ? (long)limit.rlim_cur / 2 : LOW_NUMBERS;
    long plug = syscall(SYS_openat, AT_FDCWD, "/", O_PATH);
    for (long last = plug; last >= 0 && last + 1 < count;) last = syscall(SYS_dup, plug);
}

static bool close_between(long first, long last, unsigned flags) {
    return first > last || syscall(SYS_close_range, first, last, flags) == 0;
}

bool system_leave_descriptors(int kept, int also_kept) {
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
    enum { SPARED = STDERR_FILENO }; /* The sanitizer writes its reports there. */
#else
    enum { SPARED = -1 };
#endif
    int low = kept < also_kept ? kept : also_kept, high = kept < also_kept ? also_kept : kept;
    if (low < 0) low = SPARED;
    if (!close_between(high + 1, UINT32_MAX, CLOSE_RANGE_UNSHARE)) return false;
    close_between(0, SPARED - 1, 0);
    close_between(SPARED + 1, low - 1, 0);
    close_between(low + 1, high - 1, 0);
    plug_low_numbers();
    return true;
}

void system_keeping_sigpipe(void (*run)(void)) {
    struct sigaction before;
    sigaction(SIGPIPE, NULL, &before);
    run();
    sigaction(SIGPIPE, &before, NULL);
}

size_t system_resolve(const char *host, char (*out)[INET6_ADDRSTRLEN], size_t capacity) {
    struct addrinfo *found;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found)) return 0;
    size_t count = 0;
    for (const struct addrinfo *at = found; at && count < capacity; at = at->ai_next)
        count += !getnameinfo(at->ai_addr, at->ai_addrlen, out[count], INET6_ADDRSTRLEN, NULL, 0,
                              NI_NUMERICHOST);
    freeaddrinfo(found);
    return count;
}
