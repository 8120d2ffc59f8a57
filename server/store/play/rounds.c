#include "server/store/play/rounds.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "server/store/play/tally.h"

/* All that came before then was a forgotten player's: see store_resume_session. */
static bool is_before_resuming(Store *store, const Session *session, int64_t time) {
    return !session->is_intact &&
           SQL_INT(store, "SELECT 1 FROM sessions WHERE id = ?1 AND resumed > ?2", session->id,
                   time);
}

/* The round's hits stay, outside any round. */
static void discard(Store *store, const Session *session, int64_t number) {
    int64_t id = sql_find_round(store, session, number);
    SQL_RUN(store, "DELETE FROM rounds WHERE id = ?1", id);
    SQL_RUN(store, "INSERT INTO cancelled_rounds VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            session->id, number);
    if (id) sql_move_hits(store, session, number ? number : 1, 0);
}

static int64_t intern_params(Store *store, const cJSON *params) {
    Text text = {0};
    json_print(&text, params);
    if (text.failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    int64_t hash = (int64_t)hash_string(HASH_START, text_string(&text));
    int64_t id =
        SQL_INT(store, "SELECT id FROM param_sets WHERE hash = ?1 AND json = ?2", hash, text.data);
    if (!id)
        id = SQL_INT(store, "INSERT INTO param_sets (hash, json) VALUES (?1, ?2) RETURNING id",
                     hash, text.data);
    text_free(&text);
    return id;
}

bool store_begin_round(Store *store, const Session *session, const RoundBegin *round,
                       Error *error) {
    store_begin(store, STORE_WRITE);
    if (sql_find_round(store, session, round->number) ||
        sql_round_was_cancelled(store, session, round->number) ||
        is_before_resuming(store, session, round->time))
        return store_end(store, true, error);

    bool whole = round->number == 0;
    if (whole)
        sql_move_hits(store, session, 0, 1);
    else
        discard(store, session, 0);
    SQL_RUN(
        store,
        "INSERT INTO rounds (session_id, number, whole, game_id, build_id, player, label,"
        " difficulty, revision, cohort, param_set_id, started, begin_time, audience, tuned, split)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, nullif(?15, '[]'),"
        " (SELECT max(number) FROM splits WHERE game_id = ?4 AND created = ?16))",
        session->id, whole ? 1 : round->number, whole, session->game_id, session->build_id,
        round->player, round->label, round->difficulty, round->revision, round->cohort,
        intern_params(store, round->params), session->started + round->time, round->time,
        audience_name(session->audience), round->tuned, round->cohort ? round->split : 0);
    if (whole && sql_is_forgotten(store, session, 0, round->time))
        SQL_RUN(store,
                "UPDATE rounds SET player = (SELECT player FROM sessions WHERE id = ?1)"
                " WHERE session_id = ?1 AND whole = 1",
                session->id);
    sql_session_reached(store, session, round->time);
    sql_announce(store, CHANGE_ROUND, session->game_id, session->id);
    return store_end(store, true, error);
}

bool store_keep_orphan(Store *store, const Session *session, const Orphan *orphan, bool *is_orphan,
                       Error *error) {
    store_begin(store, STORE_WRITE);
    *is_orphan = !sql_find_round(store, session, orphan->round) &&
                 !sql_round_was_cancelled(store, session, orphan->round);
    if (*is_orphan && !sql_is_forgotten(store, session, orphan->round, orphan->time))
        SQL_RUN(store, "INSERT INTO orphans VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO NOTHING",
                session->id, orphan->round, orphan->number, orphan->time, orphan->message);
    return store_end(store, true, error);
}

cJSON *store_take_orphans(Store *store, const Session *session, int64_t round, Error *error) {
    store_begin(store, STORE_WRITE);
    cJSON *messages = cJSON_CreateArray();
    Rows *rows = SQL_QUERY(store,
                           "SELECT message FROM orphans WHERE session_id = ?1 AND round = ?2"
                           " ORDER BY number = 0, number",
                           session->id, round);
    while (sql_next(rows)) json_push(messages, sql_json(rows, 0));
    if (cJSON_GetArraySize(messages))
        SQL_RUN(store, "DELETE FROM orphans WHERE session_id = ?1 AND round = ?2", session->id,
                round);
    return store_end_json(store, messages, error);
}

bool store_change_round(Store *store, const Session *session, const RoundChange *change,
                        Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t id = sql_find_round(store, session, change->round);
    if (id && SQL_CHANGED(store,
                          "INSERT INTO round_changes VALUES (?1, ?2, ?3, ?4, ?5)"
                          " ON CONFLICT DO NOTHING",
                          id, change->number, change->time, change->revision, change->params)) {
        /* A round that has run with the values of two splits belongs to neither. */
        SQL_RUN(
            store,
            "UPDATE rounds SET tuned = coalesce(nullif(?2, '[]'), tuned), split = (SELECT s.number"
            " FROM splits s WHERE s.game_id = rounds.game_id AND s.number = rounds.split"
            " AND ?3 IN (-1, s.created)) WHERE id = ?1",
            id, change->tuned, change->split);
        sql_announce(store, CHANGE_ROUND, session->game_id, session->id);
    }
    sql_session_reached(store, session, change->time);
    return store_end(store, true, error);
}

#define AWAITS_END "(status = 'open' OR presumed = 1)"

/* Returns false when the round has its result already. */
static bool add_result(Store *store, const Session *session, int64_t id, const RoundEnd *end) {
    if (!SQL_CHANGED(
            store,
            "UPDATE rounds SET end_time = ?2, status = ?3, won = nullif(?4, -1), margin = ?5,"
            " seconds = ?6, metrics = coalesce(?7, '{}'), presumed = 0 WHERE id = ?1 "
            "AND " AWAITS_END,
            id, end->time, end->status, end->won, end->margin, end->seconds, end->metrics))
        return false;
    const cJSON *metric;
    cJSON_ArrayForEach(metric, end->metrics) {
        double value = cJSON_IsTrue(metric);
        if (cJSON_IsBool(metric) || (json_as_float(metric, &value) && isfinite(value)))
            SQL_RUN(store,
                    "INSERT INTO round_metrics VALUES (?1, ?2, ?3, ?4)"
                    " ON CONFLICT (round_id, name) DO UPDATE SET value = ?4",
                    id, metric->string, session->game_id, value);
    }
    return true;
}

bool store_end_round(Store *store, const Session *session, const RoundEnd *end, int64_t *round_id,
                     Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t id = sql_find_round(store, session, end->number);
    *round_id = 0;
    if (strcmp(end->status, "cancelled") != 0) {
        if (add_result(store, session, id, end)) *round_id = id;
    } else if (SQL_INT(store, "SELECT " AWAITS_END " FROM rounds WHERE id = ?1", id)) {
        discard(store, session, end->number);
    }
    sql_session_reached(store, session, end->time);
    sql_announce(store, CHANGE_ROUND, session->game_id, session->id);
    return store_end(store, true, error);
}
