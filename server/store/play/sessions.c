#include "server/store/play/sessions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/play/builds.h"
#include "server/store/play/shared.h"

#define IS_ANOTHERS "session %s belongs to another game or build, or has another secret"

bool store_clock_error(Store *store, const Hello *hello, int64_t moment, int64_t *out,
                       Error *error) {
    return STORE_READ_INT(store, out, error,
                          "SELECT clock_error FROM games g JOIN sessions ON game_id = g.id"
                          " WHERE g.name = ?1 AND player = ?2 AND clock_error IS NOT NULL"
                          " ORDER BY abs(started - clock_error - ?3) LIMIT 1",
                          hello->game, hello->player, moment);
}

bool store_open_session(Store *store, const Hello *hello, Session *out, Error *error) {
    store_begin(store, STORE_WRITE);
    *out = sql_build_of_hello(store, hello);
    out->audience = hello->audience;
    snprintf(out->uid, sizeof out->uid, "%s", hello->uid);
    if (SQL_INT(store, "SELECT 1 FROM forgotten_sessions WHERE uid = ?1", hello->uid)) {
        out->id = SESSION_FORGOTTEN;
        out->started = hello->started;
        if (SQL_INT(store,
                    "SELECT 1 FROM forgotten_sessions WHERE uid = ?1 AND elapsed IS NOT NULL"
                    " AND secret IS DISTINCT FROM ?2",
                    hello->uid, hello->secret_hash))
            sql_fail(store, ERROR_CONFLICT, IS_ANOTHERS, hello->uid);
        return store_end(store, true, error);
    }
    Rows *rows = SQL_QUERY(
        store,
        "INSERT INTO sessions AS s (uid, game_id, build_id, player, difficulty, started, agent,"
        " server, status, secret, audience) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
        " ON CONFLICT (uid) DO UPDATE SET connection = s.connection + 1, server = ?8,"
        "  status = CASE WHEN s.status IN ('live', 'lost') OR (s.status = 'crashed' AND ?9 = "
        "'live')"
        "   THEN ?9 ELSE s.status END"
        " WHERE s.build_id = ?3 AND s.secret IS NOT DISTINCT FROM ?10"
        " RETURNING id, started, connection",
        hello->uid, out->game_id, out->build_id, hello->player, hello->difficulty, hello->started,
        hello->agent, hello->server, hello->server ? "live" : "lost", hello->secret_hash,
        audience_name(hello->audience));
    if (sql_next(rows)) {
        out->id = sql_int(rows, 0);
        out->started = sql_int(rows, 1);
        out->connection = sql_int(rows, 2);
    } else {
        sql_fail(store, ERROR_CONFLICT, IS_ANOTHERS, hello->uid);
    }
    sql_done(rows);
    if (!out->connection)
        SQL_RUN(store, "UPDATE sessions SET build_name = ?2, clock_error = ?3 WHERE id = ?1",
                out->id, hello->build_name,
                hello->is_timed ? sql_of_int(hello->clock_error) : SQL_NOTHING);
    sql_announce(store, CHANGE_SESSION, out->game_id, out->id);
    return store_end(store, true, error);
}

bool store_check_session(Store *store, Session *session, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows =
        SQL_QUERY(store,
                  "SELECT EXISTS (SELECT 1 FROM forgotten_rounds WHERE session_id = ?1)"
                  " OR EXISTS (SELECT 1 FROM forgotten_times WHERE session_id = ?1) FROM"
                  " sessions WHERE id = ?1 AND uid = ?2" SQL_EITHER("", "FOR NO KEY UPDATE"),
                  session->id, session->uid);
    if (sql_next(rows)) {
        session->is_intact = !sql_int(rows, 0);
    } else if (SQL_INT(store, "SELECT 1 FROM forgotten_sessions WHERE uid = ?1", session->uid)) {
        session->id = SESSION_FORGOTTEN;
    } else if (sql_ok(store)) {
        session->id = 0;
        sql_fail(store, ERROR_SYSTEM,
                 "the database has lost sessions that it had, so it was replaced or set back");
    }
    return store_end(store, true, error);
}

