/* Statements, for the store's own files.
 *
 * The first failure sticks: later statements do nothing and give no rows, and store_end reports it
 * and rolls back. So an operation reads straight down:
 *
 *     store_begin(store, STORE_READ);
 *     Rows *rows = SQL_QUERY(store, "SELECT label FROM rounds WHERE game_id = ?1", game);
 *     while (sql_next(rows)) LIST_PUSH(arena, out, sql_copy(rows, 0, arena));
 *     return store_end(store, true, error);
 *
 * Up to 16 arguments are bound by their C type: an integer, a double, a string or cJSON (NULL for
 * null), or an SqlValue. Strings and blobs must last as long as the rows. Statements are prepared
 * once for each distinct text.
 *
 * One text serves SQLite and PostgreSQL, and so does each file in schemas/sql/. Write SQLite's
 * words, which postgres/dialect.c translates, and keep to what both accept:
 *
 * - ON CONFLICT (columns) DO UPDATE, with the table's name before each old value.
 * - No OR IGNORE, total(), IS ?1 or JSON functions. max(a, b), min(a, b) and instr() are there.
 * - A condition is no number: write ?1 = 0, and not NOT ?1.
 * - A subquery in FROM has a name, a selected column is grouped or aggregated, and a column's AS
 *   name is used only alone, in ORDER BY or GROUP BY.
 * - Order comes from ORDER BY alone, and nulls need NULLS FIRST or NULLS LAST.
 * - A float that overflows is an error, so add up a game's floats with SQL_SUM or SQL_MEAN.
 * - Where they must differ, SQL_EITHER gives each its own words.
 *
 * GAMESPECT_TEST_STORE=postgresql runs an end-to-end test on PostgreSQL. */
#pragma once

#include "server/store/store.h"

typedef struct Rows Rows;

#define SQL_EITHER(sqlite, postgresql) " /*sqlite*/ " sqlite " /*postgresql " postgresql " */ "
#define SQL_SUM(value) "sum(" value SQL_EITHER("", "::text::numeric") ")"
#define SQL_MEAN(value) "avg(" value SQL_EITHER("", "::text::numeric") ")"
/* Follows IN, for an argument that is a JSON array of strings. */
#define SQL_STRINGS(array)                                                                         \
    "(SELECT value FROM" SQL_EITHER("json_each(" array ")",                                        \
                                    "json_array_elements_text(" array "::json)") ")"

typedef enum { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BLOB, SQL_JSON } SqlType;

typedef struct {
    SqlType type;
    int64_t integer; /* Also a blob's length. */
    double real;
    const void *pointer;
} SqlValue;

#define SQL_NOTHING ((SqlValue){0})
static inline SqlValue sql_of_blob(const void *bytes, size_t length) {
    return (SqlValue){SQL_BLOB, .integer = (int64_t)length, .pointer = bytes};
}
static inline SqlValue sql_of_int(int64_t i) { return (SqlValue){SQL_INTEGER, .integer = i}; }
static inline SqlValue sql_of_real(double f) { return (SqlValue){SQL_REAL, .real = f}; }
static inline SqlValue sql_of_text(const char *s) { return (SqlValue){SQL_TEXT, .pointer = s}; }
static inline SqlValue sql_of_json(const cJSON *j) { return (SqlValue){SQL_JSON, .pointer = j}; }
static inline SqlValue sql_of_value(SqlValue value) { return value; }

/* Gives rows to read with sql_next. */
#define SQL_QUERY(store, ...) SQL_START(store, SQL_WHOLE, __VA_ARGS__)
/* The same for a SELECT whose rows may not fit in memory, or are not all going to be read. */
#define SQL_SCAN(store, ...) SQL_START(store, SQL_IN_PIECES, __VA_ARGS__)
/* Gives nothing, and so need not wait: its failure may come to light only at store_end. */
#define SQL_RUN(store, ...) sql_run(SQL_START(store, SQL_UNREAD, __VA_ARGS__))
/* Gives the number of rows changed. */
#define SQL_CHANGED(store, ...) sql_changed(SQL_QUERY(store, __VA_ARGS__))
/* Gives the first column of the first row, or 0 when there is none. */
#define SQL_INT(store, ...) sql_first_int(SQL_QUERY(store, __VA_ARGS__))

