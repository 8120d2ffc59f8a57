#include "client/search/bots.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/hash.h"
#include "base/os/os.h"
#include "base/suggest.h"
#include "schemas/audience.h"

enum { FIRST_ATTEMPTS = 3 };

/* A run hangs when it takes this many times the longest that ended by itself. */
static const double PATIENCE = 20, LEAST_SECONDS = 10, FIRST_SECONDS = 1800;

/* One run of a batch. */
typedef struct {
    const char *settings; /* For GAMESPECT_SET. */
    char key[HASH_TEXT_SIZE];
    const cJSON *result; /* {means, seconds, trouble} */
} BotRun;

static const char *tag_of(const Bots *bots, int64_t number) {
    return arena_printf(bots->arena, "%016" PRIx64 "-%" PRId64, bots->nonce, number);
}

static void add_variable(const Bots *bots, GameRun *run, const char *name, const char *value) {
    if (value)
        LIST_PUSH(bots->arena, &run->environment, arena_printf(bots->arena, "%s=%s", name, value));
}

static double time_limit(const Bots *bots) {
    if (bots->timeout > 0) return bots->timeout;
    return bots->longest > 0 ? fmax(PATIENCE * bots->longest, LEAST_SECONDS) : FIRST_SECONDS;
}

static bool start_run(Bots *bots, int64_t number, const char *settings, Error *error) {
    GameRun run = {number, bots->argv, .unattended = true, .limit_seconds = time_limit(bots)};
    add_variable(bots, &run, "GAMESPECT_MODE", "lockstep");
    add_variable(bots, &run, "GAMESPECT_TRIAL", tag_of(bots, number));
    add_variable(bots, &run, "GAMESPECT_AUDIENCE", audience_name(AUDIENCE_TRIALS));
    add_variable(bots, &run, "GAMESPECT_SET", settings);
    add_variable(bots, &run, "GAMESPECT_DIFFICULTY", bots->difficulty);
    add_variable(bots, &run, "GAMESPECT_PLAYER", os_variable("GAMESPECT_PLAYER", "tune"));
    add_variable(bots, &run, "GAMESPECT_SEED", arena_printf(bots->arena, "%" PRId64, number));
    return runner_start(bots->runner, &run, error);
}

static const char *trouble_of(Arena *arena, const RunResult *run, const cJSON *outcome) {
    if (run->timed_out)
        return arena_printf(arena, "was stopped after %.0f seconds; --timeout allows more",
                            run->seconds);
    if (run->signal)
        return arena_printf(arena, "was ended by a signal: %s", strsignal(run->signal));
    if (run->status) return arena_printf(arena, "exited with status %d", run->status);
    if (!cJSON_GetArraySize(json_get(outcome, "sessions"))) return "reported nothing";
    return cJSON_GetArraySize(json_get(outcome, "means")) ? NULL : "finished no round";
}

/* Waits for any run to end. Gives GET /api/trials/outcome, with `seconds` and `trouble`. */
static const cJSON *finish_run(Bots *bots, int64_t *number, Error *error) {
    RunResult run;
    /* What cannot be delivered costs this run, and runner_close reports it. */
    runner_wait(bots->runner, &run, NULL);
    if (runner_interrupted(bots->runner)) return NULL;
    *number = run.number;
    const cJSON *outcome = client_get(bots->client, "/api/trials/outcome",
                                      api_wrap("tag", json_string(tag_of(bots, *number))), error);
    cJSON *result = arena_defer(bots->arena, json_release, cJSON_Duplicate(outcome, true));
    const cJSON *code;
    cJSON_ArrayForEach(code, json_get(outcome, "code")) {
        if (cJSON_IsString(code)) names_number(bots->arena, &bots->code, code->valuestring);
    }
    const char *trouble = trouble_of(bots->arena, &run, outcome);
    json_put(result, "seconds", json_float(run.seconds));
    json_put(result, "trouble", json_string(trouble));
    return result;
}

static void count_run(Bots *bots, int64_t number, const cJSON *result) {
    const char *trouble = json_get_string(result, "trouble", NULL);
    if (!trouble) bots->longest = fmax(bots->longest, json_get_float(result, "seconds", 0));
    bots->troubled += trouble != NULL;
    bots->done++;
    bots->report(bots, number, trouble);
}

