/* The driver for PostgreSQL, which is the module postgres.so. */
#include <string.h>

#include "base/os/library.h"
#include "server/store/postgres/dialect.h"
#include "server/store/postgres/link.h"
#include "server/store/postgres/statement.h"

static bool configure(Store *store, bool is_new, Error *error) {
    const char *encoding = PQparameterStatus(link_of(store)->connection, "server_encoding");
    return !is_new || (encoding && strcmp(encoding, "UTF8") == 0) ||
           error_set(error, ERROR_INVALID,
                     "%s cannot hold every name; make it with createdb -E UTF8 -T template0",
                     store->name);
}

#define OWN_TABLES "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()"

static int64_t read_version(Store *store) {
    if (SQL_INT(store, OWN_TABLES " AND tablename = 'gamespect'"))
        return SQL_INT(store, "SELECT version FROM gamespect");
    return SQL_INT(store, OWN_TABLES " LIMIT 1") ? -1 : 0;
}

static void set_version(Store *store, int64_t version) {
    SQL_RUN(store, "UPDATE gamespect SET version = ?1", version);
}

static void check_identity(Store *store) {
    if (!store->identity) return;
    bool is_same = SQL_INT(store, "SELECT 1 FROM store_identity WHERE token = ?1", store->identity);
    if (!sql_ok(store)) return;
    store->is_replaced = !is_same;
    if (store->is_replaced)
        sql_fail(store, ERROR_SYSTEM,
                 "%s was replaced by another database while it was open; nothing more is stored"
                 " until gamespect is started again",
                 store->name);
}

/* A reader sees one moment. A writer holds a lock that only reports share, and sees all that was
 * committed before it got that. One that has stalled with the lock is cut off.
 *
 * A report finds each row by its key. Without being told so, the planner would scan a table that
 * was small when it was last measured, and keep that plan as the table grows. */
static void begin(Store *store, StoreAccess access) {
    link_revive(store);
    SQL_RUN(store, access == STORE_READ ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
                                        : "BEGIN ISOLATION LEVEL READ COMMITTED");
    link_begun(store);
    check_identity(store);
    if (access == STORE_READ) return;
    SQL_RUN(store, "SET LOCAL idle_in_transaction_session_timeout = '20s'");
    if (access == STORE_REPORT) SQL_RUN(store, "SET LOCAL enable_seqscan = off");
    SQL_RUN(store,
            access == STORE_REPORT ? "SELECT pg_advisory_xact_lock_shared(?1)"
                                   : "SELECT pg_advisory_xact_lock(?1)",
            STORE_APPLICATION_ID);
}

static void settle(Store *store) { PQclear(link_answer(store)); }

/* Any failed statement spoils the transaction, until it is rolled back to before that one. */
static bool recover(Store *store, const char *rollback) {
    PGconn *connection = link_of(store)->connection;
    settle(store);
    if (rollback) return link_check(store, PQexec(connection, rollback));
    return PQtransactionStatus(connection) == PQTRANS_INTRANS || link_check(store, NULL);
}

static void script(Store *store, const char *text) {
    Text translated = {0};
    dialect_translate(text, &translated);
    if (translated.failed) sql_fail(store, ERROR_SYSTEM, "out of memory");
    settle(store);
    if (sql_ok(store)) link_check(store, PQexec(link_of(store)->connection, translated.data));
    text_free(&translated);
}

MODULE_EXPORT const Driver postgres_driver = {
    .is_postgres = true,
    .connect = link_connect,
    .configure = configure,
    .close = link_close,
    .describe = link_describe,
    .version = read_version,
    .set_version = set_version,
    .begin = begin,
    .ended = settle,
    .settle = settle,
    .recover = recover,
    .script = script,
    .prepare = statement_prepare,
    .start = statement_start,
    .step = statement_step,
    .changed = statement_changed,
    .reset = statement_reset,
    .finalize = statement_finalize,
    .column_count = statement_column_count,
    .column_name = statement_column_name,
    .type = statement_type,
    .integer = statement_integer,
    .real = statement_real,
    .text = statement_text,
    .blob = statement_blob,
};
