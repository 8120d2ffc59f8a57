#include "server/store/views/scan.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "server/store/views/scope_sql.h"

static const ScanColumn session_columns[] = {
    {"session", FIELD_TEXT},    {"game", FIELD_TEXT},       {"build", FIELD_TEXT},
    {"player", FIELD_TEXT},     {"difficulty", FIELD_TEXT}, {"started", FIELD_INT},
    {"seconds", FIELD_REAL},    {"status", FIELD_TEXT},     {"rounds", FIELD_INT},
    {"hits", FIELD_INT},        {"seen", FIELD_INT},        {"dropped", FIELD_INT},
    {"faults", FIELD_INT},      {"alerts", FIELD_INT},      {"audience", FIELD_TEXT},
    {"incomplete", FIELD_BOOL},
};

static const ScanColumn round_columns[] = {
    {"session", FIELD_TEXT},    {"round", FIELD_INT},    {"game", FIELD_TEXT},
    {"build", FIELD_TEXT},      {"player", FIELD_TEXT},  {"label", FIELD_TEXT},
    {"difficulty", FIELD_TEXT}, {"revision", FIELD_INT}, {"cohort", FIELD_TEXT},
    {"started", FIELD_INT},     {"ended", FIELD_INT},    {"status", FIELD_TEXT},
    {"won", FIELD_BOOL},        {"margin", FIELD_REAL},  {"seconds", FIELD_REAL},
    {"params", FIELD_JSON},     {"metrics", FIELD_JSON}, {"changes", FIELD_JSON},
    {"audience", FIELD_TEXT},   {"tuned", FIELD_JSON},   {"split", FIELD_INT},
};

static const ScanColumn alert_columns[] = {
    {"session", FIELD_TEXT}, {"round", FIELD_INT},     {"time", FIELD_INT}, {"text", FIELD_TEXT},
    {"aspect", FIELD_TEXT},  {"pointcut", FIELD_TEXT}, {"line", FIELD_INT}, {"count", FIELD_INT},
};

static const ScanColumn fault_columns[] = {
    {"session", FIELD_TEXT},  {"kind", FIELD_TEXT}, {"aspect", FIELD_TEXT},
    {"pointcut", FIELD_TEXT}, {"line", FIELD_INT},  {"count", FIELD_INT},
};

enum { MAX_WIDTH = COUNT_OF(round_columns), CHANGES_COLUMN = 17 };

const ScanTable scan_tables[] = {
    [SCAN_SESSIONS] = {"sessions", session_columns, COUNT_OF(session_columns)},
    [SCAN_ROUNDS] = {"rounds", round_columns, COUNT_OF(round_columns)},
    [SCAN_ALERTS] = {"alerts", alert_columns, COUNT_OF(alert_columns)},
    [SCAN_FAULTS] = {"faults", fault_columns, COUNT_OF(fault_columns)},
};

#define WITH_NAMES " JOIN games g ON g.id = s.game_id JOIN builds b ON b.id = s.build_id"
#define WITH_ROUND " LEFT JOIN rounds r ON r.session_id = s.id AND r.number = x.round"
#define WITH_SITE " LEFT JOIN sites t ON t.game_id = s.game_id AND t.key = x.key"
/* In SQLite, CROSS JOIN keeps the sessions outermost, so that rows come in order unsorted. */
#define EACH(table, as) " FROM sessions s CROSS JOIN " table " " as
#define OF_SESSION(as) " AND " as ".session_id = s.id"

/* clang-format off */
static const char *const queries[] = {
    [SCAN_SESSIONS] =
        "SELECT uid, g.name, coalesce(b.name, b.hash), player, difficulty, started,"
        "  elapsed / CAST(1000 AS DOUBLE PRECISION), status,"
        "  (SELECT count(*) FROM rounds WHERE session_id = s.id), hits,"
        "  (SELECT coalesce(sum(seen), 0) FROM counts WHERE session_id = s.id), dropped, faults,"
        "  (SELECT coalesce(sum(count), 0) FROM alerts WHERE session_id = s.id), audience,"
        "  coalesce(incomplete, 0)"
        " FROM sessions s" WITH_NAMES SESSION_IN_SCOPE " ORDER BY s.id",
    [SCAN_ROUNDS] =
        "SELECT uid, number, g.name, coalesce(b.name, b.hash), r.player, label, r.difficulty,"
        "  r.revision, cohort, r.started, r.started + end_time - begin_time, r.status, won, margin,"
        "  seconds, p.json, metrics, '[]', r.audience, coalesce(tuned, '[]'), split,"
        "  (SELECT min(round_id) FROM round_changes WHERE round_id = r.id)"
        EACH("rounds", "r") WITH_NAMES " JOIN param_sets p ON p.id = param_set_id"
        ROUND_IN_SCOPE OF_SESSION("r") " ORDER BY s.id, number",
    [SCAN_ALERTS] =
        "SELECT uid, nullif(x.round, 0), x.time, x.text, aspect, pointcut, x.line, x.count"
        EACH("alerts", "x") WITH_ROUND WITH_SITE ROUND_IN_SCOPE OF_SESSION("x")
        " ORDER BY s.id, x.number",
    [SCAN_FAULTS] =
        "SELECT uid, x.kind, aspect, pointcut, x.line, x.count"
        EACH("faults", "x") WITH_SITE SESSION_IN_SCOPE OF_SESSION("x")
        " ORDER BY s.id, x.key, x.line, x.kind",
};