bool bots_start(Bots *bots, Error *error) {
    arc4random_buf(&bots->nonce, sizeof bots->nonce);
    for (; bots->skipped < FIRST_ATTEMPTS; bots->skipped++) {
        int64_t number = (int64_t)bots->skipped + 1;
        if (!start_run(bots, number, NULL, error)) return false;
        const cJSON *result = bots->first_result = finish_run(bots, &number, error);
        if (!result) return false;
        const cJSON *session = cJSON_GetArrayItem(json_get(result, "sessions"), 0);
        if (!session) {
            count_run(bots, number, result);
            continue;
        }
        bots->game = json_get_string(session, "game", "");
        bots->build = json_get_string(session, "build", "");
        bots->origin = json_get_string(session, "origin", bots->build);
        const cJSON *commonest = cJSON_GetArrayItem(json_get(result, "means"), 0);
        if (!bots->difficulty)
            bots->difficulty = json_get_string(commonest ? commonest : session, "difficulty", "");
        return true;
    }
    return error_set(error, ERROR_INVALID,
                     "%s reported nothing in %d runs; is it woven, and does it play by itself?",
                     bots->argv[0], FIRST_ATTEMPTS);
}

static const char *settings_at(Arena *arena, const TuneTask *task, const Position *point) {
    Text *text = arena_text(arena);
    const cJSON *value, *values = task_values(arena, task, point);
    cJSON_ArrayForEach(value, values) {
        text_printf(text, "%s%s=", text->length ? "," : "", value->string);
        json_print(text, value);
    }
    return text_string(text);
}

/* All that a run's result depends on, but for its number and its settings. */
static uint64_t hash_circumstances(const Bots *bots, const cJSON *layer) {
    Text values = {0};
    json_print(&values, json_get(layer, "values"));
    uint64_t hash = hash_string(hash_string(HASH_START, bots->game), bots->origin);
    hash = hash_string(hash, json_get_string(layer, "name", ""));
    hash = hash_string(hash, text_string(&values));
    for (const char *const *argument = bots->argv; *argument; argument++)
        hash = hash_string(hash, *argument);
    text_free(&values);
    return hash;
}

static bool keep(Bots *bots, BotRun *job, const cJSON *result, Error *error) {
    cJSON *body = api_wrap("key", json_string(job->key));
    json_put(body, "result", cJSON_Duplicate(result, true));
    job->result = result;
    return client_post(bots->client, "/api/trials", body, error);
}

/* A run may load a plugin that the first did not. Its result stands only once a run of this search
 * has shown that the plugin is still the same. */
static bool ran_present_code(const Bots *bots, const cJSON *result) {
    const cJSON *hashes = json_get(result, "code"), *code;
    bool is_present = cJSON_IsArray(hashes);
    cJSON_ArrayForEach(code, hashes) {
        is_present &= cJSON_IsString(code) && names_have(&bots->code, code->valuestring);
    }
    return is_present;
}

static bool recall(Bots *bots, BotRun *job, Error *error) {
    if (bots->fresh) return true;
    const cJSON *answer =
        client_get(bots->client, "/api/trials", api_wrap("key", json_string(job->key)), error);
    if (ran_present_code(bots, json_get(answer, "result")))
        job->result = json_get(answer, "result");
    bots->recalled += job->result != NULL;
    return answer;
}

/* The number of the run at this place in a search. */
static int64_t number_of(const Bots *bots, size_t place) {
    return (int64_t)(bots->skipped + place) + 1;
}

static bool prepare(Bots *bots, const cJSON *layer, size_t first, Strings settings, BotRun *jobs,
                    Error *error) {
    uint64_t circumstances = hash_circumstances(bots, layer);
    const char *users = os_variable("GAMESPECT_SET", "");
    for (size_t i = 0; i < settings.count; i++) {
        BotRun *job = &jobs[i];
        int64_t number = number_of(bots, first + i);
        /* Later assignments win, so the search's go after any that the user has. */
        job->settings =
            arena_printf(bots->arena, "%s%s%s", users, *users ? "," : "", settings.items[i]);
        hash_format(hash_bytes(hash_string(circumstances, job->settings), &number, sizeof number),
                    job->key);
        bool was_first = first + i == 0 && !*users;
        if (!recall(bots, job, error) ||
            (was_first && !job->result && !keep(bots, job, bots->first_result, error)))
            return false;
        if (job->result) count_run(bots, number, job->result);
    }
    return true;
}

