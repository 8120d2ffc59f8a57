/* The agent's system calls, apart from the spool's, which are in schemas/spool/disk.c. */
#pragma once

#include <netinet/in.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t system_steady_ns(void);
uint64_t system_thread_cpu_ns(void);
void system_random(void *out, size_t length);

/* Keeps signal handlers and cancellation off this thread for a while, and restores errno. */
typedef struct {
    sigset_t mask;
    int cancel_state, saved_errno;
} Shield;

void system_shield(Shield *shield);
void system_unshield(const Shield *shield);

/* Sleeps while `*word` is `seen`, for at most `ms`. Both are safe in a signal handler. */
void system_wait(uint32_t *word, uint32_t seen, uint64_t ms);
void system_wake(uint32_t *word);

/* The thread is detached, takes no signal, and must first call system_name_thread. */
bool system_start_thread(void *(*run)(void *));
/* Also gives the thread the C locale, whatever the game's. */
void system_name_thread(const char *name);
int system_thread_id(void);
bool system_thread_lives(int id);
int system_process_id(void);

/* Each gives an empty string if it fails. */
void system_program_path(char *out, size_t size);
void system_working_folder(char *out, size_t size);

void system_write_error(const char *bytes, size_t length);

/* Fills whichever of descriptors 0 to 2 the game lacks, so that a library opens its own above
 * them. Returns what system_unplug needs. */
unsigned system_plug(void);
void system_unplug(unsigned plugged);

/* Runs a function that changes what SIGPIPE does, and changes it back. */
void system_keeping_sigpipe(void (*run)(void));

/* Looks a host up, which may take long, and returns how many numeric addresses it wrote. */
size_t system_resolve(const char *host, char (*out)[INET6_ADDRSTRLEN], size_t capacity);
