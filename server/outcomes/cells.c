#include "server/outcomes/cells.h"

#include <math.h>
#include <stdlib.h>

#include "base/stats/batches.h"

static int order(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int by_level(const RoundRow *a, const RoundRow *b) {
    return a->difficulty != b->difficulty ? order(a->difficulty, b->difficulty)
                                          : order(a->label, b->label);
}

static int by_cell(const RoundRow *a, const RoundRow *b) {
    return by_level(a, b) ? by_level(a, b) : order(a->player, b->player);
}

static int by_cell_and_time(const void *a, const void *b) {
    const RoundRow *first = ((const CellEntry *)a)->row, *second = ((const CellEntry *)b)->row;
    return by_cell(first, second)              ? by_cell(first, second)
           : first->started != second->started ? order(first->started, second->started)
                                               : order(first->id, second->id);
}

static int by_session(const void *a, const void *b) {
    return order(((const CellEntry *)a)->row->session_id, ((const CellEntry *)b)->row->session_id);
}

static int by_cell_x_and_session(const void *a, const void *b) {
    const CellEntry *first = a, *second = b;
    return by_cell(first->row, second->row) ? by_cell(first->row, second->row)
           : first->x != second->x          ? (first->x > second->x) - (first->x < second->x)
                                            : by_session(a, b);
}

void cells_arrange(RoundCells *cells) {
    CellEntry *entries = cells->entries.items;
    LIST(CellEntry) copy = {0};
    LIST_SORT(cells->entries, by_session);
    for (size_t i = 0; i < cells->entries.count; i++) {
        cells->sessions += i == 0 || by_session(&entries[i - 1], &entries[i]);
        entries[i].session = (uint32_t)cells->sessions - 1;
        LIST_PUSH(cells->rounds->arena, &copy, entries[i]);
    }
    LIST_SORT(cells->entries, by_cell_and_time);
    LIST_SORT(copy, by_cell_x_and_session);
    cells->by_session = copy.items;
}

RoundCells cells_of_sides(const Rounds *rounds, const Group *a, const Group *b) {
    RoundCells cells = {.rounds = rounds};
    for (int side = 0; side < 2; side++) {
        const Group *group = side ? b : a;
        for (size_t i = 0; i < group->members.count; i++)
            LIST_PUSH(
                rounds->arena, &cells.entries,
                (CellEntry){group->members.items[i], side, .row = rounds_member(rounds, group, i)});
    }
    cells_arrange(&cells);
    return cells;
}

static size_t run_end(const RoundCells *cells, size_t first, bool of_one_player) {
    const CellEntry *entries = cells->entries.items;
    size_t end = first + 1;
    while (end < cells->entries.count && !by_level(entries[first].row, entries[end].row) &&
           (!of_one_player || entries[first].row->player == entries[end].row->player))
        end++;
    return end;
}

size_t cells_end(const RoundCells *cells, size_t first) { return run_end(cells, first, true); }

size_t cells_level_end(const RoundCells *cells, size_t first) {
    return run_end(cells, first, false);
}

/* Adds the rounds of one cell that share the first one's `x`, and gives the entry after them.
 * `centre` is the cell's mean `x`. */
static const CellEntry *add_alike(Batches *sessions, const double *values, double centre,
                                  const CellEntry *first, const CellEntry *end_of_cell) {
    Tally alike = {0};
    const CellEntry *end = first;
    for (; end < end_of_cell && end->x == first->x; end++) tally_add(&alike, values[end->place]);
    for (const CellEntry *at = first; at < end;) {
        Tally part = {0};
        uint32_t session = at->session;
        for (; at < end && at->session == session; at++) tally_add(&part, values[at->place]);
        batches_add(sessions, &sessions->items[session], &part, &alike);
        sessions->items[session].pull += (double)part.n * (first->x - centre);
    }
    return end;
}

bool cells_allow_for_sessions(const RoundCells *cells, const Outcome *outcome, double risk,
                              Interval *interval) {
    if (isnan(interval->low)) return false;
    Arena scratch = {0};
    Batches sessions = {arena_alloc(&scratch, cells->sessions, sizeof(Batch)),
                        .count = cells->sessions};
    double spread = 0; /* Of `x`, inside the cells. Pulls are so many times too large. */
    for (size_t first = 0, end; first < cells->entries.count; first = end) {
        end = cells_end(cells, first);
        const CellEntry *start = cells->by_session + first, *stop = cells->by_session + end;
        Tally xs = {0};
        for (const CellEntry *at = start; at < stop; at++)
            if (isfinite(outcome->values[at->place])) tally_add(&xs, at->x);
        spread += xs.squares;
        for (const CellEntry *at = start; xs.squares > 0 && at < stop;)
            at = add_alike(&sessions, outcome->values, xs.mean, at, stop);
    }
    double reach = batches_reach(&sessions, risk) / spread;
    arena_free(&scratch);
    if (!(reach > 0)) return false;
    interval->low = interval->value - hypot(interval->value - interval->low, reach);
    interval->high = interval->value + hypot(interval->high - interval->value, reach);
    return true;
}
