/* The agent on Linux. */
#include "agent/os/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <linux/futex.h>
#include <locale.h>
#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "spool/disk.h"

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
enum { IS_SANITIZED = true };
#else
enum { IS_SANITIZED = false };
#endif

_Static_assert(sizeof(sigset_t) <= sizeof(SignalHold){0}.mask, "a set of signals fits");
_Static_assert(sizeof(struct iovec) == sizeof(SystemBytes), "the two are laid out alike");

static pthread_mutex_t locks[] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static pthread_key_t thread_key;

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
    pthread_sigmask(SIG_BLOCK, &blocked, (sigset_t *)hold->mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &hold->cancel_state);
}

void system_release_signals(const SignalHold *hold) {
    pthread_setcancelstate(hold->cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, (const sigset_t *)hold->mask, NULL);
    errno = hold->saved_errno;
}

void system_lock(SystemLock lock) { pthread_mutex_lock(&locks[lock]); }
void system_unlock(SystemLock lock) { pthread_mutex_unlock(&locks[lock]); }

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
bool system_watch_threads(void (*end)(void *)) { return pthread_key_create(&thread_key, end) == 0; }
void system_watch_this_thread(void *data) { pthread_setspecific(thread_key, data); }
int system_process_id(void) { return getpid(); }
int system_terminal_session(void) { return getsid(0); }

void system_watch_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    pthread_atfork(before, in_parent, in_child);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): a game has this under ThreadSanitizer. */
extern void __tsan_init(void) __attribute__((weak, visibility("default")));
bool system_child_may_thread(void) { return !__tsan_init; }

void system_program_path(char *out, size_t size) {
    ssize_t length = readlink("/proc/self/exe", out, size);
    out[length > 0 && (size_t)length < size ? length : 0] = '\0';
}

void system_working_folder(char *out, size_t size) {
    if (!getcwd(out, size)) *out = '\0';
}

const char *system_program_name(void) { return program_invocation_short_name; }
const char *system_variable(const char *name) { return secure_getenv(name); }

void system_dirty(void *pages, size_t size) { madvise(pages, size, MADV_POPULATE_WRITE); }

bool system_copy_in(void *to, const SystemBytes *pieces, size_t count) {
    struct iovec whole = {to, 0};
    for (size_t i = 0; i < count; i++) whole.iov_len += pieces[i].length;
    return process_vm_writev(gettid(), (const struct iovec *)pieces, count, &whole, 1, 0) ==
           (ssize_t)whole.iov_len;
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
    enum { SPARED = IS_SANITIZED ? STDERR_FILENO : -1 }; /* A sanitizer reports there. */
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

size_t system_resolve(const char *host, char (*out)[SYSTEM_ADDRESS_SIZE], size_t capacity) {
    struct addrinfo *found;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found)) return 0;
    size_t count = 0;
    for (const struct addrinfo *at = found; at && count < capacity; at = at->ai_next)
        count += !getnameinfo(at->ai_addr, at->ai_addrlen, out[count], SYSTEM_ADDRESS_SIZE, NULL, 0,
                              NI_NUMERICHOST);
    freeaddrinfo(found);
    return count;
}

/* Lua gets a namespace of its own in the loader, except under a sanitizer, which must see Lua's
 * longjmp pass the agent's own frames. */
void *system_load_lua(void) {
    static const char name[] = "liblua5.4.so.0";
    return IS_SANITIZED ? dlopen(name, RTLD_NOW) : dlmopen(LM_ID_NEWLM, name, RTLD_NOW);
}

void *system_find_symbol(void *library, const char *name) { return dlsym(library, name); }
const char *system_load_error(void) { return dlerror(); }

/* The rest reads ELF objects where the loader has put them. */
typedef struct dl_phdr_info Object;
typedef ElfW(Phdr) Segment;

static const Segment *end_of(const Object *object) {
    return object->dlpi_phdr + object->dlpi_phnum;
}

static const char *place_of(const Object *object, ElfW(Addr) offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers. */
    return (const char *)(object->dlpi_addr + offset);
}

static bool is_program(const Object *object) { return !*object->dlpi_name; }

