/* A handler for each type of message in docs/protocol.md. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "server/ingest/ingest.h"
#include "server/ingest/reading.h"
#include "server/publish/message.h"
#include "server/publish/publish.h"
#include "server/store/play/builds.h"
#include "server/store/play/reads.h"
#include "server/store/play/trials.h"
#include "server/store/secret.h"
#include "server/store/upkeep/housekeeping.h"

/* When a session began, by the server's clock. All its other moments count from that one, on a
 * steady clock, so this is the only place where a tester's clock could do harm. */

/* A start that is out by less than a message may take to arrive is left as it is. */
enum { LATENCY_MS = 2000 };

#define DAY_MS (INT64_C(24) * 3600 * 1000)
#define YEAR_MS (365 * DAY_MS)
#define BEFORE_ANY_AGENT INT64_C(1767225600000) /* The start of 2026. */

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }

/* The earliest start that can be believed. A client that names no agent may be converting old
 * records, and is taken at its word. */
static int64_t earliest(const Hello *hello, int64_t now) {
    if (!hello->agent) return 0;
    if (hello->server) return now - 30 * DAY_MS;
    return hello->woven && hello->woven <= now ? hello->woven - DAY_MS
                                               : lesser(BEFORE_ANY_AGENT, now - YEAR_MS);
}

static bool work_out_start(Reading *reading, Hello *hello) {
    int64_t now = store_now(), claimed = reading_count(reading, "started");
    int64_t age = reading_count_or(reading, "age", -1);
    int64_t latest = now - lesser(reading_count_or(reading, "lasted", 0), now);
    if (reading->failed) return false;
    if (age >= 0) {
        int64_t measured = now - lesser(age, now);
        bool agrees = claimed <= measured && measured - claimed < LATENCY_MS;
        hello->started = agrees ? claimed : measured;
        hello->clock_error = hello->started - claimed;
        hello->is_timed = true;
        return true;
    }

    /* The session comes from another machine, whose clock may be known from other sessions. */
    int64_t known_error;
    if (!store_clock_error(reading->store, hello, claimed, &known_error, reading->error))
        return false;
    const int64_t guesses[] = {claimed + known_error, claimed};
    hello->started = latest;
    for (size_t i = COUNT_OF(guesses); i-- > 0;)
        if (guesses[i] >= earliest(hello, now) && guesses[i] <= latest + LATENCY_MS)
            hello->started = guesses[i];
    return true;
}

/* Loading the build's balance checks the new set, alone and beside those that it has. */
static bool take_aspects(Reading *reading) {
    const Session *session = reading->session;
    Store *store = reading->store;
    Balance balance;
    return balance_load(store, reading->arena, session->game_id, session->build_id, REVISION_LATEST,
                        &balance, reading->error) &&
           publish_lapses(store, reading->arena, session->game_id, session->build_id,
                          reading->error);
}

static bool on_manifest(Reading *reading) {
    static const char *const lists[] = {"sites", "params", "difficulties"};
    const cJSON *part = reading->json = reading_object(reading, "part");
    bool is_aspects = strcmp(reading_word(reading, "kind", "aspects, fragment"), "aspects") == 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (reading_has(reading, lists[i])) reading_array(reading, lists[i]);
    reading_at_most(reading, "sites", MESSAGE_MAX_SITES);
    reading_at_most(reading, "params", MESSAGE_MAX_PARAMS);
    if (reading->failed) return false;

    const Session *session = reading->session;
    Store *store = reading->store;
    bool added;
    store_begin(store, STORE_WRITE);
    bool ok =
        store_add_part(store, session->game_id, session->build_id, part, &added, reading->error) &&
        (!added || !is_aspects || take_aspects(reading));
    reading->added_part = ok && added;
    return store_end(store, ok, reading->error);
}

static bool on_code(Reading *reading) {
    LateCode code = {.file = reading_optional_text(reading, "file"),
                     .woven = reading_count_or(reading, "woven", 0)};
    if (code.file) code.hash = reading_hex(reading, "hash", HASH_TEXT_SIZE - 1);
    Session *session = reading->session;
    Store *store = reading->store;
    bool changed;
    return !reading->failed && store_add_code(store, session, &code, &changed, reading->error) &&
           (!changed || publish_lapses(store, reading->arena, session->game_id, session->build_id,
                                       reading->error));
}

static const char *optional_key(Reading *reading) {
    return reading_has(reading, "key") ? reading_hex(reading, "key", HASH_TEXT_SIZE - 1) : "";
}

