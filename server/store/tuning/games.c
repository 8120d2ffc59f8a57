#include "server/store/tuning/games.h"

#include <string.h>

#include "base/hash.h"
#include "server/store/sql.h"
#include "server/store/tuning/sampling.h"

cJSON *store_games(Store *store, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "SELECT name,"
        " (SELECT coalesce(max(number), 0) FROM revisions WHERE game_id = g.id) AS revision,"
        " (SELECT count(*) FROM sessions WHERE game_id = g.id) AS sessions,"
        " (SELECT count(*) FROM sessions WHERE game_id = g.id AND status = 'live') AS live,"
        " (SELECT max(started) FROM sessions WHERE game_id = g.id) AS last_played"
        " FROM games g ORDER BY last_played DESC NULLS LAST, name");
}

bool store_find_game(Store *store, Arena *arena, const char *name, Game *out, Error *error) {
    store_begin(store, STORE_READ);
    Text names = {0};
    int matches = 0;
    Rows *rows = SQL_QUERY(store, "SELECT id, name FROM games ORDER BY name");
    while (sql_next(rows)) {
        text_printf(&names, "%s%s", names.length ? ", " : "", sql_text(rows, 1));
        if (name && strcmp(name, sql_text(rows, 1)) != 0) continue;
        *out = (Game){sql_int(rows, 0), sql_copy(rows, 1, arena)};
        matches++;
    }
    if (!names.length)
        sql_fail(store, ERROR_NOT_FOUND,
                 "no game has reported yet; run one first, with gamespect play -- GAME");
    else if (matches == 0)
        sql_fail(store, ERROR_NOT_FOUND, "there is no game '%.255s'; choose from %s", name,
                 names.data);
    else if (matches > 1)
        sql_fail(store, ERROR_INVALID, "there are several games; choose one with --game: %s",
                 names.data);
    text_free(&names);
    return store_end(store, true, error);
}

bool store_game_version(Store *store, int64_t game_id, int64_t *out, Error *error) {
    return STORE_READ_INT(store, out, error, "SELECT version FROM games WHERE id = ?1", game_id);
}

/* A build that has said hello and nothing more must not hide the parameters of the last. */
static int64_t current_build(Store *store, int64_t game_id, int64_t moment) {
    return SQL_INT(store,
                   "SELECT id FROM builds b WHERE game_id = ?1 AND created <= ?2 AND EXISTS ("
                   "  SELECT 1 FROM build_parts JOIN parts p ON p.id = part_id"
                   "  WHERE build_id = b.id AND kind = 'aspects')"
                   " ORDER BY built DESC, id DESC LIMIT 1",
                   game_id, moment);
}

bool store_build(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Build *out,
                 Error *error) {
    store_begin(store, STORE_READ);
    if (!build_id) build_id = current_build(store, game_id, INT64_MAX);
    *out = (Build){0};
    Rows *rows = SQL_QUERY(store,
                           "SELECT hash, name, built, (SELECT max(number) FROM revisions r"
                           "  WHERE r.game_id = b.game_id AND r.created <= max(b.created, built))"
                           " FROM builds b WHERE id = ?1",
                           build_id);
    if (sql_next(rows))
        *out = (Build){build_id, sql_copy(rows, 0, arena), sql_copy(rows, 1, arena),
                       sql_int(rows, 2), sql_int(rows, 3)};
    return store_end(store, true, error);
}

bool store_build_of_revision(Store *store, int64_t game_id, int64_t revision, int64_t *out,
                             Error *error) {
    store_begin(store, STORE_READ);
    int64_t created =
        SQL_INT(store, "SELECT created FROM revisions WHERE game_id = ?1 AND number = ?2", game_id,
                revision);
    *out = current_build(store, game_id, created);
    return store_end(store, true, error);
}

bool store_find_build(Store *store, int64_t game_id, const char *name, int64_t *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = SQL_INT(store,
                   "SELECT id FROM builds WHERE game_id = ?1 AND ?2 IN (hash, name)"
                   " ORDER BY built DESC, id DESC LIMIT 1",
                   game_id, name);
    if (!*out) sql_fail(store, ERROR_NOT_FOUND, "there is no build '%.255s'", name);
    return store_end(store, true, error);
}

