#include "cli/proposal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/data.h"

/* An effect is the change in a subject over this share of a parameter's range. */
static const double EFFECT_SHARE = 0.1;

const char *proposal_amount(Arena *arena, double value) {
    if (isnan(value)) return "?";
    bool large = fabs(value) >= 100 && fabs(value) < 1e15;
    return large ? arena_printf(arena, "%.0f", value) : arena_printf(arena, "%.3g", value);
}

void proposal_print_progress(const Bots *bots, const TuneTask *task, const TrialBatch *batch,
                             size_t budget) {
    static const char *const doing[] = {"surveying the ranges", "searching near", "confirming"};
    Arena arena = {0};
    Text *line = arena_text(&arena);
    size_t first = bots->skipped + batch->first;
    text_printf(line, "Runs %zu-%zu of at most %zu: %s", first + 1, first + batch->count, budget,
                doing[batch->stage]);
    const Candidate *candidate = batch->candidate;
    const cJSON *value, *values = candidate ? task_values(&arena, task, &candidate->point) : NULL;
    cJSON_ArrayForEach(value, values) {
        text_printf(line, " %s=%s", value->string, data_show(&arena, value));
    }
    for (size_t i = 0; candidate && i < task->problem.target_count; i++)
        text_printf(line, "%s %s %s", i ? "," : "; expecting", task->problem.targets[i].subject,
                    proposal_amount(&arena, surface_value(&candidate->surfaces[i],
                                                          candidate->surfaces[i].level)));
    fprintf(stderr, "%s\n", data_plain(&arena, text_string(line)));
    arena_free(&arena);
}

static cJSON *describe_goal(const Objective *target, const Proposal *proposal, size_t i) {
    static const char *const verdicts[] = {"met", "unsure", "missed"};
    cJSON *json = api_wrap("subject", json_string(target->subject));
    json_put(json, "target", json_float(target->value));
    json_put(json, "tolerance", json_float(target->tolerance));
    json_put(json, "before", estimate_number(proposal->before[i]));
    json_put(json, "mean", estimate_number(proposal->confirmed[i].value));
    json_put(json, "low", estimate_number(proposal->confirmed[i].low));
    json_put(json, "high", estimate_number(proposal->confirmed[i].high));
    json_put(json, "verdict", json_string(verdicts[proposal->verdicts[i]]));
    return json;
}

static double effect_of(const Candidate *candidate, size_t target, size_t param) {
    if (!candidate_depends(candidate, target, param)) return NAN;
    const Surface *surface = &candidate->surfaces[target];
    double half = surface->slopes[param] * EFFECT_SHARE / 2;
    return surface_value(surface, surface->level + half) -
           surface_value(surface, surface->level - half);
}

static cJSON *describe_param(const TuneTask *task, const Candidate *candidate, const cJSON *value,
                             size_t param) {
    cJSON *json = api_wrap("name", json_string(value->string)), *effects = cJSON_CreateObject();
    double weight = 0;
    for (size_t i = 0; i < task->problem.target_count; i++) {
        const Objective *target = &task->problem.targets[i];
        double effect = effect_of(candidate, i, param);
        json_put(effects, target->subject, estimate_number(effect));
        weight = fmax(weight, fabs(effect) / target->tolerance);
    }
    json_put(json, "from", cJSON_Duplicate(json_get(task->now, value->string), true));
    json_put(json, "to", cJSON_Duplicate(value, true));
    json_put(json, "weight", json_float(weight));
    json_put(json, "effects", effects);
    return json;
}

