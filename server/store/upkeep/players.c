/* Forgetting one player of a session that has changed hands.
 *
 * A *span* is the time for which one player has the session. A round names its player. What is
 * *loose*, because it came between rounds or in a game with none, belongs to whoever had the
 * session then. */
#include <string.h>

#include "server/store/play/hits.h"
#include "server/store/upkeep/shared.h"

/* A hit's time can be a little behind, and the hit that gives the name often comes just before. */
enum { LEAD_MS = 20 };

typedef struct {
    int64_t number, begin, end; /* The number is 0 for the session's present player. */
    const char *player;
} PlayerSpan;

typedef LIST(PlayerSpan) PlayerSpans;

/* What an agent calls the player until the game gives a name. */
static bool is_machine_id(const char *player) {
    return strncmp(player, "p-", 2) == 0 && strspn(player + 2, "0123456789abcdef") == 12 &&
           !player[14];
}

static PlayerSpans read_spans(Store *store, Arena *arena, int64_t session_id) {
    PlayerSpans spans = {0};
    Rows *rows = SQL_QUERY(store,
                           "SELECT number, end_time, player, 0 AS is_last FROM former_players"
                           " WHERE session_id = ?1 UNION ALL SELECT 0, ?2, player, 1 FROM sessions"
                           " WHERE id = ?1 ORDER BY is_last, number",
                           session_id, FOR_EVER);
    for (int64_t begin = 0; sql_next(rows); begin = sql_int(rows, 1))
        LIST_PUSH(
            arena, &spans,
            (PlayerSpan){sql_int(rows, 0), begin, sql_int(rows, 1), sql_copy(rows, 2, arena)});
    return spans;
}

/* The time before anyone has logged in is the first to do so's. */
static bool is_theirs(const PlayerSpans *spans, size_t i, const char *player) {
    if (strcmp(spans->items[i].player, player) == 0) return true;
    return i == 0 && spans->count > 1 && is_machine_id(spans->items[0].player) &&
           strcmp(spans->items[1].player, player) == 0;
}

/* Gives the first player to log in the rounds that began before they did. */
static void name_early_rounds(Store *store, int64_t session_id, PlayerSpans spans,
                              const char *player) {
    if (spans.count && is_theirs(&spans, 0, player))
        SQL_RUN(store,
                "UPDATE rounds SET player = ?2"
                " WHERE session_id = ?1 AND player = ?3 AND begin_time <= ?4",
                session_id, player, spans.items[0].player, spans.items[0].end);
}

/* Whether anyone but this player had the session, or played a round in it. */
static bool has_others(Store *store, int64_t session_id, PlayerSpans spans, const char *player) {
    bool is_shared = SQL_INT(
        store, "SELECT 1 FROM rounds WHERE session_id = ?1 AND player <> ?2 AND whole = 0 LIMIT 1",
        session_id, player);
    for (size_t i = 0; i < spans.count; i++) is_shared |= !is_theirs(&spans, i, player);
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

/* Deletes a player's spans, and what is loose in them. Comes before their rounds are deleted. */
static void forget_spans(Store *store, Arena *arena, int64_t session_id, PlayerSpans spans,
                         const char *player) {
    if (spans.count == 1) forget_around_rounds(store, session_id, player);
    for (size_t i = 0; i < spans.count; i++) {
        if (!is_theirs(&spans, i, player)) continue;
        forget_time(store, session_id, spans.items[i].begin, spans.items[i].end);
        SQL_RUN(store, "DELETE FROM former_players WHERE session_id = ?1 AND number = ?2",
                session_id, spans.items[i].number);
    }
    sift_loose(store, arena, session_id);
    hand_back(store, session_id, player);
}

#define THEIR_PART                                                                                 \
    " WHERE session_id = ?1 AND round IN (SELECT number FROM forgotten_rounds WHERE session_id = " \
    "?1)"

static void forget_part(Store *store, Arena *arena, int64_t session_id, PlayerSpans spans,
                        const char *player) {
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
    forget_spans(store, arena, session_id, spans, player);
    SQL_RUN(store,
            "INSERT INTO forgotten_rounds"
            " SELECT ?1, number FROM rounds WHERE session_id = ?1 AND player = ?2"
            " ON CONFLICT DO NOTHING",
            session_id, player);
    Ids blocks = sql_ids(
        SQL_QUERY(store, "SELECT id FROM blocks" THEIR_PART " ORDER BY id", session_id), arena);
    for (size_t i = 0; i < blocks.count; i++) sql_prune_block(store, blocks.items[i]);
    for (size_t i = 0; i < COUNT_OF(steps); i++) SQL_RUN(store, steps[i], session_id, player);
}

bool sql_forget_if_shared(Store *store, int64_t session_id, const char *player) {
    Arena arena = {0};
    PlayerSpans spans = read_spans(store, &arena, session_id);
    name_early_rounds(store, session_id, spans, player);
    bool is_shared = has_others(store, session_id, spans, player);
    if (is_shared) forget_part(store, &arena, session_id, spans, player);
    arena_free(&arena);
    return is_shared;
}
