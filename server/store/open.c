/* Opening a database, and bringing it up to date. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/embedded.h"
#include "server/store/connection.h"
#include "server/store/sessions.h"

/* In order. A database's version is how many of them it has had. */
extern const Embedded store_migrations[];

enum { APPLICATION_ID = 0x47535043 /* "GSPC" */, LOCK_WAIT_MS = 30000, LOG_WAIT_MS = 1000 };

int64_t store_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* SQLite's own handler backs off to 100 ms, and would miss the short gaps between the commits of a
 * busy server. */
static int wait_for_lock(void *unused, int attempts) {
    (void)unused;
    usleep(1000);
    return attempts < LOCK_WAIT_MS;
}

void sql_release_space(Store *store, bool thoroughly) {
    SQL_RUN(store, "PRAGMA incremental_vacuum");
    store->empties_log |= thoroughly;
}

/* Writers wait while this waits for readers, so it soon gives up. The log is then emptied when the
 * last connection closes. */
void sql_empty_log(Store *store) {
    store->empties_log = false;
    sqlite3_busy_timeout(store->db, LOG_WAIT_MS);
    sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_handler(store->db, wait_for_lock, NULL);
}

static int64_t latest_version(void) {
    int64_t count = 0;
    while (store_migrations[count].name) count++;
    return count;
}

static int64_t read_version(Store *store) {
    int64_t application = SQL_INT(store, "PRAGMA application_id");
    int64_t version = SQL_INT(store, "PRAGMA user_version");
    bool empty = !application && !version && !SQL_INT(store, "SELECT count(*) FROM sqlite_schema");
    if (version > latest_version())
        sql_fail(store, ERROR_INVALID,
                 "%s is from a newer gamespect, or another program: its schema is version %" PRId64
                 ", and gamespect " GAMESPECT_VERSION " knows up to %" PRId64,
                 store->path, version, latest_version());
    if (!empty && (application != APPLICATION_ID || version < 1))
        sql_fail(store, ERROR_INVALID, "%s is not a gamespect database", store->path);
    return version;
}

static bool migrate(Store *store, Error *error) {
    store_begin(store, STORE_WRITE);
    /* Read again, now under the lock: another process may have been first. */
    for (int64_t i = read_version(store); sql_ok(store) && i < latest_version(); i++)
        sql_script(store, store_migrations[i].start);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
             APPLICATION_ID, latest_version());
    sql_script(store, stamp);
    return store_end(store, true, error);
}

/* With these a commit survives any crash of a process, and a power cut can cost the latest commits
 * but not the file. Changing the journal does not wait for its lock, hence the loop. */
static bool configure(Store *store, bool is_new, Error *error) {
    static const char settings[] =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
        "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000;"
        "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON";
    /* Only a file with no pages yet can be told to shrink when asked. */
    if (is_new) sqlite3_exec(store->db, "PRAGMA auto_vacuum = INCREMENTAL", NULL, NULL, NULL);
    int code, attempts = 0;
    do code = sqlite3_exec(store->db, settings, NULL, NULL, NULL);
    while (code == SQLITE_BUSY && wait_for_lock(NULL, attempts += 100));
    return code == SQLITE_OK ||
           error_set(error, ERROR_SYSTEM, "%s: %s", store->path, sqlite3_errmsg(store->db));
}

static bool connect_to(Store *store, StoreOpening opening, Error *error) {
    if (opening == STORE_EXISTING && access(store->path, F_OK) != 0 && errno == ENOENT)
        return error_set(error, ERROR_NOT_FOUND,
                         "there is no database at %s; gamespect play and gamespect serve make one",
                         store->path);
    /* SQLite gives "", ":memory:" and "file:" meanings of its own, which "./" takes away. */
    char *file = sqlite3_mprintf("%s%s", store->path[0] == '/' ? "" : "./", store->path);
    if (!file) return error_no_memory(error);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (opening == STORE_CREATE) flags |= SQLITE_OPEN_CREATE;
    int code = sqlite3_open_v2(file, &store->db, flags, NULL);
    sqlite3_free(file);
    if (code != SQLITE_OK) {
        errno = sqlite3_system_errno(store->db);
        return error_from_errno(error, "cannot open the database %s", store->path);
    }
    sqlite3_busy_handler(store->db, wait_for_lock, NULL);
    return true;
}

static bool make_ready(Store *store, Error *error) {
    store_begin(store, STORE_READ);
    int64_t version = read_version(store);
    if (!store_end(store, true, error) || !configure(store, version == 0, error)) return false;
    if (version < latest_version() && !migrate(store, error)) return false;
    /* A database that cannot be written can still be read. */
    store_bury_servers(store, NULL);
    return true;
}

Store *store_open(const char *path, StoreOpening opening, Error *error) {
    Store *store = calloc(1, sizeof *store);
    bool ok = store && (store->path = strdup(path)) ? connect_to(store, opening, error)
                                                    : error_no_memory(error);
    if (ok && store && make_ready(store, error)) return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (!store) return;
    sql_forget_statements(store);
    sqlite3_close(store->db);
    free(store->path);
    free(store);
}
