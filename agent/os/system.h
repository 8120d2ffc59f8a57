/* The agent's system calls, apart from the spool's, which are in spool/disk_linux.c. */
#pragma once

#include <netinet/in.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

uint64_t system_steady_ns(void);
static inline uint64_t system_steady_ms(void) { return system_steady_ns() / 1000000; }
uint64_t system_thread_cpu_ns(void);
void system_random(void *out, size_t length);

/* Keeps signal handlers and cancellation off this thread for a while, and restores errno. */
typedef struct {
    sigset_t mask;
    int cancel_state, saved_errno;
} SignalHold;

void system_hold_signals(SignalHold *hold);
void system_release_signals(const SignalHold *hold);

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
int system_process_id(void);
/* The number that setsid changes. */
int system_terminal_session(void);
/* False where a thread in a forked child would get the game killed. */
bool system_child_may_thread(void);

/* Each gives an empty string if it fails. */
void system_program_path(char *out, size_t size);
void system_working_folder(char *out, size_t size);

/* Writing to a mapped file on a full or failing disk raises SIGBUS. These fail instead. The first
 * makes its pages writable and dirty, and changes no byte. */
void system_dirty(void *pages, size_t size);
bool system_copy_in(void *to, const struct iovec *pieces, size_t count);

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
size_t system_resolve(const char *host, char (*out)[INET6_ADDRSTRLEN], size_t capacity);
