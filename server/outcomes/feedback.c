#include "server/outcomes/feedback.h"

#include <math.h>
#include <string.h>

#include "base/stats/within.h"

/* A value that adds up all of a cell's luck, and never forgets it, is the worst case. Its slope is
 * then off by this many standard errors on average, as in the Dickey-Fuller test. */
static const double WORST_BEND = 1.53;

bool feedback_chose(const Rounds *rounds, const RoundRow *row, const char *param) {
    const char *names = rounds->set.tunings.all.items[row->tuned];
    for (const char *at = names; (at = strstr(at, param)); at++)
        if (at[-1] == '"' && at[strlen(param)] == '"') return true;
    return false;
}

/* For each round of the set, how many its player had begun before it. */
static const uint32_t *count_turns(const Rounds *rounds) {
    Group all = rounds_of(rounds, 0, REVISION_ANY);
    rounds_order(rounds, &all);
    uint32_t *turns = arena_alloc(rounds->arena, all.members.count, sizeof *turns);
    uint32_t *played = arena_alloc(rounds->arena, rounds->set.players.all.count, sizeof *played);
    for (size_t i = 0; i < all.members.count; i++)
        turns[all.members.items[i]] = played[rounds_member(rounds, &all, i)->player]++;
    return turns;
}

/* Every cell is bent the same way, so their bends add in full. A value follows a cell's own luck
 * less if the player went to other levels in between. */
double feedback_bend(const RoundCells *cells, const Outcome *outcome, const char *param,
                     bool by_level) {
    const CellEntry *entries = cells->entries.items;
    const uint32_t *turns = count_turns(cells->rounds);
    double bend = 0, spread = 0;
    for (size_t first = 0, end; first < cells->entries.count; first = end) {
        end = cells_end(cells, first);
        Stratum cell = {0};
        double tuned = 0;
        for (size_t i = first; i < end; i++) {
            stratum_add(&cell, entries[i].x, outcome->values[entries[i].place]);
            tuned += feedback_chose(cells->rounds, entries[i].row, param);
        }
        if (!(cell.xx > 0)) continue;
        double steps = by_level ? (double)cell.n
                                : 1.0 + turns[entries[end - 1].place] - turns[entries[first].place];
        bend += sqrt(cell.xx * cell.yy / (double)(cell.n - 1) * tuned / fmax(steps, tuned));
        spread += cell.xx;
    }
    return spread > 0 ? WORST_BEND * bend / spread : 0;
}
