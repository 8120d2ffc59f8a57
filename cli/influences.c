#include "cli/influences.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/grid.h"
#include "base/json_build.h"
#include "cli/data.h"
#include "cli/proposal.h"

enum { LINE_WIDTH = 100, MOST_NAMES = 12, MOST_TO_TUNE = 8 };

static const char *const FINDINGS[] = {"nothing", "unsure", "raises", "lowers", "peaks", "dips"};

/* A factor, with the most that it does to any of some outcomes. */
typedef struct {
    const Factor *factor;
    size_t index;
    Influence most;
} RankEntry;

static int by_weight(const void *left, const void *right) {
    const RankEntry *a = left, *b = right;
    if (a->most.share != b->most.share) return a->most.share < b->most.share ? 1 : -1;
    if (a->most.strength != b->most.strength) return a->most.strength < b->most.strength ? 1 : -1;
    return a->index < b->index ? -1 : 1;
}

/* Those that explain the most come first, and then the others by the evidence for them. */
static RankEntry *entries_in(Arena *arena, const RankPlan *plan, const RankedOutcome *outcomes,
                             size_t count) {
    RankEntry *entries = arena_alloc(arena, plan->factor_count, sizeof *entries);
    for (size_t i = 0; i < plan->factor_count; i++) {
        Influence most = outcomes[0].influences[i];
        for (size_t j = 1; j < count; j++) {
            const Influence *other = &outcomes[j].influences[i];
            if (other->finding > most.finding) most.finding = other->finding;
            most.share = fmax(most.share, other->share);
            most.strength = fmax(most.strength, other->strength);
        }
        entries[i] = (RankEntry){&plan->factors[i], i, most};
    }
    qsort(entries, plan->factor_count, sizeof *entries, by_weight);
    return entries;
}

static RankEntry *overall(Arena *arena, const Ranking *ranking) {
    return entries_in(arena, &ranking->plan, ranking->outcomes.items, ranking->outcomes.count);
}

static cJSON *describe_influence(const Influence *influence) {
    cJSON *json = interval_json("effect", influence->change), *at = cJSON_CreateArray();
    for (FactorLevel level = 0; level < LEVEL_COUNT; level++)
        json_push(at, estimate_number(influence->at[level]));
    json_put(json, "at", at);
    json_put(json, "verdict", json_string(FINDINGS[influence->finding]));
    return json;
}

static cJSON *describe_entry(const Ranking *ranking, const RankEntry *entry) {
    cJSON *values = cJSON_CreateArray(), *effects = cJSON_CreateObject();
    for (FactorLevel level = 0; level < LEVEL_COUNT; level++) {
        const cJSON *value = entry->factor->values[level];
        json_push(values, value ? cJSON_Duplicate(value, true) : cJSON_CreateNull());
    }
    for (size_t i = 0; i < ranking->outcomes.count; i++) {
        const RankedOutcome *outcome = &ranking->outcomes.items[i];
        json_put(effects, outcome->subject, describe_influence(&outcome->influences[entry->index]));
    }
    const Influence *most = &entry->most;
    return JSON_OBJECT(
        {"name", json_string(entry->factor->name)},
        {"verdict", json_string(influence_is_found(most) ? "matters" : FINDINGS[most->finding])},
        {"weight", json_float(most->share)}, {"values", values}, {"effects", effects});
}

const cJSON *influences_json(const Bots *bots, const Ranking *ranking) {
    cJSON *params = cJSON_CreateArray(), *outcomes = cJSON_CreateArray(),
          *left_out = cJSON_CreateArray();
    const RankEntry *entries = overall(bots->arena, ranking);
    for (size_t i = 0; i < ranking->plan.factor_count; i++)
        json_push(params, describe_entry(ranking, &entries[i]));
    for (size_t i = 0; i < ranking->outcomes.count; i++) {
        const RankedOutcome *outcome = &ranking->outcomes.items[i];
        json_push(outcomes, JSON_OBJECT({"subject", json_string(outcome->subject)},
                                        {"runs", json_uint(outcome->runs)},
                                        {"mean", json_float(outcome->mean)},
                                        {"tolerance", json_float(outcome->tolerance)},
                                        {"saturated", cJSON_CreateBool(outcome->is_saturated)}));
    }
    for (size_t i = 0; i < ranking->factors.left_out.count; i++)
        json_push(left_out, json_string(ranking->factors.left_out.items[i]));
    return arena_defer(
        bots->arena, json_release,
        JSON_OBJECT(
            {"game", json_string(bots->game)},
            {"difficulty", json_string(json_get_string(ranking->factors.layer, "name", ""))},
            {"runs", json_uint(bots->done)}, {"recalled_runs", json_uint(bots->recalled)},
            {"troubled_runs", json_uint(bots->troubled)}, {"params", params},
            {"outcomes", outcomes}, {"left_out", left_out}));
}

/* In the order of their declarations, which hints at no rank. */
static Strings names_with(Arena *arena, const RankPlan *plan, const RankEntry *entries,
                          Finding finding) {
    Strings names = {0};
    for (size_t index = 0; index < plan->factor_count; index++)
        for (const RankEntry *each = entries; each < entries + plan->factor_count; each++)
            if (each->index == index && each->most.finding == finding)
                LIST_PUSH(arena, &names, each->factor->name);
    return names;
}

