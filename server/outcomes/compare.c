#include "server/outcomes/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/stats/within.h"

enum { MOST_PLAYERS = 50 };

static int order(int64_t a, int64_t b) { return (a > b) - (a < b); }

/* Part of an outcome's cells: a run of entries, less those of players who are `excluded`. */
typedef struct {
    const RoundCells *cells;
    const Outcome *outcome;
    const bool *excluded; /* By player, or NULL. */
    size_t first, end;
} EntryRun;

static double value_at(const EntryRun *run, size_t at) {
    const CellEntry *entry = &run->cells->entries.items[at];
    return run->excluded && run->excluded[entry->row->player] ? NAN
                                                              : run->outcome->values[entry->place];
}

/* Tallies each side. If both have rounds, they are added to what is compared. */
static bool take_run(const EntryRun *run, Tally sides[2], Difference *difference) {
    const CellEntry *entries = run->cells->entries.items;
    sides[0] = sides[1] = (Tally){0};
    for (size_t i = run->first; i < run->end; i++)
        tally_add(&sides[(int)entries[i].x], value_at(run, i));
    if (sides[0].n == 0 || sides[1].n == 0) return false;
    for (size_t i = run->first; i < run->end; i++)
        if (isfinite(value_at(run, i)))
            LIST_PUSH(run->cells->rounds->arena, &difference->compared[(int)entries[i].x].members,
                      entries[i].place);
    return true;
}

static Difference among_same_players(const RoundCells *cells, const Outcome *outcome, double risk) {
    Difference difference = {.basis = BASIS_SAME_PLAYERS};
    Within within = {0};
    Tally sides[2], last[2] = {0};
    double from = 0;
    for (EntryRun run = {cells, .outcome = outcome}; run.first < cells->entries.count;
         run.first = run.end) {
        run.end = cells_end(cells, run.first);
        if (!take_run(&run, sides, &difference)) continue;
        Stratum stratum = stratum_of_two(&sides[0], &sides[1]);
        within_add(&within, stratum);
        from += (sides[0].mean - from) * (stratum.xx / within.xx);
        memcpy(last, sides, sizeof last);
    }
    /* A lone cell is two plain samples, for which there are closer intervals. */
    difference.change = within.strata == 1
                            ? estimate_change(&last[0], &last[1], outcome->kind, risk)
                            : within_change(&within, outcome->kind, risk);
    difference.uneven = cells_allow_for_sessions(cells, outcome, risk, &difference.change);
    if (difference.uneven && outcome->kind == ESTIMATE_RATE) {
        difference.change.low = fmax(difference.change.low, -1);
        difference.change.high = fmin(difference.change.high, 1);
    }
    difference.means[0].value = within.strata ? from : NAN;
    if (!within.strata) difference.basis = BASIS_NONE;
    return difference;
}

/* Each player's tally of an outcome on each side. */
static Tally *tally_players(const RoundCells *cells, const Outcome *outcome) {
    const Rounds *rounds = cells->rounds;
    Tally *tallies = arena_alloc(rounds->arena, 2 * rounds->set.players.all.count, sizeof *tallies);
    for (size_t i = 0; i < cells->entries.count; i++) {
        const CellEntry *entry = &cells->entries.items[i];
        tally_add(&tallies[2 * (size_t)entry->row->player + (size_t)entry->x],
                  outcome->values[entry->place]);
    }
    return tallies;
}

/* Each player counts once, by how far they stood from the middle of the two sides on the levels
 * that they played. It has no basis without enough of them. */
