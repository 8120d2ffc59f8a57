#include "agent/core/agent.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__thread gs_thread_state gs_thread __attribute__((tls_model("initial-exec")));

static _Thread_local bool is_own_thread __attribute__((tls_model("initial-exec")));

/* How far a warning has got on its way from one of the agent's threads to the relay's. */
typedef enum { MAILBOX_EMPTY, MAILBOX_TAKEN, MAILBOX_FULL, MAILBOX_READ } Mailbox;

static bool has_looked, has_relay;
static uint64_t error_stream;
static uint32_t mailbox;
static const char *relayed;

void agent_lock(void) { system_lock(SYSTEM_LOCK_MAIN); }
void agent_unlock(void) { system_unlock(SYSTEM_LOCK_MAIN); }
void agent_lock_leaf(void) { system_lock(SYSTEM_LOCK_LEAF); }
void agent_unlock_leaf(void) { system_unlock(SYSTEM_LOCK_LEAF); }

bool agent_enter(SignalHold *hold) {
    if (gs_thread.inside) return false;
    system_hold_signals(hold);
    gs_thread.inside = true;
    agent_lock();
    return true;
}

void agent_leave(const SignalHold *hold) {
    agent_unlock();
    gs_thread.inside = false;
    system_release_signals(hold);
}

void agent_own_thread(const char *name) {
    gs_thread.inside = is_own_thread = true;
    system_name_thread(name);
}

void agent_find_error_stream(void) {
    error_stream = system_error_stream();
    has_looked = true;
}

static void write_line(const char *line) {
    if (!has_looked || (error_stream && system_error_stream() == error_stream) ||
        system_error_is_terminal())
        system_write_error(line, strlen(line));
}

static void await_mailbox(Mailbox wanted) {
    for (uint32_t seen; (seen = LOAD(mailbox)) != wanted;)
        system_wait(&mailbox, seen, LONG_WAIT_MS);
}

static void set_mailbox(Mailbox state) {
    STORE(mailbox, state);
    system_wake(&mailbox);
}

/* Returns once the line is written. */
static void relay_line(const char *line) {
    if (!has_relay) return;
    do await_mailbox(MAILBOX_EMPTY);
    while (!CLAIM(mailbox, MAILBOX_EMPTY, MAILBOX_TAKEN));
    relayed = line;
    set_mailbox(MAILBOX_FULL);
    await_mailbox(MAILBOX_READ);
    set_mailbox(MAILBOX_EMPTY);
}

static void *run_relay(void *unused) {
    agent_own_thread("gs warnings");
    for (;; set_mailbox(MAILBOX_READ)) {
        await_mailbox(MAILBOX_FULL);
        write_line(relayed);
    }
    return unused;
}

void agent_start_relay(void) {
    mailbox = MAILBOX_EMPTY;
    has_relay = system_start_thread(run_relay);
}

void agent_warn(const char *format, ...) {
    enum { PREFIX = sizeof "gamespect: " - 1 };
    char line[2048] = "gamespect: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + PREFIX, sizeof line - PREFIX - 1, format, arguments);
    va_end(arguments);
    /* Some of it may come from a server, which must not get to steer the terminal. */
    size_t length = 0;
    for (; line[length]; length++)
        if ((unsigned char)line[length] < ' ') line[length] = ' ';
    line[length] = '\n';
    (is_own_thread ? relay_line : write_line)(line);
}