static const char sums_query[] =
    "SELECT key, place, count, total, low, high, 0 FROM ("
    " SELECT site_id, -1 AS place, sum(x.hits) AS count, 0.0 AS total, 0.0 AS low, 0.0 AS high"
    EACH("round_sites", "x") WITH_ROUND ROUND_IN_SCOPE OF_SESSION("x") " GROUP BY site_id"
    " UNION ALL SELECT site_id, x.position, sum(x.count), " SQL_SUM("x.total") ","
    "  min(x.low), max(x.high)"
    EACH("round_values", "x") WITH_ROUND ROUND_IN_SCOPE OF_SESSION("x")
    " GROUP BY site_id, x.position"
    ") AS sums JOIN sites ON id = site_id ORDER BY id, place";
/* clang-format on */

static Rows *query_scope(Store *store, const char *text, const Scope *scope) {
    return SQL_SCAN(store, text, SCOPE_ARGUMENTS(scope));
}

Field scan_field(ScanKind kind, const Field *row, const char *name) {
    for (int i = 0; i < scan_tables[kind].width; i++)
        if (strcmp(scan_tables[kind].columns[i].name, name) == 0) return row[i];
    return (Field){0};
}

static Field read_field(Rows *rows, int column, FieldType type) {
    if (sql_is_null(rows, column)) return (Field){0};
    if (type == FIELD_REAL) return (Field){type, {.f = sql_real(rows, column)}};
    if (type == FIELD_TEXT || type == FIELD_JSON)
        return (Field){type, {.s = sql_text(rows, column)}};
    return (Field){type, {.i = sql_int(rows, column)}};
}