/* A game's testers all hold the same key, and the dashboard shows sessions' ids. So what makes a
 * session the agent's own is a secret that it chose. */
static const char *read_secret(Reading *reading) {
    if (!reading->reporter->grant.id && !reading_has(reading, "secret")) return NULL;
    return secret_hash(reading->arena, reading_hex(reading, "secret", SECRET_DIGITS));
}

static Audience read_audience(Reading *reading) {
    Audience audience = AUDIENCE_PEOPLE;
    if (reading_has(reading, "audience") &&
        !audience_parse(reading_text(reading, "audience"), &audience, NULL))
        reading_refuse(reading, "audience", "one of people, bots, trials");
    return reading_has(reading, "trial") ? AUDIENCE_TRIALS : audience;
}

static bool on_hello(Reading *reading) {
    int64_t protocol = reading_count(reading, "protocol");
    if (!reading->failed && protocol != PROTOCOL_VERSION)
        return error_set(reading->error, ERROR_INVALID,
                         "the agent speaks protocol %" PRId64 ", and gamespect " GAMESPECT_VERSION
                         " speaks %d",
                         protocol, PROTOCOL_VERSION);
    bool replay = json_get_bool(reading->json, "replay", false);
    Hello hello = {.uid = reading_hex(reading, "session", 32),
                   .secret_hash = read_secret(reading),
                   .game = reading_text(reading, "game"),
                   .build = reading_text(reading, "build"),
                   .player = reading_text(reading, "player"),
                   .difficulty = reading_text(reading, "difficulty"),
                   .build_name = reading_optional_text(reading, "build_name"),
                   .agent = reading_optional_text(reading, "agent"),
                   .woven = reading_count_or(reading, "woven", 0),
                   .audience = read_audience(reading),
                   .server = replay ? NULL : reading->ingest->server};
    if (!hello.game[0]) reading_refuse(reading, "game", "a name");
    const char *only_game = reading->reporter->grant.game;
    if (!reading->failed && only_game && strcmp(hello.game, only_game) != 0)
        return error_set(reading->error, ERROR_DENIED, "this key is for the game '%s', not '%s'",
                         only_game, hello.game);
    const char *trial = reading_optional_text(reading, "trial");
    Session session;
    if (reading->failed || !work_out_start(reading, &hello) ||
        !store_open_session(reading->store, &hello, &session, reading->error))
        return false;
    session.no_tuner =
        hello.audience == AUDIENCE_TRIALS || !json_get_bool(reading->json, "tuner", true);
    *reading->session = session;
    return !trial || session.id == SESSION_FORGOTTEN ||
           store_tag_trial(reading->store, &session, trial, reading->error);
}

cJSON *ingest_values(Ingest *ingest, const Reporter *reporter, Error *error) {
    const Session *session = &reporter->session;
    store_begin(ingest->store, STORE_READ);
    const Balance *balance = balance_cached(&ingest->balances, ingest->store, session->game_id,
                                            session->build_id, error);
    cJSON *message =
        balance ? values_message(ingest->store, balance, session, reporter->player, error) : NULL;
    return store_end_json(ingest->store, message, error);
}

static bool on_sync(Reading *reading) {
    Reporter *reporter = reading->reporter;
    int64_t id = reading_count(reading, "id");
    const char *player = reading_text(reading, "player");
    if (reading->failed) return false;
    snprintf(reporter->player, sizeof reporter->player, "%s", player);
    reporter->wants_values = true;
    cJSON *values = ingest_values(reading->ingest, reporter, reading->error);
    if (!values) return false;
    json_put(values, "sync", json_int(id));
    return json_push(reading->replies, values) || error_no_memory(reading->error);
}

bool reading_place_revision(Reading *reading, int64_t *number) {
    int64_t published = reading_count_or(reading, "published", 0);
    return !reading->failed && store_place_revision(reading->store, reading->session->game_id,
                                                    published, number, reading->error);
}

/* No name is kept of a forgotten player. That another has come is known from an earlier `state` on
 * the connection, or from the agent's word, which is all there is when this one is the first. */
static bool note_holder(Reading *reading, const SessionState *state) {
    Reporter *reporter = reading->reporter;
    uint64_t former = reporter->holder;
    reporter->holder = hash_string(HASH_START, state->player);
    bool is_another =
        json_get_bool(reading->json, "new_player", false) || (former && former != reporter->holder);
    if (reporter->session.id != SESSION_FORGOTTEN || !is_another) return true;
    return store_resume_session(reading->store, &reporter->session, reading->ingest->server, state,
                                reading->error);
}