static bool hash_build_id(const Object *object, uint64_t *hash) {
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        if (segment->p_type != PT_NOTE || segment->p_align != 4) continue;
        const char *at = place_of(object, segment->p_vaddr);
        for (const char *end = at + segment->p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
            const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)at;
            const char *content = at + sizeof *note + ((note->n_namesz + 3) & ~3U);
            if (note->n_type == NT_GNU_BUILD_ID) {
                *hash = hash_bytes(*hash, content, note->n_descsz);
                return true;
            }
            at = content + ((note->n_descsz + 3) & ~3U);
        }
    }
    return false;
}

/* Only the parts that are loaded count, since the rest may be debug information of any size. They
 * are read from the file because the game may have written to them. */
static uint64_t hash_file(const Object *object, uint64_t hash) {
    int file = disk_open(is_program(object) ? "/proc/self/exe" : object->dlpi_name);
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        char bytes[4096];
        for (uint64_t done = 0; segment->p_type == PT_LOAD && done < segment->p_filesz;) {
            uint64_t left = segment->p_filesz - done;
            int64_t length = disk_read(file, segment->p_offset + done, bytes,
                                       left < sizeof bytes ? left : sizeof bytes);
            if (length <= 0) break;
            hash = hash_bytes(hash, bytes, (size_t)length);
            done += (uint64_t)length;
        }
    }
    disk_close(file);
    return hash;
}

static uint64_t hash_object(const Object *object, uint64_t hash) {
    return hash_build_id(object, &hash) ? hash : hash_file(object, hash);
}

/* The program is the first object, so this looks at no other. */
static int hash_first(Object *program, size_t size, void *hash) {
    (void)size;
    *(uint64_t *)hash = hash_object(program, *(uint64_t *)hash);
    return 1;
}

uint64_t system_hash_program(uint64_t hash) {
    dl_iterate_phdr(hash_first, &hash);
    return hash;
}

static bool needs_agent(const Object *object) {
    const ElfW(Dyn) *entries = NULL, *entry;
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        if (segment->p_type == PT_DYNAMIC)
            entries = (const ElfW(Dyn) *)place_of(object, segment->p_vaddr);
    }
    ElfW(Addr) names = 0;
    for (entry = entries; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
    /* Where the loader can write to the entries, it has made this offset an address. */
    if (names >= object->dlpi_addr) names -= object->dlpi_addr;
    for (entry = entries; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED &&
            strcmp(place_of(object, names + entry->d_un.d_val), "libgamespect.so") == 0)
            return true;
    return false;
}

static int visit_woven(Object *object, size_t size, void *visit) {
    (void)size;
    bool is_ours = strstr(object->dlpi_name, "libgamespect-lua");
    if (!is_program(object) && !is_ours && needs_agent(object))
        (*(void (**)(uint64_t))visit)(hash_object(object, HASH_START));
    return 0;
}

void system_each_woven_library(void (*visit)(uint64_t identity)) {
    dl_iterate_phdr(visit_woven, (void *)&visit);
}

/* A library's units ask one after another, so the last answer is kept until another is loaded. */
typedef struct {
    const char *address;
    ElfW(Addr) base;
    unsigned long long loads;
    uint64_t identity;
} LibraryLookup;

static int find_library(Object *object, size_t size, void *context) {
    (void)size;
    LibraryLookup *lookup = context;
    for (const Segment *segment = object->dlpi_phdr; segment < end_of(object); segment++) {
        const char *start = place_of(object, segment->p_vaddr);
        if (segment->p_type != PT_LOAD ||
            (uintptr_t)lookup->address - (uintptr_t)start >= segment->p_memsz)
            continue;
        if (lookup->base != object->dlpi_addr || lookup->loads != object->dlpi_adds)
            *lookup = (LibraryLookup){lookup->address, object->dlpi_addr, object->dlpi_adds,
                                      is_program(object) ? 0 : hash_object(object, HASH_START)};
        return 1;
    }
    return 0;
}

uint64_t system_library_at(const void *address) {
    static LibraryLookup last;
    last.address = address;
    return dl_iterate_phdr(find_library, &last) ? last.identity : 0;
}
