/* What a restore must not undo: who may come in, who has been forgotten, and which revision numbers
 * are spent. The restored store takes these from the one that it replaces. */
#include "server/store/copying.h"
#include "server/store/reports.h"
#include "server/store/revisions.h"

/* A game's or a grant's row is made once, at a moment that no other database's has. */
static bool is_same_store(Store *heir, Store *old) {
    bool is_same = false;
    Rows *rows = SQL_QUERY(old, "SELECT name, created FROM games"
                                " UNION ALL SELECT hash, created FROM grants");
    while (!is_same && sql_next(rows))
        is_same = SQL_INT(heir,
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
static void forget_missing(Store *heir, Store *old, int64_t old_id, int64_t id) {
    Arena arena = {0};
    Strings players = {0};
    for (Rows *rows = SQL_QUERY(heir, PLAYERS("?1"), id); sql_next(rows);)
        LIST_PUSH(&arena, &players, sql_copy(rows, 0, &arena));
    for (size_t i = 0; i < players.count; i++)
        if (!SQL_INT(old, "SELECT 1 WHERE ?2 IN (" PLAYERS("?1") ")", old_id, players.items[i]))
            sql_forget_in_session(heir, id, players.items[i]);
    arena_free(&arena);
}

static int64_t find_session(Store *store, const char *uid) {
    return SQL_INT(store, "SELECT id FROM sessions WHERE uid = ?1", uid);
}

static void forget_again(Store *heir, Store *old) {
    Rows *rows = SQL_QUERY(old, "SELECT uid FROM forgotten_sessions");
    while (sql_next(rows)) {
        int64_t id = find_session(heir, sql_text(rows, 0));
        if (id) sql_forget_in_session(heir, id, NULL);
        SQL_RUN(heir, "INSERT INTO forgotten_sessions VALUES (?1) ON CONFLICT DO NOTHING",
                sql_text(rows, 0));
    }
    rows = SQL_QUERY(old, "SELECT uid, id FROM sessions WHERE id IN (SELECT session_id"
                          " FROM forgotten_rounds UNION SELECT session_id FROM forgotten_times)");
    while (sql_next(rows))
        forget_missing(heir, old, sql_int(rows, 1), find_session(heir, sql_text(rows, 0)));
    sql_finish_forgetting(heir, 0);
}

static void spend_revisions(Store *heir, Store *old) {
    Rows *rows = SQL_QUERY(old, "SELECT name, claimed, published FROM games JOIN ("
                                "  SELECT game_id, number, number AS claimed, created AS published"
                                "  FROM revisions UNION ALL"
                                "  SELECT game_id, number, claimed, published FROM lost_revisions"
                                " ) AS spent ON game_id = id ORDER BY number");
    while (sql_next(rows)) {
        int64_t number = sql_int(rows, 1);
        int64_t game_id = SQL_INT(heir, "SELECT id FROM games WHERE name = ?1", sql_text(rows, 0));
        Error error;
        if (game_id && !store_place_revision(heir, game_id, sql_int(rows, 2), &number, &error))
            sql_fail(heir, error.kind, "%s", error.message);
    }
}

/* Otherwise the backup is the later of the two, and knows better who may come in. */
static bool came_before(Store *heir, Store *old) {
    Rows *rows = SQL_QUERY(heir, "SELECT uid FROM sessions ORDER BY id DESC LIMIT 1");
    return !sql_next(rows) || find_session(old, sql_text(rows, 0));
}

bool sql_inherit(Store *heir, Store *old) {
    store_begin(heir, STORE_WRITE);
    store_begin(old, STORE_READ);
    bool is_same = is_same_store(heir, old);
    if (is_same) forget_again(heir, old);
    if (is_same) spend_revisions(heir, old);
    bool takes_grants = is_same && came_before(heir, old);
    if (takes_grants) {
        SQL_RUN(heir, "DELETE FROM grants");
        sql_copy_table(old, heir, "grants");
    }
    return store_end(heir, store_end(old, true, NULL), NULL) && takes_grants;
}
