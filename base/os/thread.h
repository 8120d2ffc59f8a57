/* Threads, and what they wait on. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct Thread Thread;
typedef struct Lock Lock;
typedef struct Condition Condition;

Thread *thread_start(void (*run)(void *), void *argument, Error *error);
/* Waits for a thread to end, and frees it. NULL is no thread. */
void thread_join(Thread *thread);

/* It lasts as long as the arena. */
Lock *lock_new(Arena *arena);
void lock_take(Lock *lock);
void lock_release(Lock *lock);

/* A condition is a change, in what a lock guards, that threads wait for. A waiter holds the lock,
 * gives it up meanwhile, and may wake for no reason. */
Condition *condition_new(Arena *arena, Lock *lock);
void condition_wait(Condition *condition);
/* Returns false once `deadline`, by clock_steady_ms, has come. */
bool condition_wait_until(Condition *condition, int64_t deadline);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);