bool store_charge_session(Store *store, const Session *session, int64_t grant_id, int64_t bytes,
                          Error *error) {
    return STORE_RUN(
        store, error,
        "UPDATE sessions SET grant_id = ?2, other_size = other_size + ?3 WHERE id = ?1",
        session->id, grant_id, bytes);
}

/* Counts of faults are sent over and over, so it is their rows that tell their size. */
bool store_grant_size(Store *store, int64_t grant_id, int64_t *out, Error *error) {
    return STORE_READ_INT(
        store, out, error,
        "SELECT sum(size + other_size + CASE faults WHEN 0 THEN 0 ELSE (SELECT"
        " sum(2 * length(kind) + 100) FROM faults f WHERE f.session_id = s.id) END)"
        " FROM sessions s WHERE grant_id = ?1",
        grant_id);
}

/* Comes before the state is stored, and notes a change of hands. */
static void note_player(Store *store, const Session *session, const SessionState *state) {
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

bool store_set_state(Store *store, const Session *session, const SessionState *state,
                     Error *error) {
    store_begin(store, STORE_WRITE);
    note_player(store, session, state);
    SQL_RUN(store,
            "UPDATE sessions SET state_time = ?2, player = ?3, difficulty = ?4, revision = ?5,"
            " pending = nullif(?6, -1) WHERE id = ?1 AND state_time <= ?2",
            session->id, state->time, state->player, state->difficulty, state->revision,
            state->pending);
    sql_session_reached(store, session, state->time);
    sql_announce(store, CHANGE_SESSION, session->game_id, session->id);
    return store_end(store, true, error);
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

bool store_end_session(Store *store, const Session *session, int64_t time, bool crashed,
                       bool incomplete, Error *error) {
    store_begin(store, STORE_WRITE);
    sql_session_reached(store, session, time);
    SQL_RUN(store, "UPDATE sessions SET status = ?2 WHERE id = ?1 AND status <> 'ended'",
            session->id, crashed ? "crashed" : "ended");
    SQL_RUN(store,
            "UPDATE sessions SET incomplete = ?2 WHERE id = ?1 AND coalesce(incomplete, 1) = 1",
            session->id, incomplete);
    if (SQL_CHANGED(store,
                    "UPDATE rounds SET status = ?2, end_time = max(?3, begin_time),"
                    " seconds = max(?3 - begin_time, 0) / 1000.0, presumed = 1"
                    " WHERE session_id = ?1 AND (status = 'open' OR (presumed = 1"
                    "  AND status = 'crashed' AND end_time <= ?3"
                    "  AND number = (SELECT max(number) FROM rounds WHERE session_id = ?1)))",
                    session->id, crashed ? "crashed" : "abandoned", time))
        sql_announce(store, CHANGE_ROUND, session->game_id, session->id);
    sql_announce(store, CHANGE_SESSION, session->game_id, session->id);
    return store_end(store, true, error);
}

bool store_leave_session(Store *store, const Session *session, Error *error) {
    store_begin(store, STORE_REPORT);
    SQL_RUN(store,
            "UPDATE sessions SET server = NULL,"
            " status = CASE status WHEN 'live' THEN 'lost' ELSE status END"
            " WHERE id = ?1 AND connection = ?2",
            session->id, session->connection);
    sql_announce(store, CHANGE_SESSION, session->game_id, session->id);
    return store_end(store, true, error);
}

static int64_t growth(int64_t total, int64_t before) { return total > before ? total - before : 0; }

/* Returns how many more hits have been dropped. */
static int64_t count_site(Store *store, const Session *session, const SiteCount *count) {
    Rows *rows = SQL_QUERY(store,
                           "SELECT id, seen, dropped FROM sites LEFT JOIN counts"
                           " ON session_id = ?3 AND site_id = id WHERE game_id = ?1 AND key = ?2",
                           session->game_id, count->key, session->id);
    if (!sql_next(rows)) {
        sql_fail(store, ERROR_NOT_FOUND, "no manifest has a site %s", count->key);
        return 0;
    }
    int64_t site_id = sql_int(rows, 0);
    int64_t seen = growth(count->seen, sql_int(rows, 1));
    int64_t dropped = growth(count->dropped, sql_int(rows, 2));
    sql_done(rows);
    SQL_RUN(store,
            "INSERT INTO counts AS t VALUES (?1, ?2, ?3, ?4) ON CONFLICT (session_id, site_id)"
            " DO UPDATE SET seen = t.seen + ?3, dropped = t.dropped + ?4",
            session->id, site_id, seen, dropped);
    sql_add_to_build(store, session->build_id, site_id, (SiteGrowth){seen, dropped, 0});
    return dropped;
}

static void count_faults(Store *store, const Session *session, const Counts *counts) {
    for (size_t i = 0; i < counts->faults.count; i++) {
        const FaultCount *fault = &counts->faults.items[i];
        SQL_RUN(store,
                "INSERT INTO faults VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                " ON CONFLICT (session_id, key, line, kind)"
                " DO UPDATE SET count = ?6, updated = ?7 WHERE faults.count < ?6",
                session->id, fault->key, fault->line, fault->kind, session->game_id, fault->count,
                session->started + counts->time);
    }
    SQL_RUN(store,
            "UPDATE sessions SET faults = (SELECT min(" SQL_EITHER(
                "total", "sum") "(count), ?2)"
                                " FROM faults WHERE session_id = ?1) WHERE id = ?1",
            session->id, INT64_C(1) << 53);
    sql_announce(store, CHANGE_FAULT, session->game_id, session->id);
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const SiteCount *)a)->key, ((const SiteCount *)b)->key);
}

