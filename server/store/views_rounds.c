/* Rounds in bulk, for the views that summarise them. */
#include "server/store/views.h"

#include <math.h>

#include "server/store/views_sql.h"

static cJSON *strings_of(Rows *rows) {
    cJSON *array = cJSON_CreateArray();
    while (sql_next(rows)) json_push(array, json_string(sql_text(rows, 0)));
    return array;
}

/* Hops through the index from one name to the next, where DISTINCT would read all of it. */
static Rows *metric_names(Store *store, int64_t game_id) {
    return SQL_QUERY(store,
                     "WITH RECURSIVE names (name) AS ("
                     "  SELECT min(name) FROM round_metrics WHERE game_id = ?1 UNION ALL"
                     "  SELECT (SELECT min(m.name) FROM round_metrics m"
                     "          WHERE m.game_id = ?1 AND m.name > names.name)"
                     "  FROM names WHERE name IS NOT NULL) "
                     "SELECT name FROM names WHERE name IS NOT NULL LIMIT 32",
                     game_id);
}

cJSON *store_facets(Store *store, int64_t game_id, Error *error) {
    store_begin(store, STORE_READ);
    cJSON *facets = cJSON_CreateObject();
    json_put(facets, "sessions",
             json_int(SQL_INT(store, "SELECT count(*) FROM sessions WHERE game_id = ?1", game_id)));
    json_put(facets, "rounds",
             json_int(SQL_INT(store, "SELECT count(*) FROM rounds WHERE game_id = ?1", game_id)));
    json_put(facets, "players",
             strings_of(SQL_QUERY(store,
                                  "SELECT player FROM ("
                                  "  SELECT player, max(started) AS last FROM rounds"
                                  "  WHERE game_id = ?1 GROUP BY player UNION ALL"
                                  "  SELECT player, max(started) FROM sessions"
                                  "  WHERE game_id = ?1 GROUP BY player) "
                                  "GROUP BY player ORDER BY max(last) DESC LIMIT 200",
                                  game_id)));
    json_put(facets, "labels",
             strings_of(SQL_QUERY(store,
                                  "SELECT DISTINCT label FROM rounds WHERE game_id = ?1"
                                  " AND label <> '' ORDER BY label LIMIT 200",
                                  game_id)));
    json_put(facets, "difficulties",
             strings_of(SQL_QUERY(store,
                                  "SELECT DISTINCT difficulty FROM rounds WHERE game_id = ?1"
                                  " ORDER BY difficulty LIMIT 200",
                                  game_id)));
    json_put(
        facets, "revisions",
        sql_array(SQL_QUERY(store,
                            "SELECT revision, count(*) AS rounds FROM rounds WHERE game_id = ?1"
                            " GROUP BY revision ORDER BY revision DESC LIMIT 200",
                            game_id)));
    json_put(facets, "builds",
             sql_array(SQL_QUERY(store,
                                 "SELECT hash AS id, name FROM builds WHERE game_id = ?1"
                                 " ORDER BY built DESC LIMIT 50",
                                 game_id)));
    json_put(facets, "metrics", strings_of(metric_names(store, game_id)));
    return store_end_json(store, facets, error);
}

bool store_metric_names(Store *store, Arena *arena, int64_t game_id, Strings *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = (Strings){0};
    for (Rows *rows = metric_names(store, game_id); sql_next(rows);)
        LIST_PUSH(arena, out, sql_copy(rows, 0, arena));
    return store_end(store, true, error);
}

static double real_or_nan(Rows *rows, int column) {
    return sql_is_null(rows, column) ? NAN : sql_real(rows, column);
}

bool store_round_set(Store *store, Arena *arena, const RoundFilter *filter, RoundSet *out,
                     Error *error) {
    store_begin(store, STORE_READ);
    *out = (RoundSet){0};
    /* Reading the table straight through beats any index, which the + rules out. */
    Rows *rows = SQL_QUERY(
        store,
        "SELECT id, session_id, started, revision, param_set_id, player, coalesce(label, ''),"
        "  difficulty, CASE status WHEN 'finished' THEN 0 WHEN 'abandoned' THEN 1 ELSE 2 END,"
        "  won, CASE status WHEN 'finished' THEN seconds END,"
        "  session_id IN (SELECT id FROM sessions WHERE status = 'live') "
        "FROM rounds r WHERE +game_id = ?1 AND status <> 'open' AND " ROUND_FILTER " ORDER BY id",
        filter->game_id, ROUND_FILTER_ARGUMENTS(filter));
    while (sql_next(rows)) {
        RoundRow row = {
            .id = sql_int(rows, 0),
            .session_id = sql_int(rows, 1),
            .started = sql_int(rows, 2),
            .revision = sql_int(rows, 3),
            .param_set = sql_int(rows, 4),
            .player = names_number(arena, &out->players, sql_text(rows, 5)),
            .label = names_number(arena, &out->labels, sql_text(rows, 6)),
            .difficulty = names_number(arena, &out->difficulties, sql_text(rows, 7)),
            .status = (RoundStatus)sql_int(rows, 8),
            .won = real_or_nan(rows, 9),
            .seconds = real_or_nan(rows, 10),
            .session_live = sql_int(rows, 11),
        };
        LIST_PUSH(arena, &out->rows, row);
    }
    return store_end(store, true, error);
}

double *store_metric(Store *store, Arena *arena, int64_t game_id, const RoundSet *set,
                     const char *name, Error *error) {
    const RoundRow *rounds = set->rows.items;
    size_t count = set->rows.count, at = 0;
    double *values = arena_alloc(arena, count, sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = NAN;
    if (count == 0) return values;

    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT round_id, value FROM round_metrics WHERE game_id = ?1"
                           " AND name = ?2 AND round_id BETWEEN ?3 AND ?4 ORDER BY round_id",
                           game_id, name, rounds[0].id, rounds[count - 1].id);
    while (sql_next(rows)) {
        int64_t id = sql_int(rows, 0);
        while (rounds[at].id < id) at++;
        if (rounds[at].id == id) values[at] = sql_real(rows, 1);
    }
    return store_end(store, true, error) ? values : NULL;
}

const char *store_param_value(Store *store, Arena *arena, int64_t param_set, const char *name,
                              const char *path, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, "SELECT coalesce(json -> ?2, '') FROM param_sets WHERE id = ?1",
                           param_set, arena_printf(arena, "$.%s%s", name, path));
    const char *value = sql_next(rows) ? sql_copy(rows, 0, arena) : "";
    return store_end(store, true, error) ? value : NULL;
}