static bool on_state(Reading *reading) {
    SessionState state = {.time = reading_count(reading, "time"),
                          .player = reading_text(reading, "player"),
                          .difficulty = reading_text(reading, "difficulty"),
                          .revision = reading_count(reading, "revision"),
                          .pending = reading_count_or(reading, "pending", -1)};
    if (reading->failed || !note_holder(reading, &state)) return false;
    const Session *session = reading->session;
    return session->id == SESSION_FORGOTTEN ||
           (reading_place_revision(reading, &state.revision) &&
            store_set_state(reading->store, session, &state, reading->error));
}

bool reading_counts(Reading *reading, Counts *counts) {
    reading_at_most(reading, "sites", MESSAGE_MAX_SITES);
    reading_at_most(reading, "faults", MESSAGE_MAX_SITES);
    int64_t time = reading_count(reading, "time");
    if (time > counts->time) counts->time = time;
    const cJSON *sites = reading_has(reading, "sites") ? reading_array(reading, "sites") : NULL;
    const cJSON *faults = reading_has(reading, "faults") ? reading_array(reading, "faults") : NULL;
    cJSON_ArrayForEach(reading->json, sites) {
        LIST_PUSH(reading->arena, &counts->sites,
                  (SiteCount){reading_hex(reading, "key", HASH_TEXT_SIZE - 1),
                              reading_count(reading, "seen"), reading_count(reading, "dropped")});
    }
    cJSON_ArrayForEach(reading->json, faults) {
        LIST_PUSH(reading->arena, &counts->faults,
                  (FaultCount){optional_key(reading), reading_text(reading, "kind"),
                               reading_count_or(reading, "line", 0),
                               reading_count(reading, "count")});
    }
    return !reading->failed;
}

static bool on_counts(Reading *reading) {
    Counts counts = {0};
    return reading_counts(reading, &counts) &&
           store_add_counts(reading->store, reading->session, &counts, reading->error);
}

static bool on_read(Reading *reading) {
    reading_at_most(reading, "params", MESSAGE_MAX_PARAMS);
    const cJSON *name, *params = reading_array(reading, "params");
    Strings names = {0};
    cJSON_ArrayForEach(name, params) {
        if (!cJSON_IsString(name) || strlen(name->valuestring) > PARAM_MAX_NAME)
            reading_refuse(reading, "params", "an array of names");
        LIST_PUSH(reading->arena, &names, name->valuestring);
    }
    return !reading->failed &&
           store_add_reads(reading->store, reading->session, names, reading->error);
}

static bool on_alert(Reading *reading) {
    Alert alert = {.number = reading_count(reading, "number"),
                   .time = reading_count(reading, "time"),
                   .round = reading_count_or(reading, "round", 0),
                   .line = reading_count_or(reading, "line", 0),
                   .count = reading_count_or(reading, "count", 1),
                   .key = optional_key(reading),
                   .text = reading_text(reading, "text")};
    return !reading->failed &&
           store_add_alert(reading->store, reading->session, &alert, reading->error);
}

static bool on_end(Reading *reading) {
    int64_t time = reading_count(reading, "time");
    bool crashed = strcmp(reading_word(reading, "status", "ended, crashed"), "crashed") == 0;
    Store *store = reading->store;
    Session *session = reading->session;
    return !reading->failed &&
           store_end_session(store, session, time, crashed,
                             json_get_bool(reading->json, "incomplete", false), reading->error) &&
           (!json_get_bool(reading->json, "daemonised", false) ||
            store_forget_if_empty(store, session, reading->error));
}

static const struct {
    const char *type;
    bool (*handle)(Reading *reading);
} handlers[] = {
    {"hello", on_hello},
    {"manifest", on_manifest},
    {"code", on_code},
    {"sync", on_sync},
    {"state", on_state},
    {"round_begin", reading_round_begin},
    {"round_change", reading_round_change},
    {"round_end", reading_round_end},
    {"counts", on_counts},
    {"read", on_read},
    {"alert", on_alert},
    {"hits", reading_hits},
    {"end", on_end},
};

/* A type that has no handler is from a newer agent, and is passed over. */
bool reading_message(Reading *reading, const char *type) {
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (strcmp(type, handlers[i].type) == 0)
            return handlers[i].handle(reading) || error_prefix(reading->error, "%s", type);
    return true;
}
