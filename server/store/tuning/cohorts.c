#include "server/store/tuning/cohorts.h"

#include "server/store/sql.h"
#include "server/store/tuning/goals.h"

#define SPLITS "SELECT number, name, cohorts, created FROM splits WHERE game_id = ?1"
#define LATEST " ORDER BY number DESC LIMIT 100"

static Split read_split(Rows *rows, Arena *arena) {
    return (Split){sql_int(rows, 0), sql_copy(rows, 1, arena), sql_copy_json(rows, 2, arena),
                   sql_int(rows, 3)};
}

bool store_split(Store *store, Arena *arena, int64_t game_id, int64_t number, Split *out,
                 Error *error) {
    *out = (Split){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, SPLITS " AND (number = ?2 OR (?2 = 0 AND stopped IS NULL))",
                           game_id, number);
    while (sql_next(rows)) *out = read_split(rows, arena);
    return store_end(store, true, error);
}

bool store_latest_splits(Store *store, Arena *arena, int64_t game_id, Splits *out, Error *error) {
    *out = (Splits){0};
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, SPLITS LATEST, game_id);
    while (sql_next(rows)) LIST_PUSH(arena, out, read_split(rows, arena));
    return store_end(store, true, error);
}

cJSON *store_splits(Store *store, int64_t game_id, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "SELECT number AS split, name, cohorts AS \"cohorts:json\", author, created,"
        " stopped FROM splits WHERE game_id = ?1" LATEST,
        game_id);
}

bool store_replace_split(Store *store, int64_t game_id, const Split *split, const char *author,
                         Error *error) {
    store_begin(store, STORE_WRITE);
    int64_t now = store_now();
    SQL_RUN(store, "UPDATE splits SET stopped = ?2 WHERE game_id = ?1 AND stopped IS NULL", game_id,
            now);
    if (split)
        SQL_RUN(store,
                "INSERT INTO splits (game_id, number, name, cohorts, author, created)"
                " SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4,"
                " max(?5, coalesce(max(created), 0) + 1) FROM splits WHERE game_id = ?1",
                game_id, split->name, split->cohorts, author, now);
    sql_announce(store, CHANGE_GOALS, game_id, 0);
    sql_announce(store, CHANGE_VALUES, game_id, 0);
    return store_end(store, true, error);
}

#define BEGUN " FROM rounds WHERE game_id = ?1 AND split = ?2 AND audience = ?3"
#define PLAYED BEGUN " AND status = 'finished'"
#define BY_PLAYER " FROM played GROUP BY cohort, player"

/* clang-format off */
static const char means_query[] =
    "WITH played AS (SELECT id, cohort, player, won, seconds" PLAYED ")"
    " SELECT 1, 'win_rate', cohort, player, avg(won)" BY_PLAYER
    " UNION ALL SELECT 2, 'seconds', cohort, player, " SQL_MEAN("seconds") BY_PLAYER
    " UNION ALL SELECT 3, 'rounds', cohort, player, count(*)" BY_PLAYER
    " UNION ALL SELECT 4, 'metric.' || name, cohort, player, " SQL_MEAN("value")
    " FROM played JOIN round_metrics ON round_id = id GROUP BY name, cohort, player ORDER BY 1, 2";
/* clang-format on */

#define OF_SPLIT(rounds)                                                                           \
    (rounds)->game_id, (rounds)->split->number, audience_name((rounds)->audience)

bool store_player_means(Store *store, const SplitRounds *rounds,
                        void (*take)(void *context, const PlayerMean *mean), void *context,
                        Error *error) {
    store_begin(store, STORE_READ);
    for (Rows *rows = SQL_QUERY(store, means_query, OF_SPLIT(rounds)); sql_next(rows);)
        if (!sql_is_null(rows, 4))
            take(context, &(PlayerMean){sql_text(rows, 1), sql_text(rows, 2), sql_text(rows, 3),
                                        sql_real(rows, 4)});
    return store_end(store, true, error);
}

cJSON *store_tuned_rounds(Store *store, const SplitRounds *rounds, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT tuned AS \"tuned:json\", count(*) AS rounds" PLAYED
                            " AND tuned IS NOT NULL GROUP BY tuned",
                            OF_SPLIT(rounds));
}

cJSON *store_unfinished_rounds(Store *store, const SplitRounds *rounds, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            "SELECT cohort, count(*) AS rounds" BEGUN
                            " AND status NOT IN ('finished', 'open') AND cohort IS NOT NULL"
                            " GROUP BY cohort ORDER BY cohort",
                            OF_SPLIT(rounds));
}

bool store_split_audiences(Store *store, int64_t game_id, const Split *split,
                           bool played[AUDIENCE_COUNT], Error *error) {
    store_begin(store, STORE_READ);
    for (Audience each = 0; each < AUDIENCE_COUNT; each++)
        played[each] = SQL_INT(store, "SELECT 1" PLAYED " LIMIT 1", game_id, split->number,
                               audience_name(each));
    return store_end(store, true, error);
}
