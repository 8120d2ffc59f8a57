/* What a restore must not undo: who may come in, who has been forgotten, and which revision numbers
 * are spent. The restored store takes these from the one that it replaces. */
#include "server/store/play/sessions.h"
#include "server/store/tuning/revisions.h"
#include "server/store/upkeep/shared.h"

/* A game's or a grant's row is made once, at a moment that no other database's has. */
static bool is_same_store(Store *restored, Store *old) {
    bool is_same = false;
    Rows *rows = SQL_QUERY(old, "SELECT name, created FROM games"
                                " UNION ALL SELECT hash, created FROM grants");
    while (!is_same && sql_next(rows))
        is_same = SQL_INT(restored,
                          "SELECT 1 FROM games WHERE name = ?1 AND created = ?2"
                          " UNION ALL SELECT 1 FROM grants WHERE hash = ?1",
                          sql_text(rows, 0), sql_int(rows, 1));
    sql_done(rows);
    return is_same;
}

#define PLAYERS(session)                                                                           \
    "SELECT player FROM sessions WHERE id = " session                                              \
    " UNION SELECT player FROM rounds WHERE session_id = " session                                 \
    " UNION SELECT player FROM former_players WHERE session_id = " session

/* No name is kept of a forgotten player. They are whoever the session had then, and has no more. */
static void forget_missing(Store *restored, Store *old, int64_t old_id, int64_t id) {
    Arena arena = {0};
    Strings players = {0};
    for (Rows *rows = SQL_QUERY(restored, PLAYERS("?1"), id); sql_next(rows);)
        LIST_PUSH(&arena, &players, sql_copy(rows, 0, &arena));
    for (size_t i = 0; i < players.count; i++)
        if (!SQL_INT(old, "SELECT 1 WHERE ?2 IN (" PLAYERS("?1") ")", old_id, players.items[i]))
            sql_forget_in_session(restored, id, players.items[i]);
    arena_free(&arena);
}

static int64_t find_session(Store *store, const char *uid) {
    return SQL_INT(store, "SELECT id FROM sessions WHERE uid = ?1", uid);
}

/* Gives the restored store's row for a session, which is added if the backup is from before it
 * began. */
static int64_t hand_down_session(Store *restored, Store *old, int64_t old_id) {
    Rows *rows = SQL_QUERY(old,
                           "SELECT uid, g.name, origin, player, difficulty, agent, secret, started,"
                           " audience, state_time, resumed FROM sessions s"
                           " JOIN games g ON g.id = s.game_id JOIN builds b ON b.id = build_id"
                           " WHERE s.id = ?1",
                           old_id);
    Session session = {0};
    while (sql_next(rows)) {
        Hello hello = {.uid = sql_text(rows, 0),
                       .game = sql_text(rows, 1),
                       .build = sql_text(rows, 2),
                       .player = sql_text(rows, 3),
                       .difficulty = sql_text(rows, 4),
                       .agent = sql_text(rows, 5),
                       .secret_hash = sql_text(rows, 6),
                       .started = sql_int(rows, 7)};
        audience_parse(sql_text(rows, 8), &hello.audience, NULL);
        SQL_RUN(restored, "DELETE FROM forgotten_sessions WHERE uid = ?1", hello.uid);
        Error error;
        if (!(session.id = find_session(restored, hello.uid)) &&
            !store_open_session(restored, &hello, &session, &error))
            sql_fail(restored, error.kind, "%s", error.message);
        SQL_RUN(restored,
                "UPDATE sessions SET player = ?2, state_time = ?3, resumed = ?4 WHERE id = ?1",
                session.id, hello.player, sql_int(rows, 9), sql_int(rows, 10));
    }
    return session.id;
}

/* The game may still be running, and a copy of its spool may come again. So the restored store
 * learns who has had the session since the backup, and which of its times and rounds are forgotten.
 */
