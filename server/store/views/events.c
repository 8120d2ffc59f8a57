/* What has lately happened in a game: round results, alerts, faults, and sessions that stopped
 * short, which are those that crashed or were cut off without a goodbye. */

#include <stdlib.h>

#include "server/store/sql.h"
#include "server/store/views/views.h"

#define STOPPED_SHORT(player)                                                                      \
    " status IN ('crashed', 'lost') AND +game_id = ?1 AND (" player " IS NULL OR player = " player \
    ")"

/* Each kind of event gives its newest, and the newest of those win. */
#define NEWEST(select, order) select " ORDER BY " order " DESC LIMIT 50"
#define OF_SITE(table)                                                                             \
    " e.line, e.count, (SELECT function FROM sites WHERE game_id = ?1 AND key = e.key) AS "        \
    "function,"                                                                                    \
    " uid AS session, player FROM " table " e JOIN sessions s ON s.id = e.session_id"              \
    " WHERE e.game_id = ?1 AND (?2 = 0 OR e.session_id = ?2) AND (?3 IS NULL OR s.player = ?3)"    \
    " AND (?4 IS NULL OR e.key IN " SQL_STRINGS("?4") ")"

enum { MAX_EVENTS = 50, KINDS_OF_TROUBLE = 2 };

/* clang-format off */
static const char *const event_queries[] = {
    NEWEST("SELECT e.created AS time, 'alert' AS kind, e.text, nullif(e.round, 0) AS round,"
           OF_SITE("alerts"), "e.created"),
    NEWEST("SELECT e.updated AS time, 'fault' AS kind, e.kind AS fault," OF_SITE("faults"),
           "e.updated"),
    NEWEST("SELECT r.started + end_time - begin_time AS time, 'round' AS kind, number AS round,"
           "  coalesce(label, '') AS label, r.difficulty, r.revision, r.status,"
           "  won AS \"won:bool\","
           "  CASE WHEN abs(seconds) < 1e300 THEN seconds ELSE 0 END AS seconds,"
           "  uid AS session, r.player"
           " FROM rounds r JOIN sessions s ON s.id = session_id WHERE r.game_id = ?1"
           " AND end_time IS NOT NULL AND (?3 IS NULL OR r.player = ?3)",
           "r.started + end_time - begin_time"),
    NEWEST("SELECT started + elapsed AS time, uid AS session, player,"
           "  CASE status WHEN 'crashed' THEN 'crash' ELSE 'cut_off' END AS kind"
           " FROM sessions WHERE" STOPPED_SHORT("?3"),
           "started + elapsed"),
};
/* clang-format on */

typedef struct {
    cJSON *json;
    int64_t time;
    size_t kind, place; /* Its query, and its row there. */
} FoundEvent;

/* Within a millisecond, a session's end follows its round's, and that follows the round's alerts.
 */
static int newest_first(const void *a, const void *b) {
    const FoundEvent *first = a, *second = b;
    if (first->time != second->time) return first->time < second->time ? 1 : -1;
    if (first->kind != second->kind) return first->kind < second->kind ? 1 : -1;
    return (first->place > second->place) - (first->place < second->place);
}

cJSON *store_events(Store *store, const EventFilter *filter, Error *error) {
    FoundEvent found[COUNT_OF(event_queries) * MAX_EVENTS];
    size_t count = 0, kinds = filter->only_trouble ? KINDS_OF_TROUBLE : COUNT_OF(event_queries);
    store_begin(store, STORE_READ);
    for (size_t kind = 0; kind < kinds; kind++) {
        Rows *rows = SQL_QUERY(store, event_queries[kind], filter->game_id, filter->session_id,
                               filter->player, filter->keys);
        for (; sql_next(rows); count++)
            found[count] = (FoundEvent){sql_object(rows), sql_int(rows, 0), kind, count};
    }
    qsort(found, count, sizeof *found, newest_first);
    cJSON *events = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) json_push(i < MAX_EVENTS ? events : NULL, found[i].json);
    return store_end_json(store, events, error);
}

cJSON *store_stopped_short(Store *store, int64_t game_id, const char *player, Error *error) {
    return STORE_READ_ARRAY(
        store, error,
        "SELECT uid AS session, player, status, started + elapsed AS heard FROM sessions s"
        " WHERE id IN (SELECT id FROM sessions WHERE" STOPPED_SHORT(
            "?2") "              ORDER BY started + elapsed DESC LIMIT 20)"
                  " AND NOT EXISTS (SELECT 1 FROM sessions WHERE game_id = ?1 AND player = s.player"
                  "                 AND started > s.started + s.elapsed) ORDER BY heard DESC",
        game_id, player);
}
