/* A game that is nothing but calls of one small function.
 *
 *     hit THREADS CALLS
 *
 * prints what a call took, in nanoseconds: of its own thread's CPU time, of the whole process's,
 * and by the clock. -DBY_HAND makes the change that hit.gs makes, and -DRING and -DLTTNG also
 * record the call. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "amounts.h"

#if defined RING
#include <x86intrin.h>

/* As large as the agent's. Nothing reads it, which flatters it. */
enum { RING_RECORDS = 1 << 16 };
static _Thread_local struct {
    uint64_t head;
    int64_t records[RING_RECORDS][4];
} ring;

static void record(int ship, int amount, int scaled) {
    volatile int64_t *words = ring.records[ring.head % RING_RECORDS];
    words[0] = (int64_t)__rdtsc();
    words[1] = ship;
    words[2] = amount;
    words[3] = scaled;
    __atomic_store_n(&ring.head, ring.head + 1, __ATOMIC_RELEASE);
}
#elif defined LTTNG
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng_event.h"
#define record(ship, amount, scaled) lttng_ust_tracepoint(bench, hit, ship, amount, scaled)
#else
#define record(ship, amount, scaled) (void)0
#endif

__attribute__((noipa)) int ship_hit(int ship, int amount) {
#if defined BY_HAND || defined RING || defined LTTNG
    double exact = amount * 1.25;
    int scaled = (int)(exact < 0 ? exact - 0.5 : exact + 0.5);
    record(ship, amount, scaled);
    amount = scaled;
#endif
    return ship + amount;
}

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

typedef struct {
    pthread_t thread;
    long calls, total;
    double cpu;
} Caller;

static void *call(void *argument) {
    Caller *caller = argument;
    double began = now(CLOCK_THREAD_CPUTIME_ID);
    long total = 0;
    for (long i = 0, calls = caller->calls; i < calls; i++) total += ship_hit(i & 7, amount_at(i));
    caller->cpu = now(CLOCK_THREAD_CPUTIME_ID) - began;
    caller->total = total;
    return NULL;
}

int main(int argc, char **argv) {
    Caller callers[16], all = {0};
    int threads = argc == 3 ? atoi(argv[1]) : 0;
    if (threads < 1 || threads > 16) return 2;
    amounts_roll();
    double cpu = now(CLOCK_PROCESS_CPUTIME_ID), wall = now(CLOCK_MONOTONIC);
    for (int i = 0; i < threads; i++) {
        callers[i].calls = atol(argv[2]) / threads;
        pthread_create(&callers[i].thread, NULL, call, &callers[i]);
    }
    for (int i = 0; i < threads; i++) {
        pthread_join(callers[i].thread, NULL);
        all.calls += callers[i].calls;
        all.total += callers[i].total;
        all.cpu += callers[i].cpu;
    }
    printf("{\"thread\": %f, \"process\": %f, \"wall\": %f, \"total\": %ld}\n", all.cpu / all.calls,
           (now(CLOCK_PROCESS_CPUTIME_ID) - cpu) / all.calls,
           (now(CLOCK_MONOTONIC) - wall) / all.calls, all.total);
    return 0;
}
