/* gamespect tune: has bots search for values that meet the goals, and publishes them if asked.
 * With --rank they find which parameters matter instead. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/os/os.h"
#include "cli/data.h"
#include "cli/influences.h"
#include "cli/proposal.h"

enum { DEFAULT_BUDGET = 200, DEFAULT_RANK_BUDGET = 100, MAX_TIMEOUT = 1000000 };

typedef struct {
    const Args *args;
    ClientOptions data;
    TaskOptions asked;
    int64_t budget, seed, revision;
    double step;
    Bots bots;
    const cJSON *values, *goals; /* The answers of those routes. */
    TuneTask task;
} Tune;

/* On a terminal, a count stands below the lines of progress until the next one covers it. */
static void clear_count(void) {
    if (os_is_terminal(stderr)) fputs("\033[K", stderr);
}

static void report_run(const Bots *bots, int64_t number, const char *trouble) {
    clear_count();
    if (trouble)
        fprintf(stderr, "gamespect: run %" PRId64 " %s\n", number,
                data_plain(bots->arena, trouble));
    if (os_is_terminal(stderr)) fprintf(stderr, "%zu played\r", bots->done);
}

static bool play_batch(void *context, const TrialBatch *batch, Error *error) {
    Tune *tune = context;
    proposal_print_progress(&tune->bots, &tune->task, batch, (size_t)tune->budget);
    bool ok = bots_play(&tune->bots, &tune->task, batch, error);
    clear_count();
    return ok;
}

static bool read_rank_options(const Args *args, Tune *tune, Error *error) {
    const char *step = args_value(args, "step", "2");
    if (!args_has(args, "rank"))
        return !args_has(args, "step") ||
               error_set(error, ERROR_INVALID, "--step goes with --rank");
    if (args_has(args, "apply") || args_has(args, "note"))
        return error_set(error, ERROR_INVALID,
                         "--rank publishes nothing, so it takes no --apply or --note");
    tune->budget = DEFAULT_RANK_BUDGET;
    return (number_parse_float(step, &tune->step) && tune->step >= 1.01 && tune->step <= 10) ||
           error_set(error, ERROR_INVALID, "--step takes a number from 1.01 to 10, and not '%.80s'",
                     step);
}

static bool read_options(const Args *args, Tune *tune, Error *error) {
    int64_t jobs = 1, timeout = 0;
    *tune = (Tune){args, .budget = DEFAULT_BUDGET, .seed = 1,
                   .asked = {args_values(args, "goal"), args_values(args, "tolerance"),
                             args_values(args, "param"), args_value(args, "difficulty", NULL)}};
    if (!read_rank_options(args, tune, error) ||
        !args_int(args, "budget", SEARCH_MIN_BUDGET, SEARCH_MAX_BUDGET, &tune->budget, error) ||
        !args_int(args, "jobs", 1, 1000, &jobs, error) ||
        !args_int(args, "timeout", 1, MAX_TIMEOUT, &timeout, error) ||
        !args_int(args, "seed", 0, INT64_MAX, &tune->seed, error) ||
        !data_options(args, &tune->data, error) ||
        !task_check_options(args->arena, &tune->asked, error))
        return false;
    tune->bots = (Bots){.arena = args->arena,
                        .argv = args->rest.items,
                        .jobs = (size_t)jobs,
                        .timeout = (double)timeout,
                        .fresh = args_has(args, "fresh"),
                        .report = report_run,
                        .difficulty = tune->asked.difficulty};
    return args->rest.count ||
           error_set(error, ERROR_INVALID,
                     "name a game that plays by itself, as in: gamespect tune -- ./game --bot");
}

/* The first run says which game this is, and tells a new database its parameters and goals. */
static bool identify_game(Tune *tune, Error *error) {
    Arena *arena = tune->args->arena;
    Bots *bots = &tune->bots;
    bots->client = client_open(arena, &tune->data, error);
    if (!bots->client || !client_get(bots->client, "/api/games", NULL, error) ||
        !bots_start(bots, error))
        return false;
    if (tune->data.game && strcmp(tune->data.game, bots->game) != 0)
        return error_set(error, ERROR_INVALID, "%s is the game '%s', and not '%s'", bots->argv[0],
                         data_plain(arena, bots->game), tune->data.game);
    tune->data.game = bots->game;
    tune->asked.difficulty = bots->difficulty;
    Client *client = bots->client = client_open(arena, &tune->data, error);
    if (!client) return false;
    tune->values =
        client_get(client, "/api/values", api_wrap("build", json_string(bots->build)), error);
    if (!tune->values) return false;
    tune->revision = json_get_int(tune->values, "revision", 0);
    tune->goals =
        client_get(client, "/api/goals", api_wrap("build", json_string(bots->build)), error);
    return tune->goals;
}

