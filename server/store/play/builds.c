/* Files sessions under builds, and keeps the builds in order. */
#include "server/store/play/builds.h"

#include <string.h>

#include "base/hash.h"
#include "base/names.h"
#include "server/store/sql.h"
#include "server/store/tuning/games.h"

/* Undoing an edit and building again makes an old build the newest. Copying it does not, since
 * the copy tells of the same moment as before. Returns whether this moment is news. */
static bool note_woven(Store *store, const Session *session, int64_t woven) {
    if (!SQL_INT(store, "SELECT 1 FROM builds WHERE id = ?1 AND woven < ?2", session->build_id,
                 woven))
        return false;
    sql_take_turn(store);
    SQL_RUN(store, "UPDATE builds SET woven = ?2, built = min(?2, ?3) WHERE id = ?1 AND woven < ?2",
            session->build_id, woven, store_now());
    sql_touch_values(store, session->game_id);
    return true;
}

/* Another server may have been first. To set a part of the key then, even to the same, would wait
 * for every session that is being added to the build, while those wait for this turn. */
static Session add_build(Store *store, const Hello *hello) {
    sql_take_turn(store);
    SQL_RUN(store, "INSERT INTO games (name, created) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            hello->game, store_now());
    int64_t game_id = SQL_INT(store, "SELECT id FROM games WHERE name = ?1", hello->game);
    int64_t first_played = hello->server ? store_now() : hello->started;
    int64_t id = SQL_INT(store,
                         "INSERT INTO builds (game_id, hash, origin, built, created)"
                         " VALUES (?1, ?2, ?2, ?3, ?4) ON CONFLICT (game_id, hash)"
                         " DO UPDATE SET created = builds.created RETURNING id",
                         game_id, hello->build, first_played, store_now());
    return (Session){.game_id = game_id, .build_id = id};
}

/* A session that returns keeps its build. A new one is taken for the newest that it could be.
 * Only a hello that says something new of its build need take a turn. */
Session sql_build_of_hello(Store *store, const Hello *hello) {
    Session session = {0};
    bool is_named = false;
    Rows *rows = SQL_QUERY(store,
                           "SELECT g.id, b.id, b.name FROM games g JOIN builds b ON game_id = g.id"
                           " WHERE g.name = ?1 AND origin = ?2 ORDER BY"
                           " EXISTS (SELECT 1 FROM sessions WHERE uid = ?3 AND build_id = b.id)"
                           " DESC, built DESC, b.id DESC LIMIT 1",
                           hello->game, hello->build, hello->uid);
    while (sql_next(rows)) {
        session = (Session){.game_id = sql_int(rows, 0), .build_id = sql_int(rows, 1)};
        is_named = hello->build_name && sql_text(rows, 2) &&
                   strcmp(hello->build_name, sql_text(rows, 2)) == 0;
    }
    if (!session.build_id) session = add_build(store, hello);
    note_woven(store, &session, hello->woven);
    if (hello->build_name && !is_named) {
        sql_take_turn(store);
        SQL_RUN(store, "UPDATE builds SET name = ?2 WHERE id = ?1", session.build_id,
                hello->build_name);
    }
    return session;
}

/* The versions of a file that one session has run count as one, which is none of them. */
static cJSON *read_code(Rows *rows) {
    cJSON *code = cJSON_CreateObject();
    while (sql_next(rows)) {
        char both[HASH_TEXT_SIZE];
        const char *file = sql_text(rows, 0), *hash = sql_text(rows, 1);
        const char *other = json_get_string(code, file, NULL);
        if (other) hash = hash_format(hash_string(hash_string(HASH_START, other), hash), both);
        json_put(code, file, json_string(hash));
    }
    return code;
}

static cJSON *session_code(Store *store, int64_t session_id, const char *only_file) {
    return read_code(SQL_QUERY(store,
                               "SELECT file, hash FROM session_code WHERE session_id = ?1"
                               " AND file = coalesce(?2, file) ORDER BY file, hash",
                               session_id, only_file));
}

/* A build's late code that a session has not run, by file. `conflicts` says that the session has
 * run another version of some of it. */
static NameSet code_not_run(Store *store, Arena *arena, int64_t build_id, const cJSON *code,
                            bool *conflicts) {
    NameSet files = {0};
    *conflicts = false;
    Rows *rows =
        SQL_QUERY(store, "SELECT file, hash FROM build_code WHERE build_id = ?1", build_id);
    while (sql_next(rows)) {
        const char *run = json_get_string(code, sql_text(rows, 0), NULL);
        if (run && strcmp(run, sql_text(rows, 1)) == 0) continue;
        names_number(arena, &files, sql_text(rows, 0));
        *conflicts |= run != NULL;
    }
    return files;
}

/* Another build of the same origin that has this version of a file, and no conflict; or 0. */
static int64_t find_sibling(Store *store, Arena *arena, const Session *session, const cJSON *code,
                            const char *file) {

    Rows *rows = SQL_QUERY(store,
                           "SELECT b.id FROM builds own JOIN builds b USING (game_id, origin)"
                           " JOIN build_code c ON build_id = b.id"
                           " WHERE own.id = ?1 AND file = ?2 AND c.hash = ?3 ORDER BY b.id DESC",
                           session->build_id, file, json_get_string(code, file, ""));
    Ids ids = sql_ids(rows, arena);
    for (size_t i = 0; i < ids.count; i++) {
        bool conflicts;
        code_not_run(store, arena, ids.items[i], code, &conflicts);
        if (!conflicts) return ids.items[i];
    }
    return 0;
}

static const cJSON *parts_of(Store *store, Arena *arena, int64_t build_id, const char *kind) {
    return json_keep(arena, store_parts(store, build_id, kind, NULL));
}

/* The session has sent part of its manifest already, into the build that it is leaving. That is
 * all there is, less the fragments of code that it has not run, and sets that only those use. */
static void inherit_parts(Store *store, Arena *arena, const Session *session, const cJSON *code,
                          int64_t to) {
    bool conflicts, added;
    NameSet not_run = code_not_run(store, arena, session->build_id, code, &conflicts);
    NameSet used = {0}, unused = {0};
    const cJSON *part, *fragments = parts_of(store, arena, session->build_id, "fragment");
    const cJSON *sets = parts_of(store, arena, session->build_id, "aspects");
    Error error;
    bool ok = fragments && sets;
    cJSON_ArrayForEach(part, fragments) {
        bool is_run = !names_have(&not_run, json_get_string(part, "file", ""));
        names_number(arena, is_run ? &used : &unused, json_get_string(part, "aspects", ""));
        if (is_run) ok &= store_add_part(store, session->game_id, to, part, &added, &error);
    }
    cJSON_ArrayForEach(part, sets) {
        const char *hash = json_get_string(part, "hash", "");
        if (names_have(&used, hash) || !names_have(&unused, hash))
            ok &= store_add_part(store, session->game_id, to, part, &added, &error);
    }
    if (!ok) sql_fail(store, ERROR_SYSTEM, "cannot copy a build's manifest");
}

static int64_t add_sibling(Store *store, Arena *arena, const Session *session, const cJSON *code) {
    Text *text = arena_text(arena);
    json_print(text, code);
    Rows *rows = SQL_QUERY(store, "SELECT hash FROM builds WHERE id = ?1", session->build_id);
    while (sql_next(rows)) text_add(text, sql_text(rows, 0));
    char hash[HASH_TEXT_SIZE];
    int64_t id =
        SQL_INT(store,
                "INSERT INTO builds (game_id, hash, origin, built, created)"
                " SELECT game_id, ?2, origin, ?3, ?3 FROM builds WHERE id = ?1"
                " RETURNING id",
                session->build_id, hash_format(hash_string(HASH_START, text_string(text)), hash),
                store_now());
    inherit_parts(store, arena, session, code, id);
    return id;
}

static void move_totals(Store *store, const Session *session, int64_t to) {
    Rows *rows = SQL_QUERY(store,
                           "SELECT site_id, seen, dropped, 0 FROM counts WHERE session_id = ?1"
                           " UNION ALL SELECT site_id, 0, 0, hits FROM round_sites"
                           " WHERE session_id = ?1",
                           session->id);
    while (sql_next(rows)) {
        SiteGrowth own = {sql_int(rows, 1), sql_int(rows, 2), sql_int(rows, 3)};
        sql_add_to_build(store, to, sql_int(rows, 0), own);
        sql_add_to_build(store, session->build_id, sql_int(rows, 0),
                         (SiteGrowth){-own.seen, -own.dropped, -own.stored});
    }
}

static void keep_code(Store *store, int64_t build_id, const cJSON *code) {
    const cJSON *entry;
    cJSON_ArrayForEach(entry, code) {
        SQL_RUN(store, "INSERT INTO build_code VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
                build_id, entry->string, entry->valuestring);
    }
}

static void move_session(Store *store, Arena *arena, Session *session, const char *file) {
    const cJSON *code = json_keep(arena, session_code(store, session->id, NULL));
    int64_t from = session->build_id, to = find_sibling(store, arena, session, code, file);
    if (!to) to = add_sibling(store, arena, session, code);
    keep_code(store, to, code);
    move_totals(store, session, to);
    SQL_RUN(store, "UPDATE sessions SET build_id = ?2 WHERE id = ?1", session->id, to);
    SQL_RUN(store, "UPDATE rounds SET build_id = ?2 WHERE session_id = ?1", session->id, to);
    /* Its hello may have given its name to the build that it leaves. */
    SQL_RUN(store,
            "UPDATE builds SET name = (SELECT build_name FROM sessions s"
            "  WHERE s.game_id = builds.game_id AND build_id = builds.id AND build_name IS NOT NULL"
            "  ORDER BY s.id DESC LIMIT 1) WHERE id IN (?1, ?2)",
            from, to);
    session->build_id = to;
    sql_announce(store, CHANGE_SESSION, session->game_id, session->id);
    sql_announce(store, CHANGE_VALUES, session->game_id, session->id);
}

/* Gives 1 if a build has this version of a file, -1 if it has another, and otherwise 0. */
static int64_t compare_code(Store *store, int64_t build_id, const char *file, const cJSON *code) {
    return SQL_INT(store,
                   "SELECT CASE WHEN hash = ?3 THEN 1 ELSE -1 END FROM build_code"
                   " WHERE build_id = ?1 AND file = ?2",
                   build_id, file, json_get_string(code, file, ""));
}

static void add_file(Store *store, Arena *arena, Session *session, const LateCode *late) {
    SQL_RUN(store, "INSERT INTO session_code VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
            session->id, late->file, late->hash);
    const cJSON *code = json_keep(arena, session_code(store, session->id, late->file));
    if (compare_code(store, session->build_id, late->file, code) > 0) return;
    sql_take_turn(store);
    keep_code(store, session->build_id, code);
    if (compare_code(store, session->build_id, late->file, code) < 0)
        move_session(store, arena, session, late->file);
}

bool store_add_code(Store *store, Session *session, const LateCode *code, bool *changed,
                    Error *error) {
    Arena arena = {0};
    Session placed = *session;
    store_begin(store, STORE_WRITE);
    if (code->file) add_file(store, &arena, &placed, code);
    *changed = note_woven(store, &placed, code->woven) || placed.build_id != session->build_id;
    arena_free(&arena);
    if (!store_end(store, true, error)) return false;
    *session = placed;
    return true;
}
