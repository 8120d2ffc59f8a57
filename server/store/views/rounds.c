/* Rounds in bulk, for the views that summarise them. */
#include "server/store/views/scope_sql.h"
#include "server/store/views/views.h"

#include <math.h>

/* Puts the first `most` rows in the facets, and how many more there are in their `left_out`. */
static void add_facet(cJSON *facets, const char *name, Rows *rows, int64_t most, bool as_objects) {
    cJSON *list = cJSON_CreateArray();
    int64_t count = 0;
    for (; sql_next(rows); count++)
        if (count < most)
            json_push(list, as_objects ? sql_object(rows) : json_string(sql_text(rows, 0)));
    json_put(facets, name, list);
    if (count > most) json_put(json_get(facets, "left_out"), name, json_int(count - most));
}

/* Begins a query with the table `found`: each value of a column in the game ?1, in order. It hops
 * through an index from one to the next, where DISTINCT would read all of it. */
#define WITH_DISTINCT(table, column)                                                               \
    "WITH RECURSIVE hops (item) AS ("                                                              \
    "  SELECT min(" column ") FROM " table " WHERE game_id = ?1 UNION ALL"                         \
    "  SELECT (SELECT min(" column ") FROM " table " WHERE game_id = ?1 AND " column " > item)"    \
    "  FROM hops WHERE item IS NOT NULL), "                                                        \
    "found AS (SELECT item FROM hops WHERE item IS NOT NULL) "

#define METRIC_NAMES WITH_DISTINCT("round_metrics", "name") "SELECT * FROM found"

/* clang-format off */
static const struct {
    const char *name;
    int64_t most;
    bool as_objects;
    const char *query;
} facet_lists[] = {
    {"labels", 200, false, WITH_DISTINCT("rounds", "label") "SELECT * FROM found WHERE item <> ''"},
    {"difficulties", 200, false, WITH_DISTINCT("rounds", "difficulty") "SELECT * FROM found"},
    {"players", 200, false, WITH_DISTINCT("rounds", "player")
        "SELECT item FROM ("
        "  SELECT item, (SELECT started FROM rounds WHERE game_id = ?1 AND player = item"
        "    AND audience = ?2 ORDER BY started DESC LIMIT 1) AS last FROM found UNION ALL"
        "  SELECT player, max(started) FROM sessions WHERE game_id = ?1 AND audience = ?2"
        "  GROUP BY player) AS played "
        "WHERE last IS NOT NULL GROUP BY item ORDER BY max(last) DESC, item"},
    {"revisions", 200, true, WITH_DISTINCT("rounds", "revision")
        "SELECT item AS revision FROM found ORDER BY item DESC"},
    {"builds", 50, true,
        "SELECT hash AS id, name FROM builds WHERE game_id = ?1 ORDER BY built DESC"},
    {"metrics", MOST_METRICS, false, METRIC_NAMES},
};
/* clang-format on */

cJSON *store_facets(Store *store, int64_t game_id, const char *audience, Error *error) {
    store_begin(store, STORE_READ);
    cJSON *facets = cJSON_CreateObject();
    json_put(facets, "left_out", cJSON_CreateObject());
    for (size_t i = 0; i < COUNT_OF(facet_lists); i++)
        add_facet(facets, facet_lists[i].name,
                  SQL_QUERY(store, facet_lists[i].query, game_id, audience), facet_lists[i].most,
                  facet_lists[i].as_objects);
    return store_end_json(store, facets, error);
}

bool store_metric_names(Store *store, Arena *arena, int64_t game_id, Strings *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = (Strings){0};
    for (Rows *rows = SQL_QUERY(store, METRIC_NAMES, game_id); sql_next(rows);)
        LIST_PUSH(arena, out, sql_copy(rows, 0, arena));
    return store_end(store, true, error);
}

bool store_round_set(Store *store, Arena *arena, const RoundFilter *filter, RoundSet *out,
                     Error *error) {
    store_begin(store, STORE_READ);
    *out = (RoundSet){0};
    names_number(arena, &out->tunings, "[]");
    /* Reading the table straight through beats any index, which the + rules out. */
    Rows *rows = SQL_QUERY(
        store,
        "SELECT id, session_id, started, revision, param_set_id, player, coalesce(label, ''),"
        "  difficulty, CASE status WHEN 'finished' THEN 0 WHEN 'abandoned' THEN 1 ELSE 2 END,"
        "  won, CASE status WHEN 'finished' THEN seconds END,"
        "  session_id IN (SELECT id FROM sessions WHERE status = 'live'), build_id, tuned,"
        "  CASE WHEN ?11 = 0 THEN 0 WHEN EXISTS (SELECT 1 FROM rounds"
        "    WHERE session_id = r.session_id AND number > r.number) THEN 0 ELSE 1 END,"
        "  coalesce(split, 0) "
        "FROM rounds r WHERE +game_id = ?1 AND status <> 'open' AND " ROUND_FILTER
        " AND (?8 IS NULL OR session_id = (SELECT id FROM sessions WHERE uid = ?8))"
        " AND (?9 = 0 OR started + coalesce(end_time - begin_time, 0) >= ?9)"
        " AND (?10 = 0 OR started < ?10) ORDER BY id",
        filter->game_id, ROUND_FILTER_ARGUMENTS(filter), filter->session, filter->since,
        filter->until, filter->finds_last);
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
            .won = sql_real_or_nan(rows, 9),
            .seconds = sql_real_or_nan(rows, 10),
            .session_live = sql_int(rows, 11),
            .build_id = sql_int(rows, 12),
            .tuned = sql_is_null(rows, 13) ? NOT_TUNED
                                           : names_number(arena, &out->tunings, sql_text(rows, 13)),
            .is_last = sql_int(rows, 14),
            .split = sql_int(rows, 15),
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

cJSON *store_param_set(Store *store, int64_t param_set, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, "SELECT json FROM param_sets WHERE id = ?1", param_set);
    return store_end_json(store, sql_next(rows) ? sql_json(rows, 0) : cJSON_CreateObject(), error);
}