static const char *note_of(const Tune *tune) {
    Text *note = arena_text(tune->args->arena);
    const Problem *problem = &tune->task.problem;
    for (size_t i = 0; i < problem->target_count; i++)
        text_printf(note, "%s %.60s = %g", i ? "," : "Tuned by bots for",
                    problem->targets[i].subject, problem->targets[i].value);
    return args_value(tune->args, "note", text_string(note));
}

/* The runs say nothing of values that someone has changed since, so that is a conflict. */
static const cJSON *publish(const Tune *tune, const cJSON *edits, Error *error) {
    cJSON *body = api_wrap("edits", cJSON_Duplicate(edits, true));
    json_put(body, "based_on", json_int(tune->revision));
    json_put(body, "note", json_string(note_of(tune)));
    return client_post(tune->bots.client, "/api/revisions", body, error);
}

static bool explain_miss(const Tune *tune, const Proposal *proposal, Error *error) {
    const Problem *problem = &tune->task.problem;
    Text *goals = arena_text(tune->args->arena), *ends = arena_text(tune->args->arena);
    for (size_t i = 0; i < problem->target_count; i++) {
        if (proposal->verdicts[i] != VERDICT_MISSED) continue;
        text_printf(goals, "%s%s", goals->length ? " and " : "", problem->targets[i].subject);
    }
    for (size_t i = 0; i < problem->param_count; i++) {
        double share = proposal->candidate.point.at[i];
        if (share > 0 && share < 1) continue;
        text_printf(ends, "%s%s", ends->length ? ", " : "; at the end of its range: ",
                    problem->levers[i].param->name);
    }
    return error_set(error, ERROR_INVALID,
                     "no values were found that reach the goal for %s, so nothing is published%s; "
                     "try wider ranges, more parameters or a larger --budget",
                     data_plain(tune->args->arena, text_string(goals)), text_string(ends));
}

static void print_outcome(const cJSON *report, const cJSON *published) {
    if (published)
        printf("Published as revision %" PRId64 ". gamespect pull writes it into the aspects.\n",
               json_get_int(published, "revision", 0));
    else if (cJSON_GetArraySize(json_get(report, "edits")))
        puts("Nothing is published. The same command with --apply does that, from these runs.");
    else
        puts("The values need no change.");
}

static void tell_of_runs(const Bots *bots) {
    if (bots->recalled)
        fprintf(stderr,
                "gamespect: %zu runs are from an earlier search; --fresh plays them again\n",
                bots->recalled);
    if (bots->troubled)
        fprintf(stderr, "gamespect: warning: %zu runs went wrong; only finished rounds count\n",
                bots->troubled);
}

static void warn_of_weak_evidence(const Tune *tune, const Proposal *proposal) {
    const Bots *bots = &tune->bots;
    for (size_t i = 0; !proposal->missed && i < tune->task.problem.target_count; i++) {
        const Objective *target = &tune->task.problem.targets[i];
        Interval seen = proposal->confirmed[i];
        if (seen.high - seen.low <= 2 * target->tolerance) continue;
        fprintf(stderr,
                "gamespect: warning: too few rounds confirm %s to within its tolerance; raise "
                "--budget, or play more rounds in each run\n",
                data_plain(bots->arena, target->subject));
    }
}

static bool conclude(Tune *tune, const Proposal *proposal, Error *error) {
    cJSON *report = proposal_json(&tune->bots, &tune->task, proposal);
    const cJSON *edits = json_get(report, "edits"), *published = NULL;
    bool ok = !proposal->missed || explain_miss(tune, proposal, error);
    if (ok && args_has(tune->args, "apply") && cJSON_GetArraySize(edits))
        ok = (published = publish(tune, edits, error));
    json_put(report, "revision",
             published ? json_int(json_get_int(published, "revision", 0)) : cJSON_CreateNull());
    if (args_has(tune->args, "json")) {
        data_print_json(report);
    } else {
        proposal_print(tune->args->arena, report);
        if (ok) print_outcome(report, published);
    }
    fflush(stdout);
    tell_of_runs(&tune->bots);
    warn_of_weak_evidence(tune, proposal);
    data_print_notices(published);
    return ok;
}