cJSON *store_builds(Store *store, int64_t game_id, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT hash AS build, name, built FROM builds WHERE game_id = ?1"
                            " ORDER BY built DESC, id DESC",
                            game_id);
}

cJSON *store_parts(Store *store, int64_t build_id, const char *kind, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "SELECT json AS \"json:json\" FROM build_parts JOIN parts p ON p.id = part_id"
        " WHERE build_id = ?1 AND kind = ?2 ORDER BY part_id",
        build_id, kind);
}

static void add_site(Store *store, int64_t game_id, int64_t build_id, const cJSON *json) {
    Site site;
    Error error;
    if (!site_read(json, &site, &error)) {
        sql_fail(store, error.kind, "%s", error.message);
        return;
    }
    char key[HASH_TEXT_SIZE], types[LAYOUT_MAX_VALUES + 1] = "";
    for (int i = 0; i < site.layout.count; i++) types[i] = (char)('0' + site.layout.types[i]);
    int64_t id =
        SQL_INT(store,
                "INSERT INTO sites (game_id, key, aspect, pointcut, phase, function, file,"
                " signature, types, json) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)"
                " ON CONFLICT (game_id, key) DO UPDATE SET json = ?10 WHERE sites.types = ?9"
                " RETURNING id",
                game_id, hash_format(site.layout.key, key), site.aspect, site.pointcut, site.phase,
                site.function, site.file, site.signature, types, json);
    if (!id) sql_fail(store, ERROR_CONFLICT, "two different sites have the key %s", key);
    SQL_RUN(store,
            "INSERT INTO build_sites (build_id, site_id) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            build_id, id);
}

/* Every game sends its parts whenever it connects, and nearly always the build has them already.
 * Returns whether it did not. */
static bool add_to_build(Store *store, int64_t game_id, int64_t build_id, const char *kind,
                         const char *json) {
    char hash[HASH_TEXT_SIZE];
    hash_format(hash_string(HASH_START, json), hash);
    if (SQL_INT(store,
                "SELECT 1 FROM parts JOIN build_parts ON build_id = ?3 AND part_id = id"
                " WHERE game_id = ?1 AND hash = ?2",
                game_id, hash, build_id))
        return false;
    sql_take_turn(store);
    SQL_RUN(store,
            "INSERT INTO parts (game_id, hash, kind, json) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO NOTHING",
            game_id, hash, kind, json);
    return SQL_CHANGED(store,
                       "INSERT INTO build_parts SELECT ?3, id FROM parts"
                       " WHERE game_id = ?1 AND hash = ?2 ON CONFLICT DO NOTHING",
                       game_id, hash, build_id);
}

bool store_add_part(Store *store, int64_t game_id, int64_t build_id, const cJSON *part, bool *added,
                    Error *error) {
    store_begin(store, STORE_WRITE);
    const char *kind = json_get_string(part, "kind", "");
    Text text = {0};
    json_print(&text, part);
    if (text.failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    *added = add_to_build(store, game_id, build_id, kind, text_string(&text));
    text_free(&text);
    if (!*added) return store_end(store, true, error);

    const cJSON *site;
    cJSON_ArrayForEach(site, json_get(part, "sites")) {
        add_site(store, game_id, build_id, site);
    }
    sql_inherit_sampling(store, game_id);
    sql_announce(store, CHANGE_MANIFEST, game_id, 0);
    /* Pushed advice is compiled for the functions that the server has heard of. */
    if (strcmp(kind, "aspects") == 0 || cJSON_GetArraySize(json_get(part, "joins")))
        sql_touch_values(store, game_id);
    return store_end(store, true, error);
}

bool store_site(Store *store, Arena *arena, int64_t game_id, uint64_t key, Site *out,
                Error *error) {
    store_begin(store, STORE_READ);
    char text[HASH_TEXT_SIZE];
    Rows *rows = SQL_QUERY(store, "SELECT json FROM sites WHERE game_id = ?1 AND key = ?2", game_id,
                           hash_format(key, text));
    bool ok = sql_next(rows) ? site_read(sql_copy_json(rows, 0, arena), out, error)
                             : error_set(error, ERROR_NOT_FOUND, "no manifest has a site %s", text);
    return store_end(store, ok, error);
}