static bool play_rest(Bots *bots, int64_t first, BotRun *jobs, size_t count, Error *error) {
    for (size_t next = 0; next < count || runner_active(bots->runner);) {
        if (next < count && runner_active(bots->runner) < bots->jobs) {
            BotRun *job = &jobs[next];
            if (!job->result && !start_run(bots, first + (int64_t)next, job->settings, error))
                return false;
            next++;
            continue;
        }
        int64_t number;
        const cJSON *result = finish_run(bots, &number, error);
        if (!result || !keep(bots, &jobs[number - first], result, error)) return false;
        count_run(bots, number, result);
    }
    return true;
}

Measure bots_measure(const Bots *bots, const cJSON *result, const char *subject) {
    const cJSON *row;
    cJSON_ArrayForEach(row, json_get(result, "means")) {
        double mean = json_get_float(row, "mean", NAN);
        if (!strcmp(json_get_string(row, "subject", ""), subject) && fabs(mean) < 1e100 &&
            !strcasecmp(json_get_string(row, "difficulty", ""), bots->difficulty))
            return (Measure){json_get_float(row, "rounds", 0), mean};
    }
    return (Measure){0};
}

bool bots_check_measured(const Bots *bots, const cJSON **results, size_t count, const char *subject,
                         Error *error) {
    Suggestion suggestion = {.typed = subject};
    const char *elsewhere = NULL;
    for (size_t i = 0; i < count; i++) {
        if (bots_measure(bots, results[i], subject).rounds > 0) return true;
        const cJSON *row;
        cJSON_ArrayForEach(row, json_get(results[i], "means")) {
            elsewhere = json_get_string(row, "difficulty", "");
            suggest_consider(&suggestion, json_get_string(row, "subject", ""));
        }
    }
    if (!elsewhere)
        return error_set(error, ERROR_INVALID, "none of the first %zu runs finished a round",
                         count);
    if (strcasecmp(elsewhere, bots->difficulty) != 0)
        return error_set(error, ERROR_INVALID, "the game chose to play on %s, and not on %s",
                         elsewhere, bots->difficulty);
    if (!strcmp(subject, "win_rate"))
        return error_set(error, ERROR_INVALID,
                         "no round was won or lost; win_rate needs advice that calls round.end");
    return error_set(
        error, ERROR_NOT_FOUND, "no round recorded a number named '%s'%s", subject,
        suggestion.best ? arena_printf(bots->arena, "; did you mean '%s'?", suggestion.best) : "");
}

bool bots_play_runs(Bots *bots, const cJSON *layer, size_t first, Strings settings,
                    const cJSON **results, Error *error) {
    BotRun *jobs = arena_alloc(bots->arena, settings.count, sizeof *jobs);
    if (!prepare(bots, layer, first, settings, jobs, error) ||
        !play_rest(bots, number_of(bots, first), jobs, settings.count, error))
        return false;
    for (size_t i = 0; i < settings.count; i++) results[i] = jobs[i].result;
    return true;
}

bool bots_play(Bots *bots, const TuneTask *task, const TrialBatch *batch, Error *error) {
    Strings settings = {0};
    for (size_t i = 0; i < batch->count; i++)
        LIST_PUSH(bots->arena, &settings, settings_at(bots->arena, task, &batch->trials[i].point));
    const cJSON **results = arena_alloc(bots->arena, batch->count, sizeof(const cJSON *));
    if (!bots_play_runs(bots, task->layer, batch->first, settings, results, error)) return false;
    for (size_t t = 0; t < task->problem.target_count; t++) {
        const char *subject = task->problem.targets[t].subject;
        if (batch->stage == STAGE_SURVEY &&
            !bots_check_measured(bots, results, batch->count, subject, error))
            return false;
        for (size_t i = 0; i < batch->count; i++)
            batch->trials[i].measures[t] = bots_measure(bots, results[i], subject);
    }
    return true;
}