static void hand_down_players(Store *restored, Store *old, int64_t old_id) {
    int64_t id = hand_down_session(restored, old, old_id);
    SQL_RUN(restored, "DELETE FROM former_players WHERE session_id = ?1", id);
    SQL_RUN(restored, "DELETE FROM forgotten_times WHERE session_id = ?1", id);
    Rows *rows = SQL_QUERY(
        old, "SELECT number, player, end_time FROM former_players WHERE session_id = ?1", old_id);
    while (sql_next(rows))
        SQL_RUN(restored, "INSERT INTO former_players VALUES (?1, ?2, ?3, ?4)", id,
                sql_int(rows, 0), sql_text(rows, 1), sql_int(rows, 2));
    rows = SQL_QUERY(old, "SELECT begin_time, end_time FROM forgotten_times WHERE session_id = ?1",
                     old_id);
    while (sql_next(rows))
        SQL_RUN(restored, "INSERT INTO forgotten_times VALUES (?1, ?2, ?3)", id, sql_int(rows, 0),
                sql_int(rows, 1));
    rows = SQL_QUERY(old, "SELECT number FROM forgotten_rounds WHERE session_id = ?1", old_id);
    while (sql_next(rows)) {
        int64_t number = sql_int(rows, 0);
        SQL_RUN(restored, "INSERT INTO forgotten_rounds VALUES (?1, ?2) ON CONFLICT DO NOTHING", id,
                number);
        SQL_RUN(restored, "INSERT INTO cancelled_rounds VALUES (?1, ?2) ON CONFLICT DO NOTHING", id,
                number);
    }
}

static void forget_again(Store *restored, Store *old) {
    Rows *rows =
        SQL_QUERY(old, "SELECT uid, coalesce(elapsed, -1), secret FROM forgotten_sessions");
    while (sql_next(rows)) {
        int64_t id = find_session(restored, sql_text(rows, 0));
        if (id) sql_forget_in_session(restored, id, NULL);
        SQL_RUN(restored,
                "INSERT INTO forgotten_sessions VALUES (?1, nullif(?2, -1), ?3)"
                " ON CONFLICT (uid) DO UPDATE SET elapsed = excluded.elapsed",
                sql_text(rows, 0), sql_int(rows, 1), sql_text(rows, 2));
    }
    rows = SQL_QUERY(old, "SELECT uid, id, resumed, state_time FROM sessions WHERE id IN ("
                          " SELECT session_id FROM forgotten_rounds"
                          " UNION SELECT session_id FROM forgotten_times)");
    while (sql_next(rows)) {
        const char *uid = sql_text(rows, 0);
        bool knows_more = SQL_INT(
            restored,
            "SELECT 1 FROM forgotten_sessions WHERE uid = ?1 AND coalesce(elapsed, ?2) >= ?2"
            " UNION ALL SELECT 1 FROM sessions WHERE uid = ?1 AND state_time > ?3",
            uid, sql_int(rows, 2), sql_int(rows, 3));
        forget_missing(restored, old, sql_int(rows, 1), find_session(restored, uid));
        if (!knows_more) hand_down_players(restored, old, sql_int(rows, 1));
    }
    sql_finish_forgetting(restored, 0);
}

static void spend_revisions(Store *restored, Store *old) {
    Rows *rows = SQL_QUERY(old, "SELECT name, claimed, published FROM games JOIN ("
                                "  SELECT game_id, number, number AS claimed, created AS published"
                                "  FROM revisions UNION ALL"
                                "  SELECT game_id, number, claimed, published FROM lost_revisions"
                                " ) AS spent ON game_id = id ORDER BY number");
    while (sql_next(rows)) {
        int64_t number = sql_int(rows, 1);
        int64_t game_id =
            SQL_INT(restored, "SELECT id FROM games WHERE name = ?1", sql_text(rows, 0));
        Error error;
        if (game_id && !store_place_revision(restored, game_id, sql_int(rows, 2), &number, &error))
            sql_fail(restored, error.kind, "%s", error.message);
    }
}

/* Otherwise the backup is the later of the two, and knows better who may come in. */
static bool came_before(Store *restored, Store *old) {
    Rows *rows = SQL_QUERY(restored, "SELECT uid FROM sessions ORDER BY id DESC LIMIT 1");
    return !sql_next(rows) || find_session(old, sql_text(rows, 0));
}

bool sql_inherit(Store *restored, Store *old) {
    store_begin(restored, STORE_WRITE);
    store_begin(old, STORE_READ);
    bool is_same = is_same_store(restored, old);
    if (is_same) forget_again(restored, old);
    if (is_same) spend_revisions(restored, old);
    bool takes_grants = is_same && came_before(restored, old);
    if (takes_grants) {
        SQL_RUN(restored, "DELETE FROM grants");
        sql_copy_table(old, restored, "grants");
    }
    return store_end(restored, store_end(old, true, NULL), NULL) && takes_grants;
}
