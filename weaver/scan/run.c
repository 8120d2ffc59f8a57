/* A scan's steps in order: from reading its files, on all cores, to ranking their functions. */
#include "weaver/scan/scan.h"

#include <stdatomic.h>

#include "base/names.h"
#include "base/os/os.h"
#include "base/os/path.h"
#include "base/os/thread.h"
#include "weaver/scan/appraisal.h"
#include "weaver/scan/summary.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fewer files than this are read before anyone wonders. */
enum { PROGRESS_FROM = 1000 };

typedef struct {
    LIST(ScanFile *) files;
    atomic_size_t next, done;
    FILE *messages;
} Work;

typedef struct {
    Work *work;
    Arena arena;
    Thread *thread;
} Worker;

/* A terminal gets one line that counts up, and a log a line for each tenth. */
static void show_progress(Work *work) {
    size_t done = ++work->done, count = work->files.count;
    if (count < PROGRESS_FROM || done * 100 / count == (done - 1) * 100 / count) return;
    bool rewrites = os_is_terminal(work->messages);
    if (rewrites || done * 100 / count % 10 == 0)
        fprintf(work->messages, "Read %zu of %zu files%c", done, count,
                rewrites && done < count ? '\r' : '\n');
}

static void work_on(void *context) {
    Worker *worker = context;
    Work *work = worker->work;
    for (size_t i; (i = work->next++) < work->files.count; show_progress(work))
        summary_make(&worker->arena, work->files.items[i]);
}

static void release_arena(void *arena) { arena_free(arena); }

static void read_on_all_cores(Arena *arena, Work *work) {
    size_t count = os_cores();
    Worker *workers = arena_alloc(arena, count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i].work = work;
        arena_defer(arena, release_arena, &workers[i].arena);
        if (i && i < work->files.count)
            workers[i].thread = thread_start(work_on, &workers[i], NULL);
    }
    work_on(workers);
    for (size_t i = 0; i < count; i++) thread_join(workers[i].thread);
}

static void read_files(Scan *scan) {
    summary_load_cache(scan);
    Work work = {.messages = scan->messages};
    for (size_t i = 0; i < scan->files.count; i++)
        if (!scan->files.items[i].summary)
            LIST_PUSH(scan->arena, &work.files, &scan->files.items[i]);
    read_on_all_cores(scan->arena, &work);
    scan->read = work.files.count;

    bool has_news = false;
    for (size_t i = 0; i < work.files.count; i++) {
        const ScanFile *file = work.files.items[i];
        has_news |= file->summary && file->stamp;
        if (file->problem) fprintf(scan->messages, "warning: left out: %s\n", file->problem);
    }
    Error error = {0};
    if (has_news && !summary_save_cache(scan, &error))
        fprintf(scan->messages, "warning: the next scan will be no faster: %s\n", error.message);
}

/* A caller of this merit is surely a part of the rules. */
#define SURE_MERIT 4.0
/* What each doubling of the callers adds to a score. */
#define CALLERS_SHARE 0.25

/* Advice on a function that many rules pass through does the most. */
static double reach(const ScanFunction *function) {
    double callers = 0;
    for (size_t i = 0; i < function->callers.count; i++)
        callers += 0.25 + 0.75 * fmin(function->callers.items[i]->facts.merit / SURE_MERIT, 1);
    return 1 + CALLERS_SHARE * log2(1 + callers);
}

const char *scan_top(const Scan *scan) {
    const char *first = scan->files.items[0].path,
               *last = scan->files.items[scan->files.count - 1].path;
    return path_common(scan->arena, path_folder(scan->arena, first), last);
}

/* The folders that hold the whole game say nothing about any part of it. */
static void score(Scan *scan) {
    size_t shared = strlen(scan_top(scan));
    const ScanFile *file = NULL;
    double setting = 1;
    for (size_t i = 0; i < scan->functions.count; i++) {
        ScanFunction *function = scan->functions.items[i];
        const char *place = function->file->path + shared;
        if (function->file != file) setting = appraise_setting(place, strlen(place));
        file = function->file;
        function->score = function->facts.merit * setting * reach(function);
    }
}

static int by_score(const void *left, const void *right) {
    const ScanFunction *a = *(ScanFunction *const *)left, *b = *(ScanFunction *const *)right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    if (a->file != b->file) return a->file < b->file ? -1 : 1;
    return (a->facts.line > b->facts.line) - (a->facts.line < b->facts.line);
}

/* One pointcut takes every function of a name, so overloads and copies must not fill the top. */
static void lower_repeats(Scan *scan) {
    NameSet seen = {0};
    for (size_t i = 0; i < scan->functions.count && scan->functions.items[i]->score > 0; i++) {
        size_t known = seen.all.count;
        if (names_number(scan->arena, &seen, scan->functions.items[i]->name) < known)
            scan->functions.items[i]->score /= 4;
    }
}

/* Puts together what a function says of itself, where it lives, and who calls it. */
static void rank(Scan *scan) {
    score(scan);
    LIST_SORT(scan->functions, by_score);
    lower_repeats(scan);
    LIST_SORT(scan->functions, by_score);
}

bool scan_run(Scan *scan, Error *error) {
    if (!scan_find_files(scan, error)) return false;
    read_files(scan);
    for (size_t i = 0; i < scan->files.count; i++)
        summary_unpack(scan->arena, &scan->files.items[i], &scan->functions);
    if (!scan->functions.count)
        return error_set(error, ERROR_NOT_FOUND, "found no functions in %s", scan->paths.items[0]);
    scan_link_calls(scan);
    rank(scan);
    return true;
}
