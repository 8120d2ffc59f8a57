#include "server/store/tuning/tuner.h"

#include <math.h>
#include <string.h>

#include "server/store/sql.h"
#include "server/tuner/form.h"

static double real_or_nan(Rows *rows, int column) {
    return sql_is_null(rows, column) ? NAN : sql_real(rows, column);
}

static const cJSON *json_in(Rows *rows, int column, Arena *arena) {
    return arena_defer(arena, json_release, sql_json(rows, column));
}

bool store_round_result(Store *store, Arena *arena, int64_t round_id, RoundResult *out,
                        Error *error) {
    *out = (RoundResult){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT audience, begin_time, end_time, player, difficulty, label,"
                           " won, margin, seconds, p.json, metrics"
                           " FROM rounds r JOIN param_sets p ON p.id = param_set_id"
                           " WHERE r.id = ?1 AND status = 'finished'",
                           round_id);
    while (sql_next(rows)) {
        *out = (RoundResult){.id = round_id,
                             .begin_time = sql_int(rows, 1),
                             .end_time = sql_int(rows, 2),
                             .player = sql_copy(rows, 3, arena),
                             .difficulty = sql_copy(rows, 4, arena),
                             .label = sql_copy(rows, 5, arena),
                             .won = real_or_nan(rows, 6),
                             .margin = real_or_nan(rows, 7),
                             .seconds = real_or_nan(rows, 8),
                             .params = json_in(rows, 9, arena),
                             .metrics = json_in(rows, 10, arena)};
        audience_parse(sql_text(rows, 0), &out->audience, NULL);
    }
    rows = SQL_QUERY(store,
                     "SELECT time, params FROM round_changes WHERE round_id = ?1 ORDER BY number",
                     round_id);
    while (sql_next(rows))
        LIST_PUSH(arena, &out->changes, (ValuesChange){sql_int(rows, 0), json_in(rows, 1, arena)});
    return store_end(store, true, error);
}

static const char *model_of(const MemberKey *key) { return key->tuning->models[key->audience]; }

#define OF_MODEL " WHERE game_id = ?1 AND model = ?2"
#define POPULATION_ID "(SELECT id FROM populations" OF_MODEL " AND difficulty = ?3)"

/* The readers below take these columns of a population or a member, from the column `first` on. */
#define STORED(as) as ".form, " as ".place, " as ".aim, " as ".state"
enum { FORM, PLACE, AIM, STATE, STORED_COLUMNS };

static Formed formed(Rows *rows, int first, int column) {
    Formed stored = {.form = sql_int(rows, first + FORM)};
    stored.bytes = sql_blob(rows, first + column, &stored.length);
    return stored;
}

static bool read_standing(Rows *rows, int first, Standing *out) {
    *out = (Standing){!sql_is_null(rows, first + PLACE), .target = real_or_nan(rows, first + AIM)};
    return !out->chosen || form_read_place(formed(rows, first, PLACE), &out->place);
}

static bool read_member(Rows *rows, int first, TunerState *state) {
    return form_read_belief(formed(rows, first, STATE), &state->belief) &&
           read_standing(rows, first, &state->member);
}

static SqlValue bytes_value(Store *store, const Text *bytes) {
    if (bytes->failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    return sql_of_blob(bytes->data, bytes->length);
}

static SqlValue place_value(Store *store, Arena *arena, const Standing *standing) {
    if (!standing->chosen) return SQL_NOTHING;
    Text *bytes = arena_text(arena);
    form_write_place(&standing->place, bytes);
    return bytes_value(store, bytes);
}

bool store_tuner_state(Store *store, const MemberKey *key, TunerState *out, Error *error) {
    memset(out, 0, sizeof *out);
    store_begin(store, STORE_READ);
    sql_take_turn(store);
    Rows *rows =
        SQL_QUERY(store,
                  "SELECT " STORED("p") ", " STORED(
                      "m") " FROM populations p"
                           " LEFT JOIN members m ON population_id = p.id AND name = ?4" OF_MODEL
                           " AND difficulty = ?3",
                  key->game_id, model_of(key), key->difficulty, key->member);
    while (sql_next(rows))
        out->damaged =
            !form_read_population(formed(rows, 0, STATE), &out->population) ||
            !read_standing(rows, 0, &out->newcomers) ||
            (!sql_is_null(rows, STORED_COLUMNS) && !read_member(rows, STORED_COLUMNS, out));
    return store_end(store, true, error);
}

bool store_each_member(Store *store, const MemberKey *key, const char *except_basis,
                       const TunerState *shared, MemberVisitor *visit, void *context,
                       Error *error) {
    TunerState state = *shared;
    store_begin(store, STORE_READ);
    Rows *rows =
        SQL_SCAN(store,
                 "SELECT name, status, " STORED("m") " FROM members m"
                                                     " WHERE population_id = " POPULATION_ID
                                                     " AND (?4 IS NULL OR basis <> ?4)",
                 key->game_id, model_of(key), key->difficulty, except_basis);
    while (sql_next(rows)) {
        state.damaged = shared->damaged || !read_member(rows, 2, &state);
        visit(context, sql_text(rows, 0), sql_text(rows, 1), &state);
    }
    return store_end(store, true, error);
}

bool store_doubt_member(Store *store, const MemberKey *key, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            "UPDATE members SET basis = '' WHERE population_id = " POPULATION_ID " AND name = ?4",
            key->game_id, model_of(key), key->difficulty, key->member);
    return store_end(store, true, error);
}