/* Whole operations of one statement, which give what store_end or store_end_json does. */
#define STORE_READ_ARRAY(store, error, ...)                                                        \
    (store_begin(store, STORE_READ),                                                               \
     store_end_json(store, sql_array(SQL_QUERY(store, __VA_ARGS__)), error))
#define STORE_READ_INT(store, out, error, ...)                                                     \
    (store_begin(store, STORE_READ), *(out) = SQL_INT(store, __VA_ARGS__),                         \
     store_end(store, true, error))
#define STORE_RUN(store, error, ...)                                                               \
    (store_begin(store, STORE_WRITE), SQL_RUN(store, __VA_ARGS__), store_end(store, true, error))

/* Rows are released when they run out, by sql_done, or else by store_end. */
bool sql_next(Rows *rows);
void sql_done(Rows *rows);

/* Columns count from 0. Text and blobs are good until the next row; a null gives NULL or 0. */
bool sql_is_null(Rows *rows, int column);
int64_t sql_int(Rows *rows, int column);
double sql_real(Rows *rows, int column);
double sql_real_or_nan(Rows *rows, int column);
const char *sql_text(Rows *rows, int column);
const char *sql_copy(Rows *rows, int column, Arena *arena);
const void *sql_blob(Rows *rows, int column, size_t *length);
/* Parses a column that holds JSON. The caller owns the result. */
cJSON *sql_json(Rows *rows, int column);
const cJSON *sql_copy_json(Rows *rows, int column, Arena *arena);

/* The current row as an object, by column name. A column named like "won:bool" or "metrics:json"
 * is converted, and loses the suffix. The caller owns the result. */
cJSON *sql_object(Rows *rows);
/* The first column of all the remaining rows. */
Ids sql_ids(Rows *rows, Arena *arena);
/* All the remaining rows, as an array of such objects, or with one column, of its values. */
cJSON *sql_array(Rows *rows);

/* Fails the operation for a reason of the product's own, unless it has failed already. */
void sql_fail(Store *store, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
bool sql_ok(const Store *store);
/* Reports from several servers are stored at once, and each locks its session. Before one reads or
 * writes what sessions share, it takes a turn, which it then has until it commits. */
void sql_take_turn(Store *store);

/* Tells every server on this database of a change, once the transaction commits. */
void sql_announce(Store *store, const char *kind, int64_t game_id, int64_t session_id);
/* Announces that a game's values or advice may have changed, and outdates its cached balances. */
void sql_touch_values(Store *store, int64_t game_id);

typedef struct {
    int64_t seen, dropped, stored;
} SiteGrowth;

/* Adds to a site's totals in a build, when the transaction commits. */
void sql_add_to_build(Store *store, int64_t build_id, int64_t site_id, SiteGrowth growth);

/* Makes SQLite's file differ from every earlier copy, so that one written over it is noticed. */
void sql_age_files(Store *store);

/* What the macros are made of. */
typedef enum { SQL_WHOLE, SQL_IN_PIECES, SQL_UNREAD } SqlUse;
Rows *sql_query(Store *store, SqlUse use, const char *text, const SqlValue *arguments, int count);
void sql_run(Rows *rows);
int64_t sql_changed(Rows *rows);
int64_t sql_first_int(Rows *rows);

enum { SQL_MAX_ARGUMENTS = 16 };
/* clang-format off */
#define SQL_OF(x) _Generic((x),                                                                    \
    char *: sql_of_text, const char *: sql_of_text, cJSON *: sql_of_json,                          \
    const cJSON *: sql_of_json, double: sql_of_real, SqlValue: sql_of_value, default: sql_of_int)(x)
/* clang-format on */
#define SQL_ZEROS 0, 0, 0, 0, 0, 0, 0, 0
#define SQL_START(store, use, ...)                                                                 \
    sql_query(store, use, SQL_PAD(__VA_ARGS__, SQL_ZEROS, SQL_ZEROS, 0), SQL_MAX_ARGUMENTS)
#define SQL_PAD(...) SQL_BIND(__VA_ARGS__)
#define SQL_FOUR(a, b, c, d) SQL_OF(a), SQL_OF(b), SQL_OF(c), SQL_OF(d)
#define SQL_BIND(text, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                        \
    text, (const SqlValue[]) {                                                                     \
        SQL_FOUR(a, b, c, d), SQL_FOUR(e, f, g, h), SQL_FOUR(i, j, k, l), SQL_FOUR(m, n, o, p)     \
    }
