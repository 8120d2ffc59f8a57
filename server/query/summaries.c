#include "server/query/summaries.h"

#include <math.h>
#include <string.h>

/* How many of the sums, from the first, are of one site in one round. */
static size_t span(const Summaries *summaries) {
    size_t length = 1;
    while (length < summaries->count && summaries->next[length].position >= 0) length++;
    return length;
}

/* They leave out text and infinities, and hold integers as doubles. */
static bool is_exact(ValueType type, const SiteSum *sum, int64_t hits) {
    if (type == VALUE_STRING) return false;
    if (type == VALUE_FLOAT) return sum->count == hits && isfinite(sum->total);
    return fmax(fabs(sum->low), fabs(sum->high)) * (double)sum->count < 0x1p53;
}

static bool is_read(const Table *table, const char *value) {
    for (size_t i = 0; i < table->columns.count; i++)
        if (table->columns.items[i].value && strcmp(table->columns.items[i].value, value) == 0)
            return true;
    return false;
}

static bool will_do(HitSource *source, const Table *table, const SiteSum *sums, size_t count) {
    size_t place, at = 1;
    if (sums->position >= 0 || sums->count > UINT32_MAX ||
        !source_find_site(source, sums->key, &place))
        return false;
    const Site *site = source->sites.items[place];
    for (int i = 0; i < site->layout.count; i++) {
        const SiteSum *sum = at < count && sums[at].position == i ? &sums[at++] : &(SiteSum){0};
        if (!is_exact(site->layout.types[i], sum, sums->count) && is_read(table, site->names[i]))
            return false;
    }
    return at == count;
}

bool summaries_read(Summaries *out, HitWalk *walk, const Table *table, Error *error) {
    HitSource *source = walk->source;
    SiteSums sums;
    *out = (Summaries){0};
    if (!table->by_round || source->scope.player || source->scope.since || source->scope.until)
        return true;
    if (!store_scan_round_sums(source->store, &walk->arena, walk->session->id, &walk->filter, &sums,
                               error))
        return false;
    for (Summaries left = {sums.items, sums.count}; left.count;) {
        size_t length = span(&left);
        if (!will_do(source, table, left.next, length)) return true;
        left = (Summaries){left.next + length, left.count - length};
    }
    *out = (Summaries){sums.items, sums.count};
    return true;
}

static ValueSum as_value_sum(ValueType type, const SiteSum *sum) {
    ValueSum out = {(uint32_t)sum->count, {.f = sum->low}, {.f = sum->high}, .total = sum->total};
    if (type == VALUE_FLOAT || !is_exact(type, sum, sum->count)) return out;
    out.low.i = (int64_t)sum->low;
    out.high.i = (int64_t)sum->high;
    out.exact = (int64_t)sum->total;
    return out;
}

bool summaries_next(Summaries *summaries, HitWalk *walk, size_t *site, int64_t *hits,
                    ValueSum sums[LAYOUT_MAX_VALUES]) {
    if (!summaries->count) return false;
    const SiteSum *first = summaries->next;
    size_t length = span(summaries);
    source_find_site(walk->source, first->key, site);
    const Layout *layout = &walk->source->sites.items[*site]->layout;
    memset(sums, 0, layout->count * sizeof *sums);
    for (const SiteSum *sum = first + 1; sum < first + length; sum++)
        sums[sum->position] = as_value_sum(layout->types[sum->position], sum);
    walk->round = first->round;
    *hits = first->count;
    *summaries = (Summaries){first + length, summaries->count - length};
    return true;
}
