#include "server/store/tuner.h"

#include <math.h>
#include <string.h>

#include "server/store/sql.h"

bool store_goal_edits(Store *store, Arena *arena, int64_t game_id, cJSON **edits, cJSON **pins,
                      Error *error) {
    *edits = arena_defer(arena, json_release, cJSON_CreateObject());
    *pins = arena_defer(arena, json_release, cJSON_CreateArray());
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store, "SELECT name, json FROM goal_edits WHERE game_id = ?1 ORDER BY id", game_id);
    while (sql_next(rows)) json_put(*edits, sql_text(rows, 0), sql_json(rows, 1));
    rows = SQL_QUERY(store, "SELECT param FROM pins WHERE game_id = ?1 ORDER BY param", game_id);
    while (sql_next(rows)) json_push(*pins, json_string(sql_text(rows, 0)));
    return store_end(store, true, error);
}

static bool end_edit(Store *store, int64_t game_id, Error *error) {
    sql_announce(store, CHANGE_GOALS, game_id, 0);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

bool store_edit_goal(Store *store, int64_t game_id, const char *name, const cJSON *edit,
                     const char *author, Error *error) {
    store_begin(store, STORE_WRITE);
    if (edit)
        SQL_RUN(store,
                "INSERT INTO goal_edits (game_id, name, json, author, updated)"
                " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (game_id, name)"
                " DO UPDATE SET json = ?3, author = ?4, updated = ?5",
                game_id, name, edit, author, store_now());
    else
        SQL_RUN(store, "DELETE FROM goal_edits WHERE game_id = ?1 AND name = ?2", game_id, name);
    return end_edit(store, game_id, error);
}

bool store_pin(Store *store, int64_t game_id, const char *param, bool pinned, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            pinned ? "INSERT INTO pins VALUES (?1, ?2) ON CONFLICT DO NOTHING"
                   : "DELETE FROM pins WHERE game_id = ?1 AND param = ?2",
            game_id, param);
    return end_edit(store, game_id, error);
}

bool store_forget_goal(Store *store, int64_t game_id, const char *name, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "DELETE FROM populations WHERE game_id = ?1 AND goal = ?2", game_id, name);
    return end_edit(store, game_id, error);
}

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
                           "SELECT session_id, begin_time, end_time, player, difficulty, label,"
                           " won, margin, seconds, p.json, metrics"
                           " FROM rounds r JOIN param_sets p ON p.id = param_set_id"
                           " WHERE r.id = ?1 AND status = 'finished'",
                           round_id);
    while (sql_next(rows))
        *out = (RoundResult){.id = round_id,
                             .session_id = sql_int(rows, 0),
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
    rows = SQL_QUERY(store,
                     "SELECT time, params FROM round_changes WHERE round_id = ?1 ORDER BY number",
                     round_id);
    while (sql_next(rows))
        LIST_PUSH(arena, &out->changes, (ValuesChange){sql_int(rows, 0), json_in(rows, 1, arena)});
    return store_end(store, true, error);
}

/* Copies a blob that is exactly the size of its structure. */
static bool read_blob(Rows *rows, int column, void *out, size_t size) {
    size_t length = 0;
    const void *blob = sql_blob(rows, column, &length);
    if (blob && length == size) memcpy(out, blob, size);
    return blob && length == size;
}

static SqlValue standing_value(const Standing *standing) {
    return standing->chosen ? sql_of_blob(&standing->place, sizeof(Place)) : SQL_NOTHING;
}

bool store_tuner_state(Store *store, const MemberKey *key, TunerState *out, Error *error) {
    memset(out, 0, sizeof *out);
    store_begin(store, STORE_READ);
    sql_take_turn(store);
    Rows *rows = SQL_QUERY(store,
                           "SELECT p.state, p.place, m.state, m.place FROM populations p"
                           " LEFT JOIN members m ON population_id = p.id AND name = ?4"
                           " WHERE game_id = ?1 AND model = ?2 AND difficulty = ?3",
                           key->game_id, key->tuning->model, key->difficulty, key->member);
    while (sql_next(rows)) {
        read_blob(rows, 0, &out->population, sizeof out->population);
        out->newcomers.chosen = read_blob(rows, 1, &out->newcomers.place, sizeof(Place));
        read_blob(rows, 2, &out->belief, sizeof out->belief);
        out->member.chosen = read_blob(rows, 3, &out->member.place, sizeof(Place));
    }
    return store_end(store, true, error);
}

static int64_t insert_decision(Store *store, const MemberKey *key, const RoundResult *round,
                               const Decision *decision, int64_t number) {
    const Tuning *tuning = key->tuning;
    cJSON *ran = path_values(&tuning->path, &decision->ran);
    cJSON *chosen = path_values(&tuning->path, &decision->chosen);
    Text reason = {0};
    decision_explain(decision, &reason);
    int64_t id =
        SQL_INT(store,
                "INSERT INTO decisions (game_id, goal, difficulty, member, number, round_id, mode,"
                " status, observed, target, estimate, low, high, ran, chosen, reason)"
                " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)"
                " RETURNING id",
                key->game_id, tuning->goal.name, key->difficulty, key->member, number, round->id,
                tuner_mode_name(tuning->mode), tuner_status_name(decision->status),
                decision->observed, decision->target, decision->estimate.mean,
                decision->estimate.low, decision->estimate.high, ran, chosen, text_string(&reason));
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
                           " AND status = 'live'",
                           key->game_id, round->player);
    while (sql_next(rows)) sql_announce(store, CHANGE_VALUES, key->game_id, sql_int(rows, 0));
}

