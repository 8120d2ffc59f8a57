/* Deleting a player. A session can change hands, so one that also holds others' rounds keeps those.
 */
#include "server/store/play/stints.h"
#include "server/store/room.h"
#include "server/store/upkeep/housekeeping.h"

typedef LIST(int64_t) Ids;

static Ids read_ids(Arena *arena, Rows *rows) {
    Ids ids = {0};
    while (sql_next(rows)) LIST_PUSH(arena, &ids, sql_int(rows, 0));
    return ids;
}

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

#define THEIR_PART                                                                                 \
    " WHERE session_id = ?1 AND round IN (SELECT number FROM forgotten_rounds WHERE session_id = " \
    "?1)"

bool sql_round_is_forgotten(Store *store, const Session *session, int64_t number) {
    return SQL_INT(store, "SELECT 1 FROM forgotten_rounds WHERE session_id = ?1 AND number = ?2",
                   session->id, number);
}

static void forget_part(Store *store, Arena *arena, int64_t session_id, const char *player) {
    static const char *const steps[] = {
        "DELETE FROM round_sites" THEIR_PART,
        "DELETE FROM round_values" THEIR_PART,
        "DELETE FROM alerts" THEIR_PART,
        "INSERT INTO cancelled_rounds SELECT session_id, number FROM rounds"
        " WHERE session_id = ?1 AND player = ?2 ON CONFLICT DO NOTHING",
        "DELETE FROM rounds WHERE session_id = ?1 AND player = ?2",
        "UPDATE sessions SET hits ="
        " (SELECT coalesce(sum(hits), 0) FROM round_sites WHERE session_id = ?1) WHERE id = ?1",
    };
    SQL_RUN(store,
            "DELETE FROM decisions WHERE round_id ="
            " (SELECT id FROM rounds WHERE session_id = ?1 AND player = ?2 AND whole = 1)",
            session_id, player);
    sql_forget_stints(store, session_id, player);
    SQL_RUN(store,
            "INSERT INTO forgotten_rounds"
            " SELECT ?1, number FROM rounds WHERE session_id = ?1 AND player = ?2"
            " ON CONFLICT DO NOTHING",
            session_id, player);
    Ids blocks = read_ids(
        arena, SQL_QUERY(store, "SELECT id FROM blocks" THEIR_PART " ORDER BY id", session_id));
    for (size_t i = 0; i < blocks.count; i++) sql_prune_block(store, blocks.items[i]);
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session_id, player);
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

bool store_resume_session(Store *store, Session *session, const char *server,
                          const SessionState *state, Error *error) {
    store_begin(store, STORE_WRITE);
    sql_take_turn(store);
    int64_t id = SQL_INT(
        store,
        "INSERT INTO sessions (uid, game_id, build_id, build_name, player, difficulty, started,"
        " resumed, state_time, server, status, secret, audience)"
        " SELECT uid, game_id, id, name, ?3, ?4, ?5, ?6, ?6, ?7, ?8, secret, ?9"
        " FROM forgotten_sessions, builds WHERE uid = ?1 AND id = ?2 AND elapsed < ?6 RETURNING id",
        session->uid, session->build_id, state->player, state->difficulty, session->started,
        state->time, server, server ? "live" : "lost", audience_name(session->audience));
    if (id) {
        SQL_RUN(store, "INSERT INTO forgotten_times VALUES (?1, 0, ?2)", id, state->time - 1);
        SQL_RUN(store, "DELETE FROM forgotten_sessions WHERE uid = ?1", session->uid);
        session->connection = 0;
    } else {
        /* Another connection may have been first. */
        id = SQL_INT(store, "SELECT id FROM sessions WHERE uid = ?1", session->uid);
    }
    if (!store_end(store, true, error)) return false;
    if (id) session->id = id;
    session->is_intact = false;
    return true;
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
    Arena arena = {0};
    if (player) sql_name_early_rounds(store, session_id, player);
    if (player && sql_session_is_shared(store, session_id, player))
        forget_part(store, &arena, session_id, player);
    else
        forget_session(store, session_id);
    arena_free(&arena);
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
    Ids sessions = read_ids(
        &arena, SQL_QUERY(store,
                          "SELECT id FROM sessions WHERE ?1 IN (0, game_id) AND (player = ?2"
                          "  OR id IN (SELECT session_id FROM former_players WHERE player = ?2))"
                          " UNION SELECT session_id FROM rounds"
                          " WHERE ?1 IN (0, game_id) AND player = ?2",
                          game_id, player));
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
