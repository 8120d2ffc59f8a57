/* When a session began, by the server's clock. All its other moments count from that one, on a
 * steady clock, so this is the only place where a tester's clock could do harm. */
#include "server/ingest/reading.h"

/* A start that is out by less than a message may take to arrive is left as it is. */
enum { LATENCY_MS = 2000 };

#define DAY_MS (INT64_C(24) * 3600 * 1000)
#define YEAR_MS (365 * DAY_MS)
#define BEFORE_ANY_AGENT INT64_C(1767225600000) /* The start of 2026. */

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }

/* The earliest start that can be believed. A client that names no agent may be converting old
 * records, and is taken at its word. */
static int64_t earliest(const Hello *hello, int64_t now) {
    if (!hello->agent) return 0;
    if (hello->server) return now - 30 * DAY_MS;
    return hello->woven && hello->woven <= now ? hello->woven - DAY_MS
                                               : lesser(BEFORE_ANY_AGENT, now - YEAR_MS);
}

bool reading_start(Reading *reading, Hello *hello) {
    int64_t now = store_now(), claimed = reading_count(reading, "started");
    int64_t age = reading_count_or(reading, "age", -1);
    int64_t latest = now - lesser(reading_count_or(reading, "lasted", 0), now);
    if (reading->failed) return false;
    if (age >= 0) {
        int64_t measured = now - lesser(age, now);
        bool agrees = claimed <= measured && measured - claimed < LATENCY_MS;
        hello->started = agrees ? claimed : measured;
        hello->clock_error = hello->started - claimed;
        hello->is_timed = true;
        return true;
    }

    /* The session comes from another machine, whose clock may be known from other sessions. */
    int64_t known_error;
    if (!store_clock_error(reading->store, hello, claimed, &known_error, reading->error))
        return false;
    const int64_t guesses[] = {claimed + known_error, claimed};
    hello->started = latest;
    for (size_t i = COUNT_OF(guesses); i-- > 0;)
        if (guesses[i] >= earliest(hello, now) && guesses[i] <= latest + LATENCY_MS)
            hello->started = guesses[i];
    return true;
}
