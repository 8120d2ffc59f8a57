/* A report's rounds in groups, and beside those of another build or revision. */
#include <stdlib.h>

#include "server/outcomes/compare.h"
#include "server/routes/report/report.h"

enum { TREND_POINTS = 30, FEWEST_TO_A_POINT = 10 };

cJSON *report_group_json(const Report *report, const Group *group) {
    cJSON *json = rounds_summary_json(&report->rounds, group);
    cJSON *outcomes = json_get(json, "outcomes");
    for (size_t i = 0; i <= OUTCOME_SECONDS; i++) {
        const char *name = report->rounds.outcomes.items[i].name;
        if (!json_get_int(json_get(outcomes, name), "n", 0))
            cJSON_DeleteItemFromObjectCaseSensitive(outcomes, name);
    }
    return json;
}

/* Past the limit, it keeps the newest revisions, and of the others the most played. */
static Groups list_groups(const Report *report, Grouping by) {
    Groups groups = rounds_gather(&report->rounds, &report->side.rounds, by);
    if (groups.count <= REPORT_MOST_ROWS) return groups;
    if (by == BY_REVISION)
        groups.items += groups.count - REPORT_MOST_ROWS;
    else
        LIST_SORT(groups, group_most_played);
    groups.count = REPORT_MOST_ROWS;
    LIST_SORT(groups, group_order);
    return groups;
}

cJSON *report_groups_json(const Report *report, Grouping by) {
    static const char *const kept[] = {[BY_LABEL] = "most played labels",
                                       [BY_DIFFICULTY] = "most played difficulties",
                                       [BY_REVISION] = "newest revisions"};
    size_t all = rounds_gather(&report->rounds, &report->side.rounds, by).count;
    Groups groups = list_groups(report, by);
    if (all > groups.count)
        notices_add(report->notices, "The %zu %s are listed, and %zu more are left out.",
                    groups.count, kept[by], all - groups.count);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < groups.count; i++)
        json_push(list, report_group_json(report, &groups.items[i]));
    return list;
}

cJSON *report_trend_json(const Report *report) {
    const Group *all = &report->side.rounds;
    size_t count = all->members.count, step = count / TREND_POINTS + 1;
    if (step < FEWEST_TO_A_POINT) step = FEWEST_TO_A_POINT;
    cJSON *list = cJSON_CreateArray();
    for (size_t first = 0; first < count; first += step) {
        Group run = {arena_printf(report->request->arena, "%zu", first + 1),
                     .members = {all->members.items + first,
                                 .count = count - first < step ? count - first : step}};
        json_push(list, report_group_json(report, &run));
    }
    return list;
}

/* One row of a comparison. */
typedef struct {
    const char *label; /* Or NULL, for all rounds. */
    RoundCells cells;
    const Outcome *outcome;
} Question;
typedef LIST(Question) Questions;

static void add_questions(Questions *questions, const Rounds *rounds, const Group *a,
                          const Group *b) {
    RoundCells cells = cells_of_sides(rounds, a, b);
    for (size_t i = 0; i < rounds->outcomes.count; i++) {
        const Outcome *outcome = &rounds->outcomes.items[i];
        if (rounds_pool(rounds, a, outcome).players && rounds_pool(rounds, b, outcome).players)
            LIST_PUSH(rounds->arena, questions, (Question){b->key, cells, outcome});
    }
}

/* The lead outcome of all rounds is judged by itself. The other outcomes share one risk, and the
 * labels' rows another, or one of them would always seem to have changed. */
bool report_compare(const Report *report, cJSON *against, Error *error) {
    const Rounds *rounds = &report->rounds;
    Questions questions = {0};
    add_questions(&questions, rounds, &report->against.rounds, &report->side.rounds);
    size_t of_all = questions.count;
    Groups labels = list_groups(report, BY_LABEL);
    Groups before = rounds_gather(rounds, &report->against.rounds, BY_LABEL);
    for (size_t i = 0; labels.count > 1 && before.count && i < labels.count; i++) {
        const Group *was =
            bsearch(&labels.items[i], before.items, before.count, sizeof *was, group_order);
        if (was) add_questions(&questions, rounds, was, &labels.items[i]);
    }

    RoundCells cells = cells_of_sides(rounds, &report->against.rounds, &report->side.rounds);
    const Outcome *lead = compare_lead(&cells);
    Difference of_lead = compare_outcome(&cells, lead, ESTIMATE_RISK);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < questions.count; i++) {
        const Question *asked = &questions.items[i];
        size_t sharing = asked->label ? questions.count - of_all : of_all - (of_all > 1);
        double risk = ESTIMATE_RISK / (double)sharing;
        Difference difference = !asked->label && asked->outcome == lead
                                    ? of_lead
                                    : compare_outcome(&asked->cells, asked->outcome, risk);
        cJSON *json = difference_json(&difference);
        json_put(json, "label", json_string(asked->label));
        json_put(json, "outcome", json_string(asked->outcome->name));
        json_push(list, json);
    }
    json_put(against, "differences", list);
    json_put(against, "lead", json_string(lead->name));
    json_put(against, "who", compare_players_json(&cells, lead, &of_lead));
    return json_put(against, "ran_with", ran_with_json(&cells, &of_lead, error));
}
