#include "server/store/tuning/tuner.h"

#include "server/store/sql.h"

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
                             .won = sql_real_or_nan(rows, 6),
                             .margin = sql_real_or_nan(rows, 7),
                             .seconds = sql_real_or_nan(rows, 8),
                             .params = sql_copy_json(rows, 9, arena),
                             .metrics = sql_copy_json(rows, 10, arena)};
        audience_parse(sql_text(rows, 0), &out->audience, NULL);
    }
    rows = SQL_QUERY(store,
                     "SELECT time, params FROM round_changes WHERE round_id = ?1 ORDER BY number",
                     round_id);
    while (sql_next(rows))
        LIST_PUSH(arena, &out->changes,
                  (ValuesChange){sql_int(rows, 0), sql_copy_json(rows, 1, arena)});
    return store_end(store, true, error);
}

#define OF_MODEL " WHERE game_id = ?1 AND model = ?2"
#define OF_POPULATION OF_MODEL " AND difficulty = ?3"
#define POPULATION_ID "(SELECT id FROM populations" OF_POPULATION ")"
#define KEY(key) (key).game_id, (key).model, (key).difficulty

/* Both give the columns that visit_rows reads. */
#define POPULATIONS(state)                                                                         \
    "SELECT form, place, " state ", aim, difficulty, NULL, NULL FROM populations"
#define MEMBERS(state)                                                                             \
    "SELECT m.form, m.place, " state ", m.aim, difficulty, name, status"                           \
    " FROM populations p JOIN members m ON population_id = p.id"

static void visit_rows(Rows *rows, LearnedVisitor *visit, void *context) {
    while (sql_next(rows)) {
        Learned row = {sql_int(rows, 0),  !sql_is_null(rows, 1), .aim = sql_real_or_nan(rows, 3),
                       sql_text(rows, 4), sql_text(rows, 5),     sql_text(rows, 6)};
        row.place.data = sql_blob(rows, 1, &row.place.length);
        row.state.data = sql_blob(rows, 2, &row.state.length);
        visit(context, &row);
    }
}

bool store_learned(Store *store, TunerKey key, LearnedVisitor *visit, void *context, Error *error) {
    static const char query[] = POPULATIONS("state") OF_POPULATION " UNION ALL " MEMBERS("m.state")
        OF_POPULATION " AND name = ?4";
    store_begin(store, STORE_READ);
    sql_take_turn(store);
    visit_rows(SQL_QUERY(store, query, KEY(key), key.member), visit, context);
    return store_end(store, true, error);
}

bool store_each_member(Store *store, TunerKey key, const char *except_basis, LearnedVisitor *visit,
                       void *context, Error *error) {
    static const char query[] = MEMBERS("m.state") OF_POPULATION " AND (?4 IS NULL OR basis <> ?4)";
    store_begin(store, STORE_READ);
    visit_rows(SQL_SCAN(store, query, KEY(key), except_basis), visit, context);
    return store_end(store, true, error);
}

bool store_each_place(Store *store, TunerKey key, int64_t limit, LearnedVisitor *visit,
                      void *context, Error *error) {
    static const char one[] = MEMBERS("NULL") OF_MODEL " AND name = ?3";
    static const char latest[] = MEMBERS("NULL") OF_MODEL " ORDER BY decision_id DESC LIMIT ?3";
    store_begin(store, STORE_READ);
    visit_rows(SQL_QUERY(store, POPULATIONS("NULL") OF_MODEL, key.game_id, key.model), visit,
               context);
    visit_rows(key.member ? SQL_QUERY(store, one, key.game_id, key.model, key.member)
                          : SQL_QUERY(store, latest, key.game_id, key.model, limit),
               visit, context);
    return store_end(store, true, error);
}

bool store_outdate_member(Store *store, TunerKey key, Error *error) {
    return STORE_RUN(store, error,
                     "UPDATE members SET basis = '' WHERE population_id = " POPULATION_ID
                     " AND name = ?4",
                     KEY(key), key.member);
}

static SqlValue place_of(const Learned *row) {
    return row->has_place ? sql_of_blob(row->place.data, row->place.length) : SQL_NOTHING;
}

/* The columns form, place, aim and state. */
#define LEARNED(row)                                                                               \
    (row).form, place_of(&(row)), (row).aim, sql_of_blob((row).state.data, (row).state.length)

bool store_move(Store *store, TunerKey key, const Learned *to, Error *error) {
    return STORE_RUN(store, error,
                     key.member ? "UPDATE members SET place = ?4, aim = ?5, basis = ''"
                                  " WHERE population_id = " POPULATION_ID " AND name = ?6"
                                : "UPDATE populations SET place = ?4, aim = ?5" OF_POPULATION,
                     KEY(key), place_of(to), to->aim, key.member);
}

