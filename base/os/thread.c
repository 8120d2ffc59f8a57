#include "base/os/thread.h"

#include <stdlib.h>
#include <uv.h>

#include "base/os/clock.h"
#include "base/os/port.h"

struct Thread {
    uv_thread_t handle;
};

struct Lock {
    uv_mutex_t mutex;
};

struct Condition {
    uv_cond_t waiters;
    Lock *lock;
};

Thread *thread_start(void (*run)(void *), void *argument, Error *error) {
    Thread *thread = malloc(sizeof *thread);
    if (thread && port_check(uv_thread_create(&thread->handle, run, argument))) return thread;
    error_from_errno(error, "cannot start a thread");
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread) uv_thread_join(&thread->handle);
    free(thread);
}

static void destroy_lock(void *lock) { uv_mutex_destroy(&((Lock *)lock)->mutex); }

/* Making a lock or a condition fails only for want of memory, which ends an arena's user too. */
Lock *lock_new(Arena *arena) {
    Lock *lock = ARENA_NEW(arena, Lock);
    if (uv_mutex_init(&lock->mutex) != 0) abort();
    return arena_defer(arena, destroy_lock, lock);
}

void lock_take(Lock *lock) { uv_mutex_lock(&lock->mutex); }

void lock_release(Lock *lock) { uv_mutex_unlock(&lock->mutex); }

static void destroy_condition(void *condition) {
    uv_cond_destroy(&((Condition *)condition)->waiters);
}

Condition *condition_new(Arena *arena, Lock *lock) {
    Condition *condition = ARENA_NEW(arena, Condition);
    condition->lock = lock;
    if (uv_cond_init(&condition->waiters) != 0) abort();
    return arena_defer(arena, destroy_condition, condition);
}

void condition_wait(Condition *condition) {
    uv_cond_wait(&condition->waiters, &condition->lock->mutex);
}

bool condition_wait_until(Condition *condition, int64_t deadline) {
    int64_t ms = deadline - clock_steady_ms();
    return ms > 0 && uv_cond_timedwait(&condition->waiters, &condition->lock->mutex,
                                       (uint64_t)ms * 1000000) == 0;
}

void condition_wake_one(Condition *condition) { uv_cond_signal(&condition->waiters); }

void condition_wake_all(Condition *condition) { uv_cond_broadcast(&condition->waiters); }
