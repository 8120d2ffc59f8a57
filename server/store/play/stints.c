#include "server/store/play/stints.h"

#include <string.h>

#include "server/store/play/hits.h"

#define FOR_EVER (INT64_C(1) << 53)
/* A hit's time can be a little behind, and the hit that gives the name often comes just before. */
enum { LEAD_MS = 20 };

typedef struct {
    int64_t number, begin, end; /* The number is 0 for the session's present player. */
    const char *player;
} Stint;

typedef LIST(Stint) Stints;

void sql_note_player(Store *store, const Session *session, const SessionState *state) {
    SQL_RUN(store,
            "INSERT INTO former_players SELECT id, (SELECT coalesce(max(number), 0) + 1"
            "  FROM former_players WHERE session_id = ?1), player, ?2"
            " FROM sessions WHERE id = ?1 AND state_time <= ?2 AND player <> ?3",
            session->id, state->time, state->player);
    if (session->is_intact) return;
    SQL_RUN(store,
            "UPDATE forgotten_times SET end_time = ?2 WHERE session_id = ?1 AND end_time = ?3"
            " AND ?2 >= (SELECT state_time FROM sessions WHERE id = ?1)",
            session->id, state->time, FOR_EVER);
}

/* What an agent calls the player until the game gives a name. */
static bool is_machine_id(const char *player) {
    return strncmp(player, "p-", 2) == 0 && strspn(player + 2, "0123456789abcdef") == 12 &&
           !player[14];
}

static Stints read_stints(Store *store, Arena *arena, int64_t session_id) {
    Stints stints = {0};
    Rows *rows = SQL_QUERY(store,
                           "SELECT number, end_time, player, 0 AS is_last FROM former_players"
                           " WHERE session_id = ?1 UNION ALL SELECT 0, ?2, player, 1 FROM sessions"
                           " WHERE id = ?1 ORDER BY is_last, number",
                           session_id, FOR_EVER);
    for (int64_t begin = 0; sql_next(rows); begin = sql_int(rows, 1))
        LIST_PUSH(arena, &stints,
                  (Stint){sql_int(rows, 0), begin, sql_int(rows, 1), sql_copy(rows, 2, arena)});
    return stints;
}

/* The time before anyone has logged in is the first to do so's. */
static bool is_theirs(const Stints *stints, size_t i, const char *player) {
    if (strcmp(stints->items[i].player, player) == 0) return true;
    return i == 0 && stints->count > 1 && is_machine_id(stints->items[0].player) &&
           strcmp(stints->items[1].player, player) == 0;
}

void sql_name_early_rounds(Store *store, int64_t session_id, const char *player) {
    Arena arena = {0};
    Stints stints = read_stints(store, &arena, session_id);
    if (stints.count && is_theirs(&stints, 0, player))
        SQL_RUN(store,
                "UPDATE rounds SET player = ?2"
                " WHERE session_id = ?1 AND player = ?3 AND begin_time <= ?4",
                session_id, player, stints.items[0].player, stints.items[0].end);
    arena_free(&arena);
}

bool sql_session_is_shared(Store *store, int64_t session_id, const char *player) {
    Arena arena = {0};
    Stints stints = read_stints(store, &arena, session_id);
    bool is_shared = SQL_INT(
        store, "SELECT 1 FROM rounds WHERE session_id = ?1 AND player <> ?2 AND whole = 0 LIMIT 1",
        session_id, player);
    for (size_t i = 0; i < stints.count; i++) is_shared |= !is_theirs(&stints, i, player);
    arena_free(&arena);
    return is_shared;
}

static void forget_time(Store *store, int64_t session_id, int64_t begin, int64_t end) {
    SQL_RUN(store,
            "INSERT INTO forgotten_times AS t VALUES (?1, ?2, ?3)"
            " ON CONFLICT (session_id, begin_time) DO UPDATE SET end_time = max(t.end_time, ?3)",
            session_id, begin - LEAD_MS, end);
}

/* With no record of who had a session when, the time on both sides of a round may be its player's.
 */
static void forget_around_rounds(Store *store, int64_t session_id, const char *player) {
    Rows *rows = SQL_QUERY(store,
                           "SELECT earlier, later FROM (SELECT player,"
                           "  coalesce(lag(coalesce(end_time, begin_time)) OVER w, 0) AS earlier,"
                           "  coalesce(lead(begin_time) OVER w, ?3) AS later"
                           "  FROM rounds WHERE session_id = ?1 WINDOW w AS (ORDER BY number)) r"
                           " WHERE player = ?2",
                           session_id, player, FOR_EVER);
    while (sql_next(rows)) forget_time(store, session_id, sql_int(rows, 0), sql_int(rows, 1));
}

#define LOOSE                                                                                      \
    " WHERE session_id = ?1"                                                                       \
    " AND round NOT IN (SELECT number FROM rounds WHERE session_id = ?1 AND whole = 0)"
#define AT_FORGOTTEN_TIME                                                                          \
    " AND EXISTS (SELECT 1 FROM forgotten_times f"                                                 \
    " WHERE f.session_id = ?1 AND time BETWEEN f.begin_time AND f.end_time)"