static const char *print_changes(Store *store, int64_t round_id, Text *out) {
    cJSON *changes = sql_array(SQL_QUERY(store,
                                         "SELECT time, revision, params AS \"params:json\""
                                         " FROM round_changes WHERE round_id = ?1 ORDER BY number",
                                         round_id));
    text_clear(out);
    json_print(out, changes);
    cJSON_Delete(changes);
    if (out->failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    return text_string(out);
}

bool store_scan(Store *store, ScanKind kind, const Scope *scope, RowVisitor *visit, void *context,
                Error *error) {
    const ScanTable *table = &scan_tables[kind];
    Text changes = {0};
    bool ok = true;
    store_begin(store, STORE_READ);
    for (Rows *rows = query_scope(store, queries[kind], scope); ok && sql_next(rows);) {
        Field row[MAX_WIDTH];
        for (int i = 0; i < table->width; i++) row[i] = read_field(rows, i, table->columns[i].type);
        if (kind == SCAN_ROUNDS && !sql_is_null(rows, table->width))
            row[CHANGES_COLUMN].value.s =
                print_changes(store, sql_int(rows, table->width), &changes);
        ok = !sql_ok(store) || visit(context, row, error);
    }
    text_free(&changes);
    return store_end(store, ok, error);
}

bool store_scan_sessions(Store *store, Arena *arena, const Scope *scope, SessionRefs *out,
                         Error *error) {
    store_begin(store, STORE_READ);
    *out = (SessionRefs){0};
    Rows *rows = query_scope(
        store, "SELECT id, started, uid FROM sessions s" SESSION_IN_SCOPE " ORDER BY id", scope);
    while (sql_next(rows))
        LIST_PUSH(arena, out,
                  (SessionRef){sql_int(rows, 0), sql_int(rows, 1), sql_copy(rows, 2, arena)});
    return store_end(store, true, error);
}

bool store_scan_play(Store *store, const Scope *scope, Play *out, Error *error) {
#define ANY "SELECT 1 FROM sessions s" SESSION_IN_SCOPE
    store_begin(store, STORE_READ);
    *out =
        !SQL_INT(store, ANY " LIMIT 1", SCOPE_ARGUMENTS(scope)) ? PLAY_NONE
        : SQL_INT(store, ANY " AND EXISTS (SELECT 1 FROM rounds WHERE session_id = s.id) LIMIT 1",
                  SCOPE_ARGUMENTS(scope))
            ? PLAY_ROUNDS
            : PLAY_SESSIONS;
    return store_end(store, true, error);
#undef ANY
}

bool store_scan_blocks(Store *store, Arena *arena, int64_t session_id, const char *player,
                       const HitFilter *filter, BlockRefs *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = (BlockRefs){0};
    /* Adding 0 keeps the order from choosing the index, which the rounds should. */
    Rows *rows = SQL_QUERY(
        store,
        "SELECT x.id, x.round FROM sessions s JOIN blocks x ON x.session_id = s.id" WITH_ROUND
        " WHERE s.id = ?1 AND x.round BETWEEN ?2 AND ?3 AND x.end_time >= ?4 AND x.start_time <= ?5"
        " AND (?6 IS NULL OR coalesce(r.player, s.player) = ?6)"
        " AND (?7 IS NULL OR EXISTS (SELECT 1 FROM block_sites WHERE block_id = x.id"
        "                            AND site_id IN (SELECT id FROM sites WHERE pointcut = ?7)))"
        " ORDER BY x.thread + 0, x.first",
        session_id, filter->first_round, filter->last_round, filter->first_time, filter->last_time,
        player, filter->pointcut);
    while (sql_next(rows)) LIST_PUSH(arena, out, (BlockRef){sql_int(rows, 0), sql_int(rows, 1)});
    return store_end(store, true, error);
}

bool store_scan_sites(Store *store, Arena *arena, int64_t game_id, Sites *out, Error *error) {
    store_begin(store, STORE_READ);
    *out = (Sites){0};
    Rows *rows = SQL_QUERY(store, "SELECT json FROM sites WHERE ?1 = 0 OR game_id = ?1 ORDER BY id",
                           game_id);
    bool ok = true;
    while (ok && sql_next(rows)) {
        Site *site = ARENA_NEW(arena, Site);
        const cJSON *json = sql_copy_json(rows, 0, arena);
        ok = !json || site_read(json, site, error);
        LIST_PUSH(arena, out, site);
    }
    return store_end(store, ok, error);
}

static bool end_with_sums(Store *store, Rows *rows, Arena *arena, SiteSums *out, Error *error) {
    *out = (SiteSums){0};
    while (sql_next(rows)) {
        SiteSum sum = {.position = (int)sql_int(rows, 1),
                       .count = sql_int(rows, 2),
                       .total = sql_real_or_nan(rows, 3),
                       .low = sql_real(rows, 4),
                       .high = sql_real(rows, 5),
                       .round = sql_int(rows, 6)};
        if (hash_parse(sql_text(rows, 0), &sum.key)) LIST_PUSH(arena, out, sum);
    }
    return store_end(store, true, error);
}

bool store_scan_sums(Store *store, Arena *arena, const Scope *scope, SiteSums *out, Error *error) {
    store_begin(store, STORE_READ);
    return end_with_sums(store, query_scope(store, sums_query, scope), arena, out, error);
}

#define IN_ROUNDS " WHERE session_id = ?1 AND round BETWEEN ?2 AND ?3"

bool store_scan_round_sums(Store *store, Arena *arena, int64_t session_id, const HitFilter *filter,
                           SiteSums *out, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(
        store,
        "SELECT key, place, count, total, low, high, round FROM ("
        " SELECT round, site_id, -1 AS place, hits AS count, 0.0 AS total, 0.0 AS low, 0.0 AS high"
        " FROM round_sites" IN_ROUNDS " UNION ALL"
        " SELECT round, site_id, position, count, total, low, high FROM round_values" IN_ROUNDS
        ") AS sums CROSS JOIN sites WHERE id = site_id AND (?4 IS NULL OR pointcut = ?4)"
        " AND (SELECT sum(hits) FROM round_sites" IN_ROUNDS ")"
        "   = (SELECT sum(hits) FROM blocks" IN_ROUNDS ") ORDER BY round, site_id, place",
        session_id, filter->first_round, filter->last_round, filter->pointcut);
    return end_with_sums(store, rows, arena, out, error);
}
