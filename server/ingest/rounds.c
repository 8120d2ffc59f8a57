/* The messages that begin, change and end a round. */
#include "server/store/play/rounds.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/ingest/reading.h"
#include "server/tuner/infer.h"

static const cJSON *read_tuned(Reading *reading) {
    if (!reading_has(reading, "tuned")) return NULL;
    reading_at_most(reading, "tuned", MESSAGE_MAX_PARAMS);
    const cJSON *names = reading_array(reading, "tuned"), *name;
    cJSON_ArrayForEach(name, names) {
        if (!cJSON_IsString(name)) reading_refuse(reading, "tuned", "a list of names");
    }
    return names;
}

static bool adopt_orphans(Reading *reading, int64_t round) {
    cJSON *orphans = store_take_orphans(reading->store, reading->session, round, reading->error);
    bool ok = json_keep(reading->arena, orphans);
    cJSON_ArrayForEach(reading->json, orphans) {
        ok = ok && reading_message(reading, json_get_string(reading->json, "type", ""));
    }
    return ok;
}

/* Whether there is no more to do: the message was kept as an orphan, or else has `failed`. */
static bool is_orphan(Reading *reading, int64_t round, int64_t number, int64_t time) {
    Ingest *ingest = reading->ingest;
    const Session *session = reading->session;
    bool is_kept = false;
    reading->failed =
        reading->failed ||
        !store_keep_orphan(ingest->store, session, &(Orphan){round, number, time, reading->json},
                           &is_kept, reading->error);
    if (is_kept)
        snprintf(ingest->notice, sizeof ingest->notice,
                 "round %" PRId64 " of session %s has no beginning here, as after a restore; the"
                 " rest of it is in the table orphans",
                 round, session->uid);
    return is_kept || reading->failed;
}

static const Balance *find_balance(Reading *reading) {
    return balance_cached(&reading->ingest->balances, reading->store, reading->session->game_id,
                          reading->session->build_id, reading->error);
}

static bool infer_missing(Reading *reading, RoundBegin *round) {
    if (round->cohort && !round->split &&
        !infer_split(reading->store, reading->arena, reading->session, round, reading->error))
        return false;
    if (round->tuned) return true;
    const Balance *balance = find_balance(reading);
    return balance && infer_tuned(reading->store, reading->arena, balance, reading->session, round,
                                  reading->error);
}

bool reading_round_begin(Reading *reading) {
    reading_at_most(reading, "params", MESSAGE_MAX_PARAMS);
    RoundBegin round = {.number = reading_count(reading, "round"),
                        .time = reading_count(reading, "time"),
                        .revision = reading_count(reading, "revision"),
                        .player = reading_text(reading, "player"),
                        .difficulty = reading_text(reading, "difficulty"),
                        .label = reading_optional_text(reading, "label"),
                        .cohort = reading_optional_text(reading, "cohort"),
                        .tuned = read_tuned(reading),
                        .split = reading_count_or(reading, "split", 0),
                        .params = reading_object(reading, "params")};
    return reading_place_revision(reading, &round.revision) && infer_missing(reading, &round) &&
           store_begin_round(reading->store, reading->session, &round, reading->error) &&
           adopt_orphans(reading, round.number);
}

bool reading_round_change(Reading *reading) {
    reading_at_most(reading, "params", MESSAGE_MAX_PARAMS);
    RoundChange change = {.round = reading_count(reading, "round"),
                          .number = reading_count(reading, "number"),
                          .tuned = read_tuned(reading),
                          .split = reading_count_or(reading, "split", -1),
                          .time = reading_count(reading, "time"),
                          .revision = reading_count(reading, "revision"),
                          .params = reading_object(reading, "params")};
    if (is_orphan(reading, change.round, change.number, change.time)) return !reading->failed;
    return reading_place_revision(reading, &change.revision) &&
           store_change_round(reading->store, reading->session, &change, reading->error);
}

/* Runs once for each round, in the transaction that stores its result, and so before any later
 * `sync` is answered. */
static bool after_result(Reading *reading, int64_t round_id) {
    if (reading->session->no_tuner) return true;
    const Balance *balance = find_balance(reading);
    return balance &&
           tuner_decide(reading->store, balance, round_id, reading->ingest->notice, reading->error);
}

bool reading_round_end(Reading *reading) {
    reading_at_most(reading, "metrics", MESSAGE_MAX_METRICS);
    const cJSON *won = json_get(reading->json, "won");
    RoundEnd end = {
        .number = reading_count(reading, "round"),
        .time = reading_count(reading, "time"),
        .status = reading_word(reading, "status", "finished, abandoned, crashed, cancelled"),
        .margin = reading_has(reading, "margin") ? reading_float(reading, "margin") : NAN,
        .seconds = reading_has(reading, "seconds") ? reading_float(reading, "seconds") : NAN,
        .metrics = reading_has(reading, "metrics") ? reading_object(reading, "metrics") : NULL};
    if (reading_has(reading, "won") && !cJSON_IsBool(won))
        reading_refuse(reading, "won", "true, false or null");
    if (is_orphan(reading, end.number, 0, end.time)) return !reading->failed;
    end.won = cJSON_IsBool(won) && strcmp(end.status, "finished") == 0 ? cJSON_IsTrue(won) : -1;

    Store *store = reading->store;
    int64_t round_id;
    store_begin(store, STORE_WRITE);
    bool ok = store_end_round(store, reading->session, &end, &round_id, reading->error) &&
              (!round_id || after_result(reading, round_id));
    return store_end(store, ok, reading->error);
}
