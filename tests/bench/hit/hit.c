/* A game that is nothing but calls of one small function.
 *
 *     hit THREADS CALLS
 *
 * prints what a call took, in nanoseconds of CPU time: in a quiet burst of calls, on average in its
 * own thread, and on average in the whole process. -DBY_HAND makes the change that hit.gs makes,
 * and -DRING and -DLTTNG also record the call. -DBARE_LUA makes it in Lua. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "amounts.h"

#if defined BARE_LUA
#include "bare_lua.h"
#elif defined RING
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
#elif defined BARE_LUA
    amount = scale_in_lua(ship, amount);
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
    double cpu, quiet;
} Caller;

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A quiet burst is one that a tenth of the bursts beat. Unlike the mean, it leaves out the spells
 * in which a shared machine runs at half speed, and the waits of a game that outruns its disk. */
static void *call(void *argument) {
    enum { BURST = 20000 };
    Caller *caller = argument;
    long total = 0, calls = caller->calls, count = 0;
    double *bursts = calloc(calls / BURST + 1, sizeof *bursts);
    for (long i = 0; i < calls; count++) {
        long size = calls - i < BURST ? calls - i : BURST;
        double began = now(CLOCK_THREAD_CPUTIME_ID);
        for (long end = i + size; i < end; i++) total += ship_hit(i & 7, amount_at(i));
        bursts[count] = (now(CLOCK_THREAD_CPUTIME_ID) - began) / size;
        caller->cpu += bursts[count] * size;
    }
    qsort(bursts, count, sizeof *bursts, rising);
    caller->quiet = bursts[count / 10];
    caller->total = total;
    free(bursts);
    return NULL;
}

int main(int argc, char **argv) {
    Caller callers[16] = {0}, all = {0};
    int threads = argc == 3 ? atoi(argv[1]) : 0;
    if (threads < 1 || threads > 16) return 2;
    amounts_roll();
    double cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < threads; i++) {
        callers[i].calls = atol(argv[2]) / threads;
        pthread_create(&callers[i].thread, NULL, call, &callers[i]);
    }
    for (int i = 0; i < threads; i++) {
        pthread_join(callers[i].thread, NULL);
        all.calls += callers[i].calls;
        all.total += callers[i].total;
        all.quiet += callers[i].quiet / threads;
        all.cpu += callers[i].cpu;
    }
    printf("{\"quiet\": %f, \"thread\": %f, \"process\": %f, \"total\": %ld}\n", all.quiet,
           all.cpu / all.calls, (now(CLOCK_PROCESS_CPUTIME_ID) - cpu) / all.calls, all.total);
    return 0;
}