static bool search(Tune *tune, Error *error) {
    Proposal *proposal = ARENA_NEW(tune->args->arena, Proposal);
    return task_make(tune->args->arena, &tune->asked, tune->values, tune->goals, &tune->task,
                     error) &&
           search_run(&(SearchOptions){&tune->task.problem,
                                       (size_t)tune->budget - tune->bots.skipped,
                                       (uint64_t)tune->seed, play_batch, tune},
                      proposal, error) &&
           conclude(tune, proposal, error);
}

static bool rank(Tune *tune, Error *error) {
    Bots *bots = &tune->bots;
    Ranking ranking = {0};
    Factors *factors = &ranking.factors;
    if (!factors_make(bots->arena, &tune->asked, tune->step, tune->values, tune->goals, factors,
                      error))
        return false;
    ranking.plan = rank_plan(bots->arena, factors->moved.items, factors->moved.count,
                             (size_t)tune->budget - bots->skipped, (uint64_t)tune->seed);
    fprintf(stderr, "Runs %zu-%" PRId64 ": moving %zu parameter%s at random\n", bots->skipped + 1,
            tune->budget, factors->moved.count, factors->moved.count == 1 ? "" : "s");
    bool ok = ranking_play(bots, &tune->asked, &ranking, error);
    clear_count();
    if (!ok) return false;
    if (args_has(tune->args, "json"))
        data_print_json(influences_json(bots, &ranking));
    else
        influences_print(bots, &ranking);
    fflush(stdout);
    tell_of_runs(bots);
    return true;
}

static int run(const Args *args, Error *error) {
    Tune *tune = ARENA_NEW(args->arena, Tune);
    if (!read_options(args, tune, error)) return EXIT_USAGE;
    Runner *runner = tune->bots.runner =
        runner_open(&(RunnerOptions){tune->data.db, tune->data.server}, error);
    if (!runner) return EXIT_FAILURE;
    bool ok = identify_game(tune, error) && (args_has(args, "rank") ? rank : search)(tune, error);
    int interrupted = ok ? 0 : runner_interrupted(runner);
    if (interrupted)
        fprintf(stderr, "gamespect: stopped after %zu runs; the same command resumes from there\n",
                tune->bots.done);
    ok = runner_close(runner, ok ? error : NULL) && ok;
    return interrupted ? EXIT_SIGNAL_BASE + interrupted : ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_tune = {
    .usage = "[--rank] [--budget RUNS] [-j JOBS] [--apply] -- GAME [ARG...]",
    .details =
        "The game must play by itself and then exit. In its arguments, {run} stands for the run's\n"
        "number, which makes a good seed. An interrupted search resumes when it is run again.",
    .options =
        (const Option[]){
            {0, "rank", NULL, "Find which parameters move each outcome. It needs no goal."},
            {0, "step", "TIMES", "With --rank: how far to divide and multiply each (default 2)."},
            {0, "budget", "RUNS", "The most runs to play (default 200, or 100 with --rank)."},
            {'j', "jobs", "JOBS", "How many runs at once (default 1)."},
            {0, "apply", NULL, "Publish the proposal, unless it misses a goal."},
            {'m', "note", "TEXT", "The revision's note."},
            {'g', "goal", "SUBJECT=N", "A goal in place of the game's own; may be repeated."},
            {0, "tolerance", "SUBJECT=N", "How near is near enough (default 5%; win_rate=0.05)."},
            {'p', "param", "NAME", "Move only this parameter, row or cell; may be repeated."},
            {'d', "difficulty", "D", "The difficulty to play and to tune."},
            {0, "timeout", "SECONDS", "When to stop a run (default: 20 times the longest)."},
            {0, "seed", "N", "The seed of the search's own choices (default 1)."},
            {0, "fresh", NULL, "Play every run again, even if an earlier search has played it."},
            {0, "json", NULL, "Print the proposal or the ranking as an object."},
            DATA_OPTIONS,
            {0}},
    .takes_rest = true,
    .rest_needs_no_dashes = true,
    .run = run,
};
