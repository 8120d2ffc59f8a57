/* Puts together what a function says of itself, where it lives, and who calls it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/os/path.h"
#include "weaver/scan/appraisal.h"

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

/* The folders that hold the whole game say nothing about any part of it. */
static void score(Scan *scan) {
    const char *first = scan->files.items[0].path,
               *last = scan->files.items[scan->files.count - 1].path;
    size_t shared = strlen(path_common(scan->arena, path_folder(scan->arena, first), last));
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

static void sort(ScanFunctions functions) {
    if (functions.count) qsort(functions.items, functions.count, sizeof(ScanFunction *), by_score);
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

void scan_rank(Scan *scan) {
    score(scan);
    sort(scan->functions);
    lower_repeats(scan);
    sort(scan->functions);
}
