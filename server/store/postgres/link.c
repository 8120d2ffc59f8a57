#include "server/store/postgres/link.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_UNANSWERED = 512 };

/* Only libpq's first line says what happened. The server's details would quote the data. */
static void describe(const Store *store, const PGresult *result, Error *error) {
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *text = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!text) text = PQerrorMessage(link_of(store)->connection);
    /* Sending the same again would help with neither bad data nor data past a limit. */
    ErrorKind kind = state && strncmp(state, "22", 2) == 0   ? ERROR_INVALID
                     : state && strncmp(state, "54", 2) == 0 ? ERROR_LIMIT
                                                             : ERROR_SYSTEM;
    error_set(error, kind, "%s: %.*s", store->name, (int)strcspn(text, "\n"),
              *text ? text : "the connection is lost");
}

static bool succeeded(Store *store, const PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return true;
    Error error;
    describe(store, result, &error);
    sql_fail(store, error.kind, "%s", error.message);
    return false;
}

bool link_check(Store *store, PGresult *result) {
    bool ok = succeeded(store, result);
    PQclear(result);
    return ok;
}

static void ignore_notice(void *unused, const char *message) { (void)unused, (void)message; }

/* Compiling a plan takes longer than any of our queries, and a float must keep all its digits. A
 * commit must reach the disk before it is acknowledged, and a setting that asks for more stays.
 * The argument says whether all this lasts for one transaction only. */
#define SETTINGS(local)                                                                            \
    "SELECT set_config(name, value, " local ") FROM (VALUES ('lock_timeout', '30s'),"              \
    " ('jit', 'off'), ('extra_float_digits', '3'), ('bytea_output', 'hex'),"                       \
    " ('standard_conforming_strings', 'on'), ('synchronous_commit',"                               \
    " replace(current_setting('synchronous_commit'), 'off', 'on'))) AS settings (name, value)"
static_assert(STORE_LOCK_WAIT_MS == 30000, "lock_timeout must be the same");

/* A pooler gives its clients process ids of its own making. */
static PGresult *apply_settings(PgLink *link) {
    if (PQstatus(link->connection) != CONNECTION_OK) return NULL;
    PGresult *result = PQexec(link->connection, "SELECT pg_backend_pid()");
    if (PQresultStatus(result) != PGRES_TUPLES_OK) return result;
    link->is_pooled = strtol(PQgetvalue(result, 0, 0), NULL, 10) != PQbackendPID(link->connection);
    if (link->is_pooled) return result;
    PQclear(result);
    return PQexec(link->connection, SETTINGS("false"));
}

void link_begun(Store *store) {
    if (link_of(store)->is_pooled) SQL_RUN(store, SETTINGS("true"));
}

static bool is_readable(const char *address) {
    PQconninfoOption *options = PQconninfoParse(address, NULL);
    PQconninfoFree(options);
    return options;
}

/* What comes before the address is a default that it can override. The timeouts find a server that
 * has gone silent within half a minute. */
bool link_connect(Store *store, const char *address, StoreOpening opening, Error *error) {
    (void)opening;
    const char *const keys[] = {
        "connect_timeout",           "keepalives_idle", "keepalives_interval", "tcp_user_timeout",
        "fallback_application_name", "dbname",          "client_encoding",     NULL};
    const char *const values[] = {"5", "10", "5", "20000", "gamespect", address, "UTF8", NULL};
    PgLink *link = store->db = ARENA_NEW(&store->arena, PgLink);
    /* libpq's own message would quote the address, or the part that is wrong. */
    if (!is_readable(address))
        return error_set(error, ERROR_INVALID,
                         "libpq cannot read the database's address: check the options after ?, and"
                         " write %% as %%25 and & as %%26");
    link->connection = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(link->connection, ignore_notice, NULL);
    PGresult *result = apply_settings(link);
    bool ok = PQresultStatus(result) == PGRES_TUPLES_OK;
    if (!ok) describe(store, result, error);
    PQclear(result);
    return ok;
}

void link_close(Store *store) { PQfinish(link_of(store)->connection); }

void link_describe(Store *store, cJSON *place, cJSON *login) {
    static const char passed_on[] = " host port dbname sslmode sslrootcert connect_timeout"
                                    " keepalives_idle keepalives_interval tcp_user_timeout ";
    PGconn *connection = link_of(store)->connection;
    PQconninfoOption *options = PQconninfo(connection);
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        char word[64];
        snprintf(word, sizeof word, " %s ", option->keyword);
        if (option->val && strstr(passed_on, word))
            json_put(place, option->keyword, json_string(option->val));
    }
    PQconninfoFree(options);
    json_put(login, "user", json_string(PQuser(connection)));
    json_put(login, "password", json_string(PQpass(connection)));
}

void link_revive(Store *store) {
    PgLink *link = link_of(store);
    /* A server that has hung up left its last words, and then the end of the stream. */
    PQconsumeInput(link->connection);
    if (PQconsumeInput(link->connection) && PQtransactionStatus(link->connection) == PQTRANS_IDLE &&
        PQpipelineStatus(link->connection) == PQ_PIPELINE_OFF)
        return;
    sql_forget_statements(store);
    link->unanswered = 0;
    PQreset(link->connection);
    link_check(store, apply_settings(link));
}

PGconn *link_pipeline(Store *store) {
    PgLink *link = link_of(store);
    if (link->unanswered >= MAX_UNANSWERED) PQclear(link_answer(store));
    PQenterPipelineMode(link->connection);
    return link->connection;
}

void link_sent(Store *store, int sent) {
    if (sent)
        link_of(store)->unanswered++;
    else
        link_check(store, NULL);
}

PGresult *link_answer(Store *store) {
    PgLink *link = link_of(store);
    PGconn *connection = link->connection;
    if (!link->unanswered) return NULL;
    bool ok = PQpipelineSync(connection) || link_check(store, NULL);
    PGresult *last = NULL;
    /* After each statement's result comes a NULL, and after them all the answer to the sync. */
    for (; link->unanswered && PQstatus(connection) == CONNECTION_OK; link->unanswered--) {
        PQclear(last);
        last = PQgetResult(connection);
        ok = succeeded(store, last) && ok;
        PQclear(PQgetResult(connection));
    }
    PGresult *sync = PQstatus(connection) == CONNECTION_OK ? PQgetResult(connection) : NULL;
    if (PQresultStatus(sync) != PGRES_PIPELINE_SYNC) ok = succeeded(store, sync) && false;
    PQclear(sync);
    link->unanswered = 0;
    PQexitPipelineMode(connection);
    if (ok) return last;
    PQclear(last);
    return NULL;
}