bool store_move(Store *store, const MemberKey *key, const Standing *standing, Error *error) {
    Arena arena = {0};
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            key->member ? "UPDATE members SET place = ?4, aim = ?5, basis = ''"
                          " WHERE population_id = " POPULATION_ID " AND name = ?6"
                        : "UPDATE populations SET place = ?4, aim = ?5" OF_MODEL
                          " AND difficulty = ?3",
            key->game_id, model_of(key), key->difficulty, place_value(store, &arena, standing),
            standing->target, key->member);
    arena_free(&arena);
    return store_end(store, true, error);
}

static int64_t insert_decision(Store *store, const MemberKey *key, const RoundResult *round,
                               const Decision *decision, int64_t number) {
    const Tuning *tuning = key->tuning;
    cJSON *ran = path_values(&tuning->path, &decision->ran);
    cJSON *chosen = path_values(&tuning->path, &decision->chosen);
    Text reason = {0};
    decision_explain(decision, &reason);
    /* With the audience there is one value more than SQL_INT takes. */
    const SqlValue values[] = {
        SQL_FOUR(key->game_id, tuning->goal.name, key->difficulty, key->member),
        SQL_FOUR(number, round->id, tuner_mode_name(tuning->mode),
                 tuner_status_name(decision->status)),
        SQL_FOUR(decision->observed, decision->target, decision->estimate.mean,
                 decision->estimate.low),
        SQL_FOUR(decision->estimate.high, ran, chosen, text_string(&reason)),
        SQL_OF(audience_name(key->audience))};
    int64_t id = sql_first_int(sql_query(
        store, SQL_WHOLE,
        "INSERT INTO decisions (game_id, goal, difficulty, member, number, round_id, mode,"
        " status, observed, target, estimate, low, high, ran, chosen, reason, audience) VALUES"
        " (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)"
        " RETURNING id",
        values, COUNT_OF(values)));
    text_free(&reason);
    cJSON_Delete(chosen);
    cJSON_Delete(ran);
    return id;
}

static void announce_values(Store *store, const MemberKey *key, const RoundResult *round) {
    if (key->tuning->goal.scope != GOAL_PER_PLAYER) {
        sql_announce(store, CHANGE_VALUES, key->game_id, 0);
        return;
    }
    /* The player may have another session open, or this round may have been delivered late. */
    Rows *rows = SQL_QUERY(store,
                           "SELECT id FROM sessions WHERE game_id = ?1 AND player = ?2"
                           " AND status = 'live' AND audience = ?3",
                           key->game_id, round->player, audience_name(key->audience));
    while (sql_next(rows)) sql_announce(store, CHANGE_VALUES, key->game_id, sql_int(rows, 0));
}

bool store_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                        const Decision *decision, const TunerState *state, Error *error) {
    Arena arena = {0};
    Text *population = arena_text(&arena), *belief = arena_text(&arena);
    form_write_population(&state->population, population);
    form_write_belief(&state->belief, belief);
    store_begin(store, STORE_WRITE);
    int64_t id = insert_decision(store, key, round, decision, state->belief.rounds);
    int64_t population_id = SQL_INT(
        store,
        "INSERT INTO populations (game_id, model, difficulty, goal, audience, form, place, aim, "
        "state)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (game_id, model, difficulty)"
        " DO UPDATE SET form = ?6, place = ?7, aim = ?8, state = ?9 RETURNING id",
        key->game_id, model_of(key), key->difficulty, key->tuning->goal.name,
        audience_name(key->audience), TUNER_FORM, place_value(store, &arena, &state->newcomers),
        state->newcomers.target, bytes_value(store, population));
    SQL_RUN(store,
            "INSERT INTO members (population_id, name, rounds, status, basis, decision_id, form,"
            " place, aim, state) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)"
            " ON CONFLICT (population_id, name) DO UPDATE SET rounds = ?3, status = ?4, basis = ?5,"
            " decision_id = ?6, form = ?7, place = ?8, aim = ?9, state = ?10",
            population_id, key->member, state->belief.rounds, tuner_status_name(decision->status),
            decision->basis, id, TUNER_FORM, place_value(store, &arena, &state->member),
            state->member.target, bytes_value(store, belief));
    arena_free(&arena);
    if (decision->changed) announce_values(store, key, round);
    sql_announce(store, CHANGE_DECISION, key->game_id, 0);
    return store_end(store, true, error);
}

