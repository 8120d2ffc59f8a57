/* All that the agent asks of the system, apart from files, which are spool/disk.h's. Each system
 * has one file in this folder. None may use libuv, since this code is in the game's process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t system_steady_ns(void);
static inline uint64_t system_steady_ms(void) { return system_steady_ns() / 1000000; }
uint64_t system_thread_cpu_ns(void);
void system_random(void *out, size_t length);

/* Keeps signal handlers and cancellation off this thread for a while, and restores errno. */
typedef struct {
    uint64_t mask[16]; /* Room for the system's set of signals. */
    int cancel_state, saved_errno;
} SignalHold;

void system_hold_signals(SignalHold *hold);
void system_release_signals(const SignalHold *hold);

/* The agent's two locks. See agent/core/agent.h. */
typedef enum { SYSTEM_LOCK_MAIN, SYSTEM_LOCK_LEAF } SystemLock;
void system_lock(SystemLock lock);
void system_unlock(SystemLock lock);

/* Sleeps while `*word` is `seen`, for at most `ms`. Both are safe in a signal handler. */
void system_wait(uint32_t *word, uint32_t seen, uint64_t ms);
void system_wake(uint32_t *word);
/* Sleeps until `*word` is no longer `seen`, or system_steady_ms has reached `deadline`. */
void system_await(uint32_t *word, uint32_t seen, uint64_t deadline);
enum { LONG_WAIT_MS = 3600000 };

/* The thread is detached, takes no signal, and must first call system_name_thread. */
bool system_start_thread(void *(*run)(void *));
/* Also gives the thread the C locale, whatever the game's. */
void system_name_thread(const char *name);
int system_thread_id(void);
bool system_thread_lives(int id);
/* From the first call on, `end` is given the `data` of each thread that made the second and ends.
 */
bool system_watch_threads(void (*end)(void *data));
void system_watch_this_thread(void *data);

int system_process_id(void);
void system_watch_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
/* The number that setsid changes. */
int system_terminal_session(void);
/* False where a thread in a forked child would get the game killed. */
bool system_child_may_thread(void);

/* Each gives an empty string if it fails. */
void system_program_path(char *out, size_t size);
void system_working_folder(char *out, size_t size);
const char *system_program_name(void);
/* NULL if it is not set, or the game runs with more rights than its user. */
const char *system_variable(const char *name);

/* Writing to a mapped file on a full or failing disk raises SIGBUS. These fail instead. The first
 * makes its pages writable and dirty, and changes no byte. */
void system_dirty(void *pages, size_t size);
typedef struct {
    const void *bytes;
    size_t length;
} SystemBytes;
bool system_copy_in(void *to, const SystemBytes *pieces, size_t count);

/* A number for the file that descriptor 2 is, or 0 if it is closed. */
uint64_t system_error_stream(void);
bool system_error_is_terminal(void);
void system_write_error(const char *bytes, size_t length);

/* Gives this thread, and those that it starts, a table of descriptors of their own. It holds copies
 * of two, each of which may be -1, and of no other. Before Linux 5.9 this fails, and changes
 * nothing.
 */
bool system_leave_descriptors(int kept, int also_kept);

/* Runs a function that changes what SIGPIPE does, and changes it back. */
void system_keeping_sigpipe(void (*run)(void));

/* Looks a host up, which may take long, and returns how many numeric addresses it wrote. */
enum { SYSTEM_ADDRESS_SIZE = 46 };
size_t system_resolve(const char *host, char (*out)[SYSTEM_ADDRESS_SIZE], size_t capacity);

/* Loads Lua 5.4 so that it and any Lua of the game's never see each other's symbols. After a NULL
 * from either of the first two, the third says why. */
void *system_load_lua(void);
void *system_find_symbol(void *library, const char *name);
const char *system_load_error(void);

/* The program and each library in memory has an *identity*: a hash of the build id that its linker
 * gave it, or failing that of its file's bytes. This continues a hash with the program's. */
uint64_t system_hash_program(uint64_t hash);
/* Calls `visit` with the identity of each library that is linked to the agent. */
void system_each_woven_library(void (*visit)(uint64_t identity));
/* The identity of the library that holds an address, or 0 if no library does. */
uint64_t system_library_at(const void *address);
