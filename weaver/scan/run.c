/* The steps of a scan in order, with the reading of files spread over all cores. */
#include "weaver/scan/scan.h"

#include <stdatomic.h>

#include "base/os/os.h"
#include "base/os/thread.h"
#include "weaver/scan/summary.h"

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

bool scan_run(Scan *scan, Error *error) {
    if (!scan_find_files(scan, error)) return false;
    read_files(scan);
    for (size_t i = 0; i < scan->files.count; i++)
        summary_unpack(scan->arena, &scan->files.items[i], &scan->functions);
    if (!scan->functions.count)
        return error_set(error, ERROR_NOT_FOUND, "found no functions in %s", scan->paths.items[0]);
    scan_link_calls(scan);
    scan_rank(scan);
    return true;
}
