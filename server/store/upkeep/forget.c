/* Deleting a player. A session that also holds others' play keeps that: see players.c. */
#include "server/store/room.h"
#include "server/store/upkeep/shared.h"

#define MEMBERS_DECISIONS                                                                          \
    " FROM decisions d JOIN populations p USING (game_id, goal, difficulty, audience)"             \
    " WHERE p.id = population_id AND member = name"

/* A member may be a level that shares the player's name, so this goes by whose rounds it saw. */
static void forget_tuning(Store *store) {
    SQL_RUN(
        store,
        "DELETE FROM decisions WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE rounds.id = round_id)");
    SQL_RUN(store, "UPDATE members SET decision_id = coalesce((SELECT max(d.id)" MEMBERS_DECISIONS
                   "), 0) WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE id = decision_id)");
    SQL_RUN(store, "DELETE FROM members WHERE decision_id = 0");
}

static void forget_session(Store *store, int64_t session_id) {
    static const char *const steps[] = {
        "DELETE FROM block_data WHERE session_id = ?1" SQL_EITHER(
            "AND block_id IN (SELECT id FROM blocks WHERE session_id = ?1)", ""),
        "DELETE FROM blocks WHERE session_id = ?1",
        "DELETE FROM pruned_hits WHERE session_id = ?1",
        "DELETE FROM round_sites WHERE session_id = ?1",
        "DELETE FROM round_values WHERE session_id = ?1",
        "DELETE FROM rounds WHERE session_id = ?1",
        "DELETE FROM cancelled_rounds WHERE session_id = ?1",
        "DELETE FROM forgotten_rounds WHERE session_id = ?1",
        "DELETE FROM counts WHERE session_id = ?1",
        "DELETE FROM faults WHERE session_id = ?1",
        "DELETE FROM alerts WHERE session_id = ?1",
        "INSERT INTO forgotten_sessions SELECT uid, elapsed, secret FROM sessions WHERE id = ?1",
        "DELETE FROM sessions WHERE id = ?1",
    };
    SQL_RUN(
        store,
        "DELETE FROM block_sites WHERE block_id IN (SELECT id FROM blocks WHERE session_id = ?1)"
        " AND site_id IN (SELECT site_id FROM round_sites WHERE session_id = ?1)",
        session_id);
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session_id);
}

bool store_forget_if_empty(Store *store, Session *session, Error *error) {
    store_begin(store, STORE_WRITE);
    bool is_empty = SQL_INT(store,
                            "SELECT 1 FROM sessions WHERE id = ?1 AND hits + dropped + faults = 0"
                            " AND NOT EXISTS (SELECT 1 FROM rounds WHERE session_id = ?1)"
                            " AND NOT EXISTS (SELECT 1 FROM counts WHERE session_id = ?1)"
                            " AND NOT EXISTS (SELECT 1 FROM alerts WHERE session_id = ?1)",
                            session->id);
    if (is_empty) forget_session(store, session->id);
    if (!store_end(store, true, error)) return false;
    if (is_empty) session->id = SESSION_FORGOTTEN;
    return true;
}

static void announce(Store *store, int64_t game_id) {
    Rows *rows = SQL_QUERY(store, "SELECT id FROM games WHERE ?1 IN (0, id)", game_id);
    while (sql_next(rows)) {
        sql_announce(store, CHANGE_SESSION, sql_int(rows, 0), 0);
        sql_announce(store, CHANGE_ROUND, sql_int(rows, 0), 0);
        sql_announce(store, CHANGE_VALUES, sql_int(rows, 0), 0);
    }
}

int64_t sql_forget_in_session(Store *store, int64_t session_id, const char *player) {
    static const char count[] = "SELECT count(*) FROM rounds WHERE session_id = ?1";
    int64_t rounds = SQL_INT(store, count, session_id);
    if (!player || !sql_forget_if_shared(store, session_id, player))
        forget_session(store, session_id);
    return rounds - SQL_INT(store, count, session_id);
}

void sql_finish_forgetting(Store *store, int64_t game_id) {
    forget_tuning(store);
    SQL_RUN(store, "DELETE FROM param_sets"
                   " WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE param_set_id = param_sets.id)");
    announce(store, game_id);
    sql_release_space(store, true);
}

bool store_forget_player(Store *store, int64_t game_id, const char *player, Forgotten *out,
                         Error *error) {
    Arena arena = {0};
    store_begin(store, STORE_WRITE);
    room_to_delete(store);
    Ids sessions =
        sql_ids(SQL_QUERY(store,
                          "SELECT id FROM sessions WHERE ?1 IN (0, game_id) AND (player = ?2"
                          "  OR id IN (SELECT session_id FROM former_players WHERE player = ?2))"
                          " UNION SELECT session_id FROM rounds"
                          " WHERE ?1 IN (0, game_id) AND player = ?2",
                          game_id, player),
                &arena);
    *out = (Forgotten){.sessions = (int64_t)sessions.count};
    if (!sessions.count)
        sql_fail(store, ERROR_NOT_FOUND, "nothing is stored of a player '%.255s'", player);
    for (size_t i = 0; i < sessions.count; i++)
        out->rounds += sql_forget_in_session(store, sessions.items[i], player);
    sql_finish_forgetting(store, game_id);
    room_after_deleting(store);
    arena_free(&arena);
    return store_end(store, true, error);
}