static int64_t insert_decision(Store *store, TunerKey key, const NewDecision *decision) {
    /* With the audience there is one value more than SQL_INT takes. */
    const SqlValue values[] = {
        SQL_FOUR(key.game_id, key.goal, key.difficulty, key.member),
        SQL_FOUR(decision->number, decision->round_id, decision->mode, decision->status),
        SQL_FOUR(decision->observed, decision->target, decision->estimate, decision->low),
        SQL_FOUR(decision->high, decision->ran, decision->chosen, decision->reason),
        SQL_OF(audience_name(key.audience))};
    return sql_first_int(sql_query(
        store, SQL_WHOLE,
        "INSERT INTO decisions (game_id, goal, difficulty, member, number, round_id, mode,"
        " status, observed, target, estimate, low, high, ran, chosen, reason, audience) VALUES"
        " (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)"
        " RETURNING id",
        values, COUNT_OF(values)));
}

static void announce_values(Store *store, TunerKey key, const char *player) {
    if (!player) {
        sql_announce(store, CHANGE_VALUES, key.game_id, 0);
        return;
    }
    /* The player may have another session open, or this round may have been delivered late. */
    Rows *rows = SQL_QUERY(store,
                           "SELECT id FROM sessions WHERE game_id = ?1 AND player = ?2"
                           " AND status = 'live' AND audience = ?3",
                           key.game_id, player, audience_name(key.audience));
    while (sql_next(rows)) sql_announce(store, CHANGE_VALUES, key.game_id, sql_int(rows, 0));
}

bool store_add_decision(Store *store, TunerKey key, const NewDecision *decision, Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t id = insert_decision(store, key, decision);
    int64_t population_id = SQL_INT(
        store,
        "INSERT INTO populations (game_id, model, difficulty, goal, audience, form, place, aim,"
        " state) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
        " ON CONFLICT (game_id, model, difficulty)"
        " DO UPDATE SET form = ?6, place = ?7, aim = ?8, state = ?9 RETURNING id",
        KEY(key), key.goal, audience_name(key.audience), LEARNED(decision->population));
    SQL_RUN(store,
            "INSERT INTO members (population_id, name, rounds, status, basis, decision_id, form,"
            " place, aim, state) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)"
            " ON CONFLICT (population_id, name) DO UPDATE SET rounds = ?3, status = ?4, basis = ?5,"
            " decision_id = ?6, form = ?7, place = ?8, aim = ?9, state = ?10",
            population_id, key.member, decision->number, decision->status, decision->basis, id,
            LEARNED(decision->member));
    if (decision->changed) announce_values(store, key, decision->player);
    sql_announce(store, CHANGE_DECISION, key.game_id, 0);
    return store_end(store, true, error);
}

cJSON *store_goal_progress(Store *store, TunerKey key, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT difficulty, count(*) AS members, sum(rounds) AS rounds,"
                            " count(*) FILTER (WHERE status = 'on_target') AS on_target,"
                            " count(*) FILTER (WHERE status = 'unreachable') AS unreachable"
                            " FROM populations p JOIN members ON population_id = p.id" OF_MODEL
                            " GROUP BY difficulty ORDER BY 3 DESC, 1",
                            key.game_id, key.model);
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

cJSON *store_members(Store *store, TunerKey key, int64_t offset, int64_t limit, int64_t *total,
                     Error *error) {
    store_begin(store, STORE_READ);
    *total = SQL_INT(store, "SELECT count(*) FROM members m" MEMBERS_FOUND, KEY(key), key.member);
    Rows *rows = SQL_QUERY(
        store,
        DECISION_COLUMNS
        ", basis"
        " FROM members m JOIN decisions d ON d.id = decision_id" DECISION_ROUND MEMBERS_FOUND
        " ORDER BY decision_id DESC LIMIT ?5 OFFSET ?6",
        KEY(key), key.member, limit, offset);
    return store_end_json(store, sql_array(rows), error);
}

#define DECISIONS_WHERE(condition)                                                                 \
    DECISION_COLUMNS " FROM decisions d" DECISION_ROUND                                            \
                     " WHERE d.game_id = ?1 AND goal = ?2 AND d.difficulty = ?3 AND " condition    \
                     " AND d.audience = ?7 AND d.id < ?5 ORDER BY d.id DESC LIMIT ?6"

cJSON *store_decisions(Store *store, TunerKey key, int64_t before, int64_t limit, Error *error) {
    return STORE_READ_ARRAY(
        store, error, key.member ? DECISIONS_WHERE("member = ?4") : DECISIONS_WHERE("?4 IS NULL"),
        key.game_id, key.goal, key.difficulty, key.member, before, limit,
        audience_name(key.audience));
}
