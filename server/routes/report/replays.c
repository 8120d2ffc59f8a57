/* A replay is a session whose rounds are exactly those of another, as when a bot is run twice with
 * one seed. It adds rounds and no knowledge, so every interval that counts it is too narrow. */
#include <math.h>
#include <stdlib.h>

#include "server/routes/report/report.h"

/* Sessions whose rounds change in length less often than this could be alike by chance. */
enum { FEWEST_CHANGES = 4 };

/* One session's rounds, in order. */
typedef struct {
    const RoundRow *const *rows;
    size_t count;
} Record;

/* NaN is equal to itself, and below every number. */
static int order(double a, double b) {
    return isnan(a) || isnan(b) ? !isnan(a) - !isnan(b) : (a > b) - (a < b);
}

static int by_session(const void *a, const void *b) {
    const RoundRow *first = *(const RoundRow *const *)a, *second = *(const RoundRow *const *)b;
    int sessions = order((double)first->session_id, (double)second->session_id);
    return sessions ? sessions : order((double)first->id, (double)second->id);
}

static int by_play(const void *a, const void *b) {
    const Record *first = a, *second = b;
    int result = order((double)first->count, (double)second->count);
    for (size_t i = 0; !result && i < first->count; i++) {
        const RoundRow *one = first->rows[i], *other = second->rows[i];
        result = order(one->seconds, other->seconds);
        if (!result) result = order(one->won, other->won);
        if (!result) result = order((double)one->param_set, (double)other->param_set);
    }
    return result;
}

static size_t count_replays(const Rounds *rounds) {
    LIST(const RoundRow *) rows = {0};
    for (size_t i = 0; i < rounds->set.rows.count; i++)
        LIST_PUSH(rounds->arena, &rows, &rounds->set.rows.items[i]);
    LIST_SORT(rows, by_session);

    LIST(Record) records = {0};
    for (size_t first = 0, end; first < rows.count; first = end) {
        size_t changes = 0;
        for (end = first + 1;
             end < rows.count && rows.items[end]->session_id == rows.items[first]->session_id;
             end++)
            changes += order(rows.items[end]->seconds, rows.items[end - 1]->seconds) != 0;
        if (changes >= FEWEST_CHANGES)
            LIST_PUSH(rounds->arena, &records, (Record){&rows.items[first], end - first});
    }
    LIST_SORT(records, by_play);
    size_t replays = 0;
    for (size_t i = 1; i < records.count; i++)
        replays += by_play(&records.items[i - 1], &records.items[i]) == 0;
    return replays;
}

void report_note_replays(const Report *report) {
    size_t replays = count_replays(&report->rounds);
    if (replays)
        notices_add(report->notices,
                    "Sessions that repeat another round for round: %zu. They make intervals and "
                    "verdicts surer than they should be. Give each run its own seed, as in "
                    "--seed {run}.",
                    replays);
}