/* Leaves each site once, with its highest totals. */
static void merge_sites(Counts *counts) {
    LIST_SORT(counts->sites, by_key);
    SiteCount *sites = counts->sites.items;
    size_t kept = 0;
    for (size_t i = 0; i < counts->sites.count; i++) {
        if (!kept || by_key(&sites[kept - 1], &sites[i]) != 0) sites[kept++] = sites[i];
        SiteCount *last = &sites[kept - 1];
        last->seen += growth(sites[i].seen, last->seen);
        last->dropped += growth(sites[i].dropped, last->dropped);
    }
    counts->sites.count = kept;
}

bool store_add_counts(Store *store, const Session *session, Counts *counts, Error *error) {
    merge_sites(counts);
    store_begin(store, STORE_WRITE);
    for (size_t i = 0; i < counts->sites.count; i++) {
        int64_t dropped = count_site(store, session, &counts->sites.items[i]);
        if (dropped)
            SQL_RUN(store, "UPDATE sessions SET dropped = dropped + ?2 WHERE id = ?1", session->id,
                    dropped);
    }
    if (counts->sites.count) sql_announce(store, CHANGE_HITS, session->game_id, session->id);
    if (counts->faults.count) count_faults(store, session, counts);
    sql_session_reached(store, session, counts->time);
    return store_end(store, true, error);
}

bool store_add_alert(Store *store, const Session *session, const Alert *alert, Error *error) {
    store_begin(store, STORE_WRITE);
    if (sql_is_forgotten(store, session, alert->round, alert->time))
        return store_end(store, true, error);
    SQL_RUN(store,
            "INSERT INTO alerts (session_id, number, game_id, round, time, created, key, line,"
            " text, count) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO NOTHING",
            session->id, alert->number, session->game_id,
            sql_round_of_hits(store, session, alert->round), alert->time,
            session->started + alert->time, alert->key, alert->line, alert->text, alert->count);
    sql_session_reached(store, session, alert->time);
    sql_announce(store, CHANGE_ALERT, session->game_id, session->id);
    return store_end(store, true, error);
}
