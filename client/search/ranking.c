#include "client/search/ranking.h"

#include <math.h>
#include <string.h>

/* After this many runs, it stops if they have not measured what it needs. */
enum { FIRST_BATCH = 20 };

static const char TROUBLE[] = "runs that went wrong";

static const char *settings_of(Arena *arena, const RankPlan *plan, size_t run) {
    Text *text = arena_text(arena);
    for (size_t i = 0; i < plan->factor_count; i++)
        text_printf(text, "%s%s", i ? "," : "",
                    plan->factors[i].settings[plan->levels[run * plan->factor_count + i]]);
    return text_string(text);
}

static bool play(Bots *bots, const Ranking *ranking, size_t first, size_t end,
                 const cJSON **results, Error *error) {
    Strings settings = {0};
    for (size_t run = first; run < end; run++)
        LIST_PUSH(bots->arena, &settings, settings_of(bots->arena, &ranking->plan, run));
    return bots_play_runs(bots, ranking->factors.layer, first, settings, results + first, error);
}

/* The win rate comes first, and the rest in the order in which they are met. */
static Strings subjects_in(const Bots *bots, const cJSON **results, size_t count) {
    Strings subjects = {0};
    if (bots_check_measured(bots, results, count, "win_rate", NULL))
        LIST_PUSH(bots->arena, &subjects, "win_rate");
    for (size_t run = 0; run < count; run++) {
        const cJSON *row;
        cJSON_ArrayForEach(row, json_get(results[run], "means")) {
            const char *subject = json_get_string(row, "subject", "");
            if (bots_measure(bots, results[run], subject).rounds > 0)
                strings_include(bots->arena, &subjects, subject);
        }
    }
    return subjects;
}

/* Every finished round has its seconds. */
static bool check_measured(const Bots *bots, const TaskOptions *asked, const cJSON **results,
                           size_t count, Error *error) {
    Strings needed = task_subjects(bots->arena, &asked->goals);
    strings_append(bots->arena, &needed, task_subjects(bots->arena, &asked->tolerances));
    strings_include(bots->arena, &needed, "seconds");
    for (size_t i = 0; i < needed.count; i++)
        if (!bots_check_measured(bots, results, count, needed.items[i], error)) return false;
    return true;
}

static void add_outcomes(const Bots *bots, const TaskOptions *asked, const cJSON **results,
                         Ranking *ranking) {
    Arena *arena = bots->arena;
    size_t runs = ranking->plan.runs;
    Strings subjects =
        asked->goals.count ? task_subjects(arena, &asked->goals) : subjects_in(bots, results, runs);
    for (size_t i = 0; i < subjects.count; i++) {
        const char *subject = subjects.items[i];
        double *means = arena_alloc(arena, runs, sizeof *means);
        for (size_t run = 0; run < runs; run++) {
            Measure measure = bots_measure(bots, results[run], subject);
            means[run] = measure.rounds > 0 ? measure.mean : NAN;
        }
        LIST_PUSH(arena, &ranking->outcomes,
                  (RankedOutcome){subject, !strcmp(subject, "win_rate"),
                                  task_tolerance(arena, asked, subject), .results = means});
    }
}

/* A value that crashes or hangs the game matters as much as any. */
static void add_trouble(Arena *arena, const cJSON **results, Ranking *ranking) {
    double *troubles = arena_alloc(arena, ranking->plan.runs, sizeof *troubles);
    for (size_t run = 0; run < ranking->plan.runs; run++)
        troubles[run] = json_get_string(results[run], "trouble", NULL) != NULL;
    LIST_PUSH(arena, &ranking->outcomes, (RankedOutcome){TROUBLE, true, .results = troubles});
}

static bool has_cause(const Ranking *ranking, const RankedOutcome *outcome) {
    for (size_t i = 0; i < ranking->plan.factor_count; i++)
        if (influence_is_found(&outcome->influences[i])) return true;
    return false;
}

bool ranking_play(Bots *bots, const TaskOptions *asked, Ranking *ranking, Error *error) {
    size_t runs = ranking->plan.runs, early = runs < FIRST_BATCH ? runs : FIRST_BATCH;
    const cJSON **results = arena_alloc(bots->arena, runs, sizeof(const cJSON *));
    if (!play(bots, ranking, 0, early, results, error) ||
        !check_measured(bots, asked, results, early, error) ||
        !play(bots, ranking, early, runs, results, error))
        return false;
    add_outcomes(bots, asked, results, ranking);
    if (bots->troubled) add_trouble(bots->arena, results, ranking);
    rank_outcomes(bots->arena, &ranking->plan, ranking->outcomes.items, ranking->outcomes.count);
    ranking->has_trouble =
        bots->troubled && has_cause(ranking, &ranking->outcomes.items[ranking->outcomes.count - 1]);
    if (bots->troubled && !ranking->has_trouble) ranking->outcomes.count--;
    return true;
}
