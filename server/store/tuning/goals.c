#include "server/store/tuning/goals.h"

#include "server/store/sql.h"

bool store_goal_edits(Store *store, Arena *arena, int64_t game_id, cJSON **edits, cJSON **pins,
                      Error *error) {
    *edits = json_keep(arena, cJSON_CreateObject());
    *pins = json_keep(arena, cJSON_CreateObject());
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store, "SELECT name, json FROM goal_edits WHERE game_id = ?1 ORDER BY id", game_id);
    while (sql_next(rows)) json_put(*edits, sql_text(rows, 0), sql_json(rows, 1));
    rows =
        SQL_QUERY(store, "SELECT param, goal FROM pins WHERE game_id = ?1 ORDER BY param", game_id);
    while (sql_next(rows)) json_put(*pins, sql_text(rows, 0), json_string(sql_text(rows, 1)));
    return store_end(store, true, error);
}

static bool end_edit(Store *store, int64_t game_id, Error *error) {
    sql_announce(store, CHANGE_GOALS, game_id, 0);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

bool store_edit_goal(Store *store, int64_t game_id, const char *name, const cJSON *edit,
                     const char *author, Error *error) {
    store_begin(store, STORE_WRITE);
    if (edit)
        SQL_RUN(store,
                "INSERT INTO goal_edits (game_id, name, json, author, updated)"
                " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (game_id, name)"
                " DO UPDATE SET json = ?3, author = ?4, updated = ?5",
                game_id, name, edit, author, store_now());
    else
        SQL_RUN(store, "DELETE FROM goal_edits WHERE game_id = ?1 AND name = ?2", game_id, name);
    return end_edit(store, game_id, error);
}

bool store_pin(Store *store, int64_t game_id, const char *param, const char *goal, Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            goal ? "INSERT INTO pins VALUES (?1, ?2, ?3)"
                   " ON CONFLICT (game_id, param) DO UPDATE SET goal = ?3"
                 : "DELETE FROM pins WHERE game_id = ?1 AND param = ?2",
            game_id, param, goal);
    return end_edit(store, game_id, error);
}

bool store_forget_goal(Store *store, int64_t game_id, const char *name, const char *audience,
                       Error *error) {
    store_begin(store, STORE_WRITE);
    SQL_RUN(store,
            "DELETE FROM populations WHERE game_id = ?1 AND goal = ?2"
            " AND (?3 IS NULL OR audience = ?3)",
            game_id, name, audience);
    return end_edit(store, game_id, error);
}
