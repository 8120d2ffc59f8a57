#include "agent/core/warning.h"

#include <string.h>

#include "agent/core/agent.h"

typedef enum { MAILBOX_EMPTY, MAILBOX_TAKEN, MAILBOX_FULL, MAILBOX_READ } Mailbox;

static bool has_looked, is_running;
static uint64_t stream;
static uint32_t mailbox;
static const char *letter;

void warning_find_stream(void) {
    stream = system_error_stream();
    has_looked = true;
}

void voice_write(const char *line) {
    if (!has_looked || (stream && system_error_stream() == stream) || system_error_is_terminal())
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

void voice_relay(const char *line) {
    if (!is_running) return;
    do await_mailbox(MAILBOX_EMPTY);
    while (!CLAIM(mailbox, MAILBOX_EMPTY, MAILBOX_TAKEN));
    letter = line;
    set_mailbox(MAILBOX_FULL);
    await_mailbox(MAILBOX_READ);
    set_mailbox(MAILBOX_EMPTY);
}

static void *run(void *unused) {
    agent_own_thread("gs voice");
    for (;; set_mailbox(MAILBOX_READ)) {
        await_mailbox(MAILBOX_FULL);
        voice_write(letter);
    }
    return unused;
}

void voice_start(void) {
    mailbox = MAILBOX_EMPTY;
    is_running = system_start_thread(run);
}