/* Takes a block out and stores it again, which leaves out the hits that are forgotten. */
static void sift_block(Store *store, const Session *session, BlockKey key) {
    Arena arena = {0};
    Bytes bytes = {0};
    for (Rows *rows = sql_block_data(store, key); sql_next(rows);) {
        const void *data = sql_blob(rows, 0, &bytes.length);
        bytes.data = arena_copy(&arena, data, bytes.length);
    }
    sql_delete_block_data(store, key);
    SQL_RUN(store, "DELETE FROM blocks WHERE id = ?1", key.id);
    SQL_RUN(store, "UPDATE sessions SET size = size - ?2 WHERE id = ?1", session->id, bytes.length);
    Error error;
    if (bytes.data && !store_add_blocks(store, session, &bytes, 1, &error))
        sql_fail(store, error.kind, "%s", error.message);
    arena_free(&arena);
}

/* The summaries of loose hits mix all the players, so they are worked out again. */
static void sift_loose(Store *store, Arena *arena, int64_t session_id) {
    static const char *const steps[] = {
        "DELETE FROM block_sites WHERE block_id IN (SELECT id FROM blocks" LOOSE ")"
        " AND site_id IN (SELECT site_id FROM round_sites" LOOSE ")",
        "DELETE FROM round_sites" LOOSE,
        "DELETE FROM round_values" LOOSE,
        "DELETE FROM alerts" LOOSE AT_FORGOTTEN_TIME,
        "DELETE FROM orphans WHERE session_id = ?1" AT_FORGOTTEN_TIME,
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session_id);
    /* With no build, the hits are not added to its totals a second time. */
    Session session = {
        .id = session_id,
        .game_id = SQL_INT(store, "SELECT game_id FROM sessions WHERE id = ?1", session_id)};
    LIST(BlockKey) keys = {0};
    Rows *rows =
        SQL_QUERY(store, "SELECT id, received FROM blocks" LOOSE " ORDER BY id", session_id);
    while (sql_next(rows))
        LIST_PUSH(arena, &keys, (BlockKey){session_id, sql_int(rows, 0), sql_int(rows, 1)});
    for (size_t i = 0; i < keys.count; i++) sift_block(store, &session, keys.items[i]);
}

/* The session goes back to the last of the others, and so does a round that stands for it. The
 * later state_time keeps a `state` that is sent again from restoring the name. */
static void hand_back(Store *store, int64_t session_id, const char *player) {
    static const char *const steps[] = {
        "UPDATE sessions SET state_time = state_time + 1, player = coalesce(nullif(player, ?2),"
        " (SELECT player FROM former_players WHERE session_id = ?1 ORDER BY number DESC LIMIT 1),"
        " (SELECT player FROM rounds WHERE session_id = ?1 AND player <> ?2"
        "  ORDER BY number DESC LIMIT 1)) WHERE id = ?1",
        "UPDATE rounds SET metrics = '{}', player = coalesce(nullif(player, ?2),"
        " (SELECT player FROM sessions WHERE id = ?1)) WHERE session_id = ?1 AND whole = 1",
        "DELETE FROM round_metrics"
        " WHERE round_id IN (SELECT id FROM rounds WHERE session_id = ?1 AND whole = 1)",
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session_id, player);
}

void sql_forget_stints(Store *store, int64_t session_id, const char *player) {
    Arena arena = {0};
    Stints stints = read_stints(store, &arena, session_id);
    if (stints.count == 1) forget_around_rounds(store, session_id, player);
    for (size_t i = 0; i < stints.count; i++) {
        if (!is_theirs(&stints, i, player)) continue;
        forget_time(store, session_id, stints.items[i].begin, stints.items[i].end);
        SQL_RUN(store, "DELETE FROM former_players WHERE session_id = ?1 AND number = ?2",
                session_id, stints.items[i].number);
    }
    sift_loose(store, &arena, session_id);
    hand_back(store, session_id, player);
    arena_free(&arena);
}

/* The forgotten times that meet a span, unless it is in a round that has a player of its own. */
static Rows *forgotten_times(Store *store, const Session *session, int64_t round, int64_t begin,
                             int64_t end) {
    return SQL_QUERY(store,
                     "SELECT begin_time, end_time FROM forgotten_times"
                     " WHERE session_id = ?1 AND begin_time <= ?4 AND end_time >= ?3 AND NOT EXISTS"
                     " (SELECT 1 FROM rounds WHERE session_id = ?1 AND number = ?2 AND whole = 0)",
                     session->id, round, begin, end);
}

bool sql_is_forgotten(Store *store, const Session *session, int64_t round, int64_t time) {
    if (session->is_intact) return false;
    Rows *rows = forgotten_times(store, session, round, time, time);
    bool is_forgotten = sql_next(rows);
    sql_done(rows);
    return is_forgotten || sql_round_is_forgotten(store, session, round);
}

bool sql_pass_over_forgotten(Store *store, const Session *session, BlockReader *reader,
                             const void *block, size_t length, Error *error) {
    BlockHeader header;
    if (!block_read_header(block, length, &header, error)) return false;
    Rows *rows =
        forgotten_times(store, session, header.round, (int64_t)header.start, (int64_t)header.end);
    while (sql_next(rows)) {
        if (!block_open(reader, block, length, error)) return false;
        int64_t before = 0, within = 0;
        for (Hit hit; block_next(reader, &hit) && (int64_t)hit.time <= sql_int(rows, 1);)
            ++*((int64_t)hit.time < sql_int(rows, 0) ? &before : &within);
        if (!within) continue;
        SQL_RUN(store,
                "INSERT INTO pruned_hits AS t VALUES (?1, ?2, ?3, ?4)"
                " ON CONFLICT (session_id, thread, first) DO UPDATE SET hits = max(t.hits, ?4)",
                session->id, header.thread, (int64_t)header.first + before, within);
    }
    return true;
}