/* The heaviest first, and equals in the order of their declarations. */
static cJSON *describe_params(const TuneTask *task, const Candidate *candidate,
                              const cJSON *values) {
    cJSON *sorted[SEARCH_MAX_PARAMS], *list = cJSON_CreateArray();
    size_t count = 0;
    const cJSON *value;
    cJSON_ArrayForEach(value, values) {
        cJSON *param = describe_param(task, candidate, value, count);
        double weight = json_get_float(param, "weight", 0);
        size_t place = count++;
        for (; place && json_get_float(sorted[place - 1], "weight", 0) < weight; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = param;
    }
    for (size_t i = 0; i < count; i++) json_push(list, sorted[i]);
    return list;
}

cJSON *proposal_json(const Bots *bots, const TuneTask *task, const Proposal *proposal) {
    const Candidate *candidate = &proposal->candidate;
    const cJSON *values = task_values(bots->arena, task, &candidate->point);
    cJSON *json = arena_defer(bots->arena, json_release, api_wrap("game", json_string(bots->game)));
    json_put(json, "difficulty", json_string(json_get_string(task->layer, "name", "")));
    json_put(json, "runs", json_uint(bots->done));
    json_put(json, "confirming_runs", json_uint(proposal->confirming_runs));
    json_put(json, "recalled_runs", json_uint(bots->recalled));
    json_put(json, "troubled_runs", json_uint(bots->troubled));
    json_put(json, "values", cJSON_Duplicate(values, true));
    cJSON *list = cJSON_AddArrayToObject(json, "goals");
    for (size_t i = 0; i < task->problem.target_count; i++)
        json_push(list, describe_goal(&task->problem.targets[i], proposal, i));
    json_put(json, "params", describe_params(task, candidate, values));
    json_put(json, "edits", task_edits(bots->arena, task, &candidate->point));
    return json;
}

typedef LIST(Strings) Rows;

static void add_cell(Arena *arena, Rows *rows, const char *text) {
    LIST_PUSH(arena, &rows->items[rows->count - 1], text);
}

static void add_row(Arena *arena, Rows *rows, const char *const *cells) {
    LIST_PUSH(arena, rows, (Strings){0});
    for (; *cells; cells++) add_cell(arena, rows, *cells);
}

/* Every row has as many cells as the first. */
static void print_rows(const Rows *rows) {
    putchar('\n');
    for (size_t row = 0; row < rows->count; row++) {
        const Strings *cells = &rows->items[row];
        for (size_t column = 0; column < cells->count; column++) {
            size_t width = 0;
            for (size_t i = 0; column + 1 < cells->count && i < rows->count; i++)
                if (strlen(rows->items[i].items[column]) > width)
                    width = strlen(rows->items[i].items[column]);
            printf("  %-*s", (int)width, cells->items[column]);
        }
        putchar('\n');
    }
}

static const char *amount_in(Arena *arena, const cJSON *json, const char *name) {
    return proposal_amount(arena, json_get_float(json, name, NAN));
}

static void print_goals(Arena *arena, const cJSON *goals) {
    Rows rows = {0};
    add_row(arena, &rows,
            (const char *[]){"Goal", "Target", "Before", "After", "95% interval", "Verdict", NULL});
    const cJSON *goal;
    cJSON_ArrayForEach(goal, goals) {
        const char *target = arena_printf(arena, "%s +/- %s", amount_in(arena, goal, "target"),
                                          amount_in(arena, goal, "tolerance"));
        const char *interval = arena_printf(arena, "%s to %s", amount_in(arena, goal, "low"),
                                            amount_in(arena, goal, "high"));
        add_row(arena, &rows,
                (const char *[]){data_member(arena, goal, "subject"), target,
                                 amount_in(arena, goal, "before"), amount_in(arena, goal, "mean"),
                                 interval, json_get_string(goal, "verdict", ""), NULL});
    }
    print_rows(&rows);
}

static void print_params(Arena *arena, const cJSON *params, const cJSON *goals) {
    Rows rows = {0};
    const cJSON *param, *item;
    add_row(arena, &rows, (const char *[]){"Parameter", "Now", "Proposed", NULL});
    cJSON_ArrayForEach(item, goals) {
        add_cell(arena, &rows,
                 arena_printf(arena, "Effect on %s", data_member(arena, item, "subject")));
    }
    cJSON_ArrayForEach(param, params) {
        add_row(arena, &rows,
                (const char *[]){json_get_string(param, "name", ""),
                                 data_member(arena, param, "from"), data_member(arena, param, "to"),
                                 NULL});
        cJSON_ArrayForEach(item, json_get(param, "effects")) {
            double effect;
            add_cell(arena, &rows,
                     json_as_float(item, &effect)
                         ? arena_printf(arena, "%s%s", effect > 0 ? "+" : "",
                                        proposal_amount(arena, effect))
                         : "none seen");
        }
    }
    print_rows(&rows);
    puts(
        "\nThe parameters that matter most come first. An effect is that of a tenth of the range.");
}

void proposal_print(Arena *arena, const cJSON *proposal) {
    printf("%s on %s, after %" PRId64 " runs. The last %" PRId64 " only checked the proposal.\n",
           data_member(arena, proposal, "game"), data_member(arena, proposal, "difficulty"),
           json_get_int(proposal, "runs", 0), json_get_int(proposal, "confirming_runs", 0));
    print_goals(arena, json_get(proposal, "goals"));
    print_params(arena, json_get(proposal, "params"), json_get(proposal, "goals"));
}
