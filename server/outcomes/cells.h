/* Rounds that are alike. A cell is one player's rounds on one level at one difficulty. */
#pragma once

#include "server/outcomes/rounds.h"

typedef struct {
    uint32_t place; /* In the set. */
    double x;       /* Its side, 0 or 1; or for a slope, any number. */
    const RoundRow *row;
    uint32_t session; /* Numbered from 0 by cells_arrange. */
} CellEntry;

/* Rounds arranged by difficulty, level, player and then time, so that a cell is one run. */
typedef struct {
    const Rounds *rounds;
    LIST(CellEntry) entries;
    const CellEntry *by_session; /* The same cells, each in order of `x` and then session. */
    size_t sessions;
} RoundCells;

RoundCells cells_of_sides(const Rounds *rounds, const Group *a, const Group *b);
/* For entries that the caller has added. */
void cells_arrange(RoundCells *cells);
/* Where the cell that starts at `first` ends. */
size_t cells_end(const RoundCells *cells, size_t first);
/* Where the cells of that level and difficulty end. */
size_t cells_level_end(const RoundCells *cells, size_t first);

/* Widens the interval of a change, or of a slope, if a player's sessions differ among themselves by
 * more than chance: people have off days, and bots of two skills may share a name. Says if it did.
 */
bool cells_allow_for_sessions(const RoundCells *cells, const Outcome *outcome, double risk,
                              Interval *interval);
