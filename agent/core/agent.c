#include "agent/core/agent.h"

#include <pthread.h>
#include <stdio.h>

#include "agent/core/warning.h"

Agent agent;
__thread gs_thread_state gs_thread __attribute__((tls_model("initial-exec")));

static _Thread_local bool is_own_thread __attribute__((tls_model("initial-exec")));
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, leaf = PTHREAD_MUTEX_INITIALIZER;

void agent_lock(void) { pthread_mutex_lock(&lock); }
void agent_unlock(void) { pthread_mutex_unlock(&lock); }
void agent_lock_leaf(void) { pthread_mutex_lock(&leaf); }
void agent_unlock_leaf(void) { pthread_mutex_unlock(&leaf); }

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
    (is_own_thread ? voice_relay : voice_write)(line);
}