static Difference among_different_players(const RoundCells *cells, const Outcome *outcome,
                                          double risk) {
    Difference difference = {0};
    size_t count = cells->rounds->set.players.all.count;
    Tally *standings = tally_players(cells, outcome), sides[2], middles = {0}, players[2] = {0};
    bool *on_both = arena_alloc(cells->rounds->arena, count, sizeof *on_both);
    for (size_t i = 0; i < count; i++) on_both[i] = standings[2 * i].n && standings[2 * i + 1].n;
    memset(standings, 0, 2 * count * sizeof *standings);

    for (EntryRun run = {cells, outcome, .excluded = on_both}; run.first < cells->entries.count;
         run.first = run.end) {
        run.end = cells_level_end(cells, run.first);
        if (!take_run(&run, sides, &difference)) continue;
        double middle = sides[0].mean / 2 + sides[1].mean / 2;
        for (size_t i = run.first; i < run.end; i++) {
            const CellEntry *entry = &cells->entries.items[i];
            if (!isfinite(value_at(&run, i))) continue;
            tally_add(&standings[2 * (size_t)entry->row->player + (size_t)entry->x],
                      value_at(&run, i) - middle);
            tally_add(&middles, middle);
        }
    }
    for (size_t i = 0; i < 2 * count; i++)
        if (standings[i].n) tally_add(&players[i % 2], standings[i].mean);
    if (players[0].n < FEWEST_TO_COMPARE || players[1].n < FEWEST_TO_COMPARE) return difference;
    difference.basis = BASIS_DIFFERENT_PLAYERS;
    EstimateKind kind = outcome->kind == ESTIMATE_RATE ? ESTIMATE_SHARE : ESTIMATE_MEAN;
    difference.change = estimate_change(&players[0], &players[1], kind, risk);
    difference.means[0].value = middles.mean + players[0].mean;
    return difference;
}

/* Whether the outcome moves from round to round, inside each cell and side, so as to give `change`
 * with time alone. */
static bool drifts_toward(const RoundCells *cells, const Outcome *outcome, double change) {
    Within within = {0};
    Tally began[2] = {0};
    for (size_t first = 0, end; first < cells->entries.count; first = end) {
        Stratum sides[2] = {0};
        for (size_t i = first, stop = end = cells_end(cells, first); i < stop; i++) {
            const CellEntry *entry = &cells->entries.items[i];
            Stratum *side = &sides[(int)entry->x];
            stratum_add(side, (double)side->n, outcome->values[entry->place]);
            tally_add(&began[(int)entry->x], (double)entry->row->started);
        }
        within_add(&within, sides[0]);
        within_add(&within, sides[1]);
    }
    Interval drift = within_slope(&within, ESTIMATE_RISK);
    return (change > 0) == (began[1].mean >= began[0].mean) ? drift.low > 0 : drift.high < 0;
}

static bool has_enough(const Difference *difference) {
    return difference->compared[0].members.count >= FEWEST_TO_COMPARE &&
           difference->compared[1].members.count >= FEWEST_TO_COMPARE &&
           !isnan(difference->change.low);
}

static bool both_sides_have(const RoundCells *cells, const Outcome *outcome) {
    bool has[2] = {false, false};
    for (const CellEntry *at = cells->entries.items; at < LIST_END(&cells->entries); at++)
        has[(int)at->x] |= isfinite(outcome->values[at->place]);
    return has[0] && has[1];
}

/* Each side's mean is weighted as the change is, and has the interval of its rounds. */
static void fill_means(const Rounds *rounds, const Outcome *outcome, Difference *difference) {
    double from = difference->means[0].value;
    for (int side = 0; side < 2; side++) {
        double mean = side ? from + difference->change.value : from;
        if (outcome->kind != ESTIMATE_MEAN && mean < 0) mean = 0;
        if (outcome->kind == ESTIMATE_RATE && mean > 1) mean = 1;
        Pool pool = rounds_pool(rounds, &difference->compared[side], outcome);
        Interval own = pool_interval(&pool, outcome->kind, ESTIMATE_RISK);
        difference->means[side] =
            (Interval){mean, mean < own.low ? mean : own.low, mean > own.high ? mean : own.high};
    }
}

Difference compare_outcome(const RoundCells *cells, const Outcome *outcome, double risk) {
    Difference same = among_same_players(cells, outcome, risk);
    Difference others = among_different_players(cells, outcome, risk);
    /* Two crowds may differ in skill, so they are heard only when they say far more. */
    bool by_others = others.basis != BASIS_NONE &&
                     (!has_enough(&same) || same.change.high - same.change.low >
                                                3 * (others.change.high - others.change.low));
    Difference difference = by_others ? others : same;
    difference.verdict = has_enough(&difference) ? estimate_verdict(difference.change)
                         : difference.basis == BASIS_NONE && both_sides_have(cells, outcome)
                             ? "not_comparable"
                             : "too_few";
    difference.practice = !by_others && difference_is_real(&difference) &&
                          drifts_toward(cells, outcome, difference.change.value);
    fill_means(cells->rounds, outcome, &difference);
    return difference;
}

