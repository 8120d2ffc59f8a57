#include "server/store/revisions.h"

#include <inttypes.h>

#include "server/store/sql.h"

static void drop_lapsed(Store *store, int64_t game_id, int64_t number, int64_t built,
                        cJSON *overrides) {
    for (cJSON *override = overrides->child, *next; override; override = next) {
        next = override->next;
        if (SQL_INT(store,
                    "SELECT 1 FROM lapses WHERE game_id = ?1 AND revision = ?2 AND difficulty = ?3"
                    " AND key = ?4 AND built <= ?5",
                    game_id, number, json_get_string(override, "difficulty", ""),
                    json_get_string(override, "key", ""), built))
            cJSON_Delete(cJSON_DetachItemViaPointer(overrides, override));
    }
}

cJSON *store_overrides(Store *store, int64_t game_id, int64_t *number, int64_t built,
                       Error *error) {
    store_begin(store, STORE_READ);
    int64_t latest =
        SQL_INT(store, "SELECT max(number) FROM revisions WHERE game_id = ?1", game_id);
    if (*number == REVISION_LATEST) *number = latest;
    if (*number > latest)
        sql_fail(store, ERROR_NOT_FOUND, "there is no revision %" PRId64 "; the latest is %" PRId64,
                 *number, latest);
    Rows *rows =
        SQL_QUERY(store, "SELECT overrides FROM revisions WHERE game_id = ?1 AND number = ?2",
                  game_id, *number);
    cJSON *overrides = sql_next(rows) ? sql_json(rows, 0) : cJSON_CreateArray();
    if (overrides) drop_lapsed(store, game_id, *number, built, overrides);
    return store_end_json(store, overrides, error);
}

bool store_add_revision(Store *store, int64_t game_id, const NewRevision *revision, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "INSERT INTO revisions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", game_id,
            revision->number, revision->author, store_now(), revision->note, revision->changes,
            revision->overrides);
    SQL_RUN(store, "UPDATE games SET version = version + 1 WHERE id = ?1", game_id);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

cJSON *store_revisions(Store *store, int64_t game_id, int64_t before, int64_t limit, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT number AS revision, author, created, note,"
                           " changes AS \"changes:json\" FROM revisions"
                           " WHERE game_id = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?3",
                           game_id, before, limit);
    return store_end_json(store, sql_array(rows), error);
}

bool store_add_lapse(Store *store, int64_t game_id, int64_t revision, const char *difficulty,
                     const char *key, int64_t built, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store, "INSERT INTO lapses VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO NOTHING", game_id,
            revision, difficulty ? difficulty : "", key, built);
    SQL_RUN(store, "UPDATE games SET version = version + 1 WHERE id = ?1", game_id);
    return store_end(store, true, error);
}