bool store_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                        const Decision *decision, const TunerState *state, Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t id = insert_decision(store, key, round, decision, state->belief.rounds);
    int64_t population = SQL_INT(
        store,
        "INSERT INTO populations (game_id, model, difficulty, goal, place, state)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (game_id, model, difficulty)"
        " DO UPDATE SET place = ?5, state = ?6 RETURNING id",
        key->game_id, key->tuning->model, key->difficulty, key->tuning->goal.name,
        standing_value(&state->newcomers), sql_of_blob(&state->population, sizeof(Population)));
    SQL_RUN(store,
            "INSERT INTO members (population_id, name, rounds, status, decision_id, place, state)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (population_id, name)"
            " DO UPDATE SET rounds = ?3, status = ?4, decision_id = ?5, place = ?6, state = ?7",
            population, key->member, state->belief.rounds, tuner_status_name(decision->status), id,
            standing_value(&state->member), sql_of_blob(&state->belief, sizeof(Belief)));
    if (decision->changed) announce_values(store, key, round);
    sql_announce(store, CHANGE_DECISION, key->game_id, 0);
    return store_end(store, true, error);
}

static void add_placements(Rows *rows, Arena *arena, Placements *out) {
    while (sql_next(rows)) {
        Placement placement = {.difficulty = sql_copy(rows, 0, arena),
                               .member = sql_copy(rows, 1, arena)};
        if (read_blob(rows, 2, &placement.place, sizeof(Place))) LIST_PUSH(arena, out, placement);
    }
}

#define OF_MODEL " WHERE game_id = ?1 AND model = ?2"
#define PLACED_MEMBERS                                                                             \
    "SELECT difficulty, name, m.place FROM populations p"                                          \
    " JOIN members m ON population_id = p.id" OF_MODEL

bool store_placements(Store *store, Arena *arena, int64_t game_id, const Tuning *tuning,
                      const char *member, int64_t limit, Placements *out, Error *error) {
    const char *model = tuning->model;
    store_begin(store, STORE_READ);
    add_placements(SQL_QUERY(store, "SELECT difficulty, NULL, place FROM populations" OF_MODEL,
                             game_id, model),
                   arena, out);
    add_placements(member
                       ? SQL_QUERY(store, PLACED_MEMBERS " AND name = ?3", game_id, model, member)
                       : SQL_QUERY(store, PLACED_MEMBERS " ORDER BY decision_id DESC LIMIT ?3",
                                   game_id, model, limit),
                   arena, out);
    return store_end(store, true, error);
}

cJSON *store_goal_progress(Store *store, int64_t game_id, const Tuning *tuning, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT difficulty, count(*) AS members, sum(rounds) AS rounds,"
                           " count(*) FILTER (WHERE status = 'on_target') AS on_target,"
                           " count(*) FILTER (WHERE status = 'unreachable') AS unreachable"
                           " FROM populations p JOIN members ON population_id = p.id" OF_MODEL
                           " GROUP BY difficulty ORDER BY 3 DESC, 1",
                           game_id, tuning->model);
    return store_end_json(store, sql_array(rows), error);
}

#define DECISION_COLUMNS                                                                           \
    "SELECT d.id, member, d.number, mode, d.status, observed, target, estimate, low,"              \
    " high, ran AS \"ran:json\", chosen AS \"chosen:json\", reason, s.uid AS session,"             \
    " r.number AS round, r.started + r.end_time - r.begin_time AS ended"
#define DECISION_ROUND                                                                             \
    " LEFT JOIN rounds r ON r.id = round_id LEFT JOIN sessions s ON s.id = r.session_id"
#define MEMBERS_FOUND                                                                              \
    " WHERE population_id = (SELECT id FROM populations" OF_MODEL " AND difficulty = ?3)"          \
    " AND instr(lower(m.name), lower(?4" SQL_EITHER("", "COLLATE \"C\"") ")) > 0"

cJSON *store_members(Store *store, const MemberKey *key, int64_t offset, int64_t limit,
                     int64_t *total, Error *error) {
    store_begin(store, STORE_READ);
    *total = SQL_INT(store, "SELECT count(*) FROM members m" MEMBERS_FOUND, key->game_id,
                     key->tuning->model, key->difficulty, key->member);
    Rows *rows = SQL_QUERY(
        store,
        DECISION_COLUMNS
        " FROM members m JOIN decisions d ON d.id = decision_id" DECISION_ROUND MEMBERS_FOUND
        " ORDER BY decision_id DESC LIMIT ?5 OFFSET ?6",
        key->game_id, key->tuning->model, key->difficulty, key->member, limit, offset);
    return store_end_json(store, sql_array(rows), error);
}

#define DECISIONS_WHERE(condition)                                                                 \
    DECISION_COLUMNS " FROM decisions d" DECISION_ROUND                                            \
                     " WHERE d.game_id = ?1 AND goal = ?2 AND d.difficulty = ?3 AND " condition    \
                     " AND d.id < ?5 ORDER BY d.id DESC LIMIT ?6"

cJSON *store_decisions(Store *store, const MemberKey *key, int64_t before, int64_t limit,
                       Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store, key->member ? DECISIONS_WHERE("member = ?4") : DECISIONS_WHERE("?4 IS NULL"),
        key->game_id, key->tuning->goal.name, key->difficulty, key->member, before, limit);
    return store_end_json(store, sql_array(rows), error);
}