const Outcome *compare_lead(const RoundCells *cells) {
    const Outcome *outcomes = cells->rounds->outcomes.items;
    for (size_t i = 0; i < cells->entries.count; i++)
        if (!isnan(cells->entries.items[i].row->won)) return &outcomes[OUTCOME_WIN_RATE];
    return &outcomes[OUTCOME_SECONDS];
}

/* Rounds on each side that would show a change of the size seen, four times in five. That takes a
 * change of 2.8 standard errors, and a 95% interval is 3.92 of them wide. */
static double rounds_needed(const Difference *difference) {
    double a = (double)difference->compared[0].members.count;
    double b = (double)difference->compared[1].members.count;
    Interval change = difference->change;
    double ratio = (change.high - change.low) * (2.8 / 3.92) / change.value;
    double needed = ceil(2 * a * b / (a + b) * ratio * ratio);
    return needed < FEWEST_TO_COMPARE ? FEWEST_TO_COMPARE : needed;
}

cJSON *difference_json(const Difference *difference) {
    static const char *const bases[] = {NULL, "same_players", "different_players"};
    cJSON *json = interval_json("change", difference->change);
    json_put(json, "verdict", json_string(difference->verdict));
    json_put(json, "needed", estimate_number(rounds_needed(difference)));
    json_put(json, "basis", json_string(bases[difference->basis]));
    for (int side = 0; side < 2; side++) {
        cJSON *mean = interval_json("mean", difference->means[side]);
        json_put(mean, "n", json_uint(difference->compared[side].members.count));
        json_put(json, side ? "to" : "from", mean);
    }
    json_put(json, "practice", cJSON_CreateBool(difference->practice));
    json_put(json, "uneven", cJSON_CreateBool(difference->uneven));
    return json;
}

typedef struct {
    const char *name;
    const Tally *sides;
    bool compared;
} Player;

static int compared_first(const void *a, const void *b) {
    const Player *first = a, *second = b;
    int busier =
        order(second->sides[0].n + second->sides[1].n, first->sides[0].n + first->sides[1].n);
    return first->compared != second->compared ? second->compared - first->compared
           : busier                            ? busier
                                               : strverscmp(first->name, second->name);
}

cJSON *compare_players_json(const RoundCells *cells, const Outcome *outcome,
                            const Difference *difference) {
    static const char *const kinds[] = {"only_a", "only_b", "both"};
    const Rounds *rounds = cells->rounds;
    const Strings *names = &rounds->set.players.all;
    const Tally *tallies = tally_players(cells, outcome);
    bool *compared = arena_alloc(rounds->arena, names->count, sizeof *compared);
    for (const Group *side = difference->compared; side < difference->compared + 2; side++)
        for (size_t i = 0; i < side->members.count; i++)
            compared[rounds_member(rounds, side, i)->player] = true;

    LIST(Player) players = {0};
    int64_t counts[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < names->count; i++) {
        const Tally *sides = &tallies[2 * i];
        if (!sides[0].n && !sides[1].n) continue;
        counts[!sides[1].n ? 0 : !sides[0].n ? 1 : 2]++;
        LIST_PUSH(rounds->arena, &players, (Player){names->items[i], sides, compared[i]});
    }
    LIST_SORT(players, compared_first);

    cJSON *json = cJSON_CreateObject(), *rows = cJSON_CreateArray();
    for (size_t i = 0; i < players.count && i < MOST_PLAYERS; i++)
        json_push(rows, JSON_OBJECT({"player", json_string(players.items[i].name)},
                                    {"a", estimate_json(&players.items[i].sides[0], outcome->kind)},
                                    {"b", estimate_json(&players.items[i].sides[1], outcome->kind)},
                                    {"compared", cJSON_CreateBool(players.items[i].compared)}));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) json_put(json, kinds[i], json_int(counts[i]));
    json_put(json, "rows", rows);
    return json;
}