static void add_placements(Rows *rows, Arena *arena, Placements *out) {
    while (sql_next(rows)) {
        Standing standing;
        if (read_standing(rows, 2, &standing) && standing.chosen)
            LIST_PUSH(
                arena, out,
                (Placement){sql_copy(rows, 0, arena), sql_copy(rows, 1, arena), standing.place});
    }
}

#define PLACED_MEMBERS                                                                             \
    "SELECT difficulty, name, m.form, m.place, m.aim FROM populations p"                           \
    " JOIN members m ON population_id = p.id" OF_MODEL

bool store_placements(Store *store, Arena *arena, const MemberKey *key, int64_t limit,
                      Placements *out, Error *error) {
    const char *model = model_of(key);
    store_begin(store, STORE_READ);
    add_placements(SQL_QUERY(store,
                             "SELECT difficulty, NULL, form, place, aim FROM populations" OF_MODEL,
                             key->game_id, model),
                   arena, out);
    add_placements(
        key->member
            ? SQL_QUERY(store, PLACED_MEMBERS " AND name = ?3", key->game_id, model, key->member)
            : SQL_QUERY(store, PLACED_MEMBERS " ORDER BY decision_id DESC LIMIT ?3", key->game_id,
                        model, limit),
        arena, out);
    return store_end(store, true, error);
}

cJSON *store_goal_progress(Store *store, const MemberKey *key, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT difficulty, count(*) AS members, sum(rounds) AS rounds,"
                           " count(*) FILTER (WHERE status = 'on_target') AS on_target,"
                           " count(*) FILTER (WHERE status = 'unreachable') AS unreachable"
                           " FROM populations p JOIN members ON population_id = p.id" OF_MODEL
                           " GROUP BY difficulty ORDER BY 3 DESC, 1",
                           key->game_id, model_of(key));
    return store_end_json(store, sql_array(rows), error);
}

#define DECISION_COLUMNS                                                                           \
    "SELECT d.id, member, d.number, mode, d.status, observed, target, estimate, low,"              \
    " high, ran AS \"ran:json\", chosen AS \"chosen:json\", reason, s.uid AS session,"             \
    " r.number AS round, r.started + r.end_time - r.begin_time AS ended"
#define DECISION_ROUND                                                                             \
    " LEFT JOIN rounds r ON r.id = round_id LEFT JOIN sessions s ON s.id = r.session_id"
#define MEMBERS_FOUND                                                                              \
    " WHERE population_id = " POPULATION_ID                                                        \
    " AND instr(lower(m.name), lower(?4" SQL_EITHER("", "COLLATE \"C\"") ")) > 0"

cJSON *store_members(Store *store, const MemberKey *key, int64_t offset, int64_t limit,
                     int64_t *total, Error *error) {
    store_begin(store, STORE_READ);
    *total = SQL_INT(store, "SELECT count(*) FROM members m" MEMBERS_FOUND, key->game_id,
                     model_of(key), key->difficulty, key->member);
    Rows *rows = SQL_QUERY(
        store,
        DECISION_COLUMNS
        ", basis"
        " FROM members m JOIN decisions d ON d.id = decision_id" DECISION_ROUND MEMBERS_FOUND
        " ORDER BY decision_id DESC LIMIT ?5 OFFSET ?6",
        key->game_id, model_of(key), key->difficulty, key->member, limit, offset);
    return store_end_json(store, sql_array(rows), error);
}

#define DECISIONS_WHERE(condition)                                                                 \
    DECISION_COLUMNS " FROM decisions d" DECISION_ROUND                                            \
                     " WHERE d.game_id = ?1 AND goal = ?2 AND d.difficulty = ?3 AND " condition    \
                     " AND d.audience = ?7 AND d.id < ?5 ORDER BY d.id DESC LIMIT ?6"

cJSON *store_decisions(Store *store, const MemberKey *key, int64_t before, int64_t limit,
                       Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store, key->member ? DECISIONS_WHERE("member = ?4") : DECISIONS_WHERE("?4 IS NULL"),
        key->game_id, key->tuning->goal.name, key->difficulty, key->member, before, limit,
        audience_name(key->audience));
    return store_end_json(store, sql_array(rows), error);
}