/* With more than `most` names, it gives only their number. */
static void print_names(Arena *arena, const char *title, Strings names, size_t most) {
    if (!names.count) return;
    int width = printf("%s: %zu%s", title, names.count, names.count > most ? "" : ", namely");
    for (size_t i = 0; names.count <= most && i < names.count; i++) {
        const char *name = data_plain(arena, names.items[i]);
        if ((size_t)width + strlen(name) + 2 > LINE_WIDTH) width = printf("\n   ") - 1;
        width += printf(" %s%s", name, i + 1 < names.count ? "," : "");
    }
    puts(".");
}

static void add_row(Grid *grid, const RankEntry *entry) {
    Arena *arena = grid->arena;
    const Influence *influence = &entry->most;
    Text *values = arena_text(arena), *results = arena_text(arena);
    for (FactorLevel level = 0; level < LEVEL_COUNT; level++) {
        static const char *const words[] = {"less", "now", "more"};
        const cJSON *value = entry->factor->values[level];
        if (!entry->factor->settings[level]) continue;
        const char *comma = values->length ? ", " : "";
        text_printf(values, "%s%s", comma, value ? data_show(arena, value) : words[level]);
        text_printf(results, "%s%s", comma, proposal_amount(arena, influence->at[level]));
    }
    double size = fabs(influence->change.value);
    double margin = (influence->change.high - influence->change.low) / 2;
    const char *cells[] = {
        entry->factor->name,          FINDINGS[influence->finding],
        proposal_amount(arena, size), proposal_amount(arena, margin < size / 1000 ? 0 : margin),
        text_string(values),          text_string(results)};
    for (size_t i = 0; i < COUNT_OF(cells); i++) grid_add(grid, cells[i], false);
}

static void print_outcome(Arena *arena, const RankPlan *plan, const RankedOutcome *outcome) {
    static const char *const titles[] = {"Parameter", "Effect", "By", "+/-", "Values", "Results"};
    const RankEntry *entries = entries_in(arena, plan, outcome, 1);
    printf("\n%s: %s on average, in %zu runs\n", data_plain(arena, outcome->subject),
           proposal_amount(arena, outcome->mean), outcome->runs);
    Grid grid = {arena, .width = COUNT_OF(titles)};
    for (size_t i = 0; i < COUNT_OF(titles); i++) grid_add(&grid, titles[i], false);
    for (size_t i = 0; i < plan->factor_count && influence_is_found(&entries[i].most); i++)
        add_row(&grid, &entries[i]);
    Text *table = arena_text(arena);
    grid_print(&grid, table);
    fputs(grid.cells.count > grid.width ? text_string(table) : "Nothing is seen to move it.\n",
          stdout);
    print_names(arena,
                arena_printf(arena, "Did nothing, to within %s either way",
                             proposal_amount(arena, outcome->tolerance)),
                names_with(arena, plan, entries, FINDING_NOTHING), MOST_NAMES);
    Strings unsure = names_with(arena, plan, entries, FINDING_UNSURE);
    print_names(arena, "Cannot tell", unsure, MOST_NAMES);
    if (outcome->is_saturated)
        puts("Nearly every run gave the same. Try another difficulty, or a smaller --step.");
    else if (unsure.count > plan->factor_count / 2)
        puts("To tell more, raise --budget, or play more rounds in each run.");
}

static void print_next_step(Arena *arena, const Ranking *ranking) {
    const RankPlan *plan = &ranking->plan;
    const RankEntry *entries = entries_in(arena, plan, ranking->outcomes.items,
                                          ranking->outcomes.count - ranking->has_trouble);
    Text *options = arena_text(arena);
    for (size_t i = 0, taken = 0; i < plan->factor_count && taken < MOST_TO_TUNE; i++) {
        const char *name = entries[i].factor->name;
        /* A name with a quote in it would not be safe to paste. */
        if (!influence_is_found(&entries[i].most) || !entries[i].factor->is_lever ||
            strchr(name, '\''))
            continue;
        const char *quote = name[param_name_length(name)] ? "'" : "";
        text_printf(options, " -p %s%s%s", quote, data_plain(arena, name), quote);
        taken++;
    }
    if (options->length)
        printf("To tune those that matter most: gamespect tune%s -- GAME\n", text_string(options));
}

void influences_print(const Bots *bots, const Ranking *ranking) {
    Arena *arena = bots->arena;
    const RankPlan *plan = &ranking->plan;
    printf("%s on %s, after %zu runs.\n", data_plain(arena, bots->game),
           data_member(arena, ranking->factors.layer, "name"), bots->done);
    for (size_t i = 0; i < ranking->outcomes.count; i++)
        print_outcome(arena, plan, &ranking->outcomes.items[i]);
    putchar('\n');
    const RankEntry *entries = overall(arena, ranking);
    print_names(arena, "Did nothing to any outcome",
                names_with(arena, plan, entries, FINDING_NOTHING), SIZE_MAX);
    print_names(arena, "Left as they are", ranking->factors.left_out, SIZE_MAX);
    print_next_step(arena, ranking);
}
