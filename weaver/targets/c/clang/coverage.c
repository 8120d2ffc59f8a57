#include "weaver/targets/c/clang/coverage.h"

#include <limits.h>

typedef LIST(CPlace) CPlaces;

/* A file that is included again skips what it read before, so a stretch counts as skipped only if
 * as many ranges hold its start as there were inclusions. Each range is two places in a row. */
static bool is_always_skipped(const CPlaces *ranges, CPlace start) {
    unsigned times = 0;
    for (size_t i = 0; start.file->inclusions > 1 && i < ranges->count; i += 2)
        times += ranges->items[i].file == start.file && ranges->items[i].offset <= start.offset &&
                 start.offset < ranges->items[i + 1].offset;
    return start.file->inclusions == 1 || times >= start.file->inclusions;
}

static void add_skipped(const CUnit *unit, CCoverage *out) {
    CXSourceRangeList *all = clang_getAllSkippedRanges(unit->parsed);
    CPlaces ranges = {0};
    for (unsigned i = 0; i < all->count; i++) {
        if (clang_Location_isInSystemHeader(clang_getRangeStart(all->ranges[i]))) continue;
        CPlace start = c_unit_place(unit, clang_getRangeStart(all->ranges[i]));
        if (!start.file || !start.file->name) continue;
        LIST_PUSH(unit->arena, &ranges, start);
        LIST_PUSH(unit->arena, &ranges, c_unit_place(unit, clang_getRangeEnd(all->ranges[i])));
    }
    clang_disposeSourceRangeList(all);
    for (size_t i = 0; i < ranges.count; i += 2) {
        CPlace start = ranges.items[i];
        if (is_always_skipped(&ranges, start))
            LIST_PUSH(unit->arena, &out->skipped,
                      (CStretch){start.file->path, start.line, ranges.items[i + 1].line});
    }
}

CCoverage c_coverage(const CUnit *unit) {
    CCoverage coverage = {0};
    for (size_t i = 0; i < unit->files.count; i++)
        if (unit->files.items[i]->name)
            LIST_PUSH(unit->arena, &coverage.files,
                      (CStretch){unit->files.items[i]->path, 1, UINT_MAX});
    add_skipped(unit, &coverage);
    for (size_t i = 0; i < unit->functions.count; i++) {
        CXCursor cursor = unit->functions.items[i].cursor;
        CPlace start = c_unit_start(unit, cursor), end = c_unit_end(unit, cursor);
        if (start.file)
            LIST_PUSH(unit->arena, &coverage.functions,
                      (CStretch){start.file->path, start.line,
                                 end.file == start.file ? end.line : start.line});
    }
    return coverage;
}
