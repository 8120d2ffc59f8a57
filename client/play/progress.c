#include "client/play/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/os/clock.h"
#include "base/os/os.h"

/* Progress comes in whole lines, since the games write to the same stream. */
enum { SECONDS_BETWEEN_LINES = 1, SECONDS_BETWEEN_LOGGED_LINES = 5 };

static void add_duration(Text *out, double seconds) {
    if (seconds < 100)
        text_printf(out, "%.1f s", seconds);
    else if (seconds < 6000)
        text_printf(out, "%.0f min", seconds / 60);
    else
        text_printf(out, "%.1f h", seconds / 3600);
}

static void add_failures(const Progress *progress, Text *out) {
    if (progress->failed) text_printf(out, ", %" PRId64 " failed", progress->failed);
    if (progress->timed_out) text_printf(out, ", %" PRId64 " out of time", progress->timed_out);
}

static void tell_of_failure(const Progress *progress, const RunResult *result) {
    if (result->timed_out)
        fprintf(stderr, "gamespect: run %" PRId64 " was stopped at its time limit\n",
                result->number);
    else if (result->signal)
        fprintf(stderr, "gamespect: run %" PRId64 " was ended by a signal: %s\n", result->number,
                strsignal(result->signal));
    else if (result->status && progress->runs > 1)
        fprintf(stderr, "gamespect: run %" PRId64 " exited with status %d\n", result->number,
                result->status);
}

static void show(const Progress *progress, double now) {
    Text line = {0};
    text_printf(&line, "%" PRId64 " of %" PRId64 " runs", progress->finished, progress->runs);
    add_failures(progress, &line);
    text_add(&line, "; about ");
    add_duration(&line, (now - progress->began) * (double)(progress->runs - progress->finished) /
                            (double)progress->finished);
    fprintf(stderr, "gamespect: %s to go\n", text_string(&line));
    text_free(&line);
}

void progress_begin(Progress *progress) { progress->began = clock_steady_seconds(); }

void progress_add(Progress *progress, const RunResult *result) {
    progress->finished++;
    progress->timed_out += result->timed_out;
    progress->failed += result->status && !result->timed_out;
    tell_of_failure(progress, result);

    double now = clock_steady_seconds();
    double pause = os_is_terminal(stderr) ? SECONDS_BETWEEN_LINES : SECONDS_BETWEEN_LOGGED_LINES;
    bool is_due = progress->finished == 1 || now - progress->last_shown >= pause;
    if (progress->quiet || !is_due || progress->finished == progress->runs) return;
    progress->last_shown = now;
    show(progress, now);
}

void progress_sum_up(const Progress *progress, Text *out) {
    text_printf(out, "%" PRId64 " run%s in ", progress->finished,
                progress->finished == 1 ? "" : "s");
    add_duration(out, clock_steady_seconds() - progress->began);
    add_failures(progress, out);
}
