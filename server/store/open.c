/* Naming a database, without giving its password away; opening it; and bringing it up to date. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/os/clock.h"
#include "base/os/library.h"
#include "server/store/connection.h"
#include "server/store/store.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool store_is_postgres(const char *address) {
    return starts_with(address, "postgresql://") || starts_with(address, "postgres://");
}

/* Neither message repeats the address, since there is no telling which part is the password. */
bool store_check_address(const char *address, Error *error) {
    if (!store_is_postgres(address))
        return !(strstr(address, ":/") || strstr(address, "password=")) ||
               error_set(error, ERROR_INVALID, "a database is a file, or an address like %s",
                         STORE_EXAMPLE_ADDRESS);
    const char *rest = strstr(address, "://") + 3, *last = strrchr(rest, '@');
    return !last || last == rest + strcspn(rest, "@/?") ||
           error_set(error, ERROR_INVALID,
                     "the database's address is unclear: in a name or password, write @ as %%40,"
                     " / as %%2F and ? as %%3F");
}

const char *store_public_name(Arena *arena, const char *address) {
    if (!store_is_postgres(address)) return arena_strdup(arena, address);
    const char *user = strstr(address, "://") + 3, *at = strrchr(user, '@');
    const char *user_end = at ? user + strcspn(user, ":@") : user, *place = at ? at : user;
    return arena_printf(arena, "%.*s%.*s", (int)(user_end - address), address,
                        (int)strcspn(place, "?"), place);
}

/* In order. A database's version is how many of them it has had. */
extern const Embedded store_migrations[];

int64_t store_now(void) { return clock_wall_ms(); }

Strings sql_tables(Arena *arena) {
    static const char start[] = "\nCREATE TABLE ";
    Strings tables = {0};
    for (const Embedded *migration = store_migrations; migration->name; migration++)
        for (const char *at = migration->start; (at = strstr(at, start));) {
            at += strlen(start);
            LIST_PUSH(arena, &tables, arena_copy(arena, at, strcspn(at, " (")));
        }
    return tables;
}

static int64_t latest_version(void) {
    int64_t count = 0;
    while (store_migrations[count].name) count++;
    return count;
}

int64_t sql_read_version(Store *store) {
    int64_t version = store->driver->version(store);
    if (version > latest_version())
        sql_fail(store, ERROR_INVALID,
                 "%s is from a newer gamespect: its schema is version %" PRId64
                 ", and gamespect " GAMESPECT_VERSION " knows up to %" PRId64,
                 store->name, version, latest_version());
    if (version < 0) sql_fail(store, ERROR_INVALID, "%s is not a gamespect database", store->name);
    return version;
}

static bool migrate(Store *store, Error *error) {
    store_begin(store, STORE_WRITE);
    /* Read again, now under the lock: another process may have been first. */
    for (int64_t i = sql_read_version(store); sql_ok(store) && i < latest_version(); i++)
        sql_script(store, store_migrations[i].start);
    store->driver->set_version(store, latest_version());
    return store_end(store, true, error);
}

static bool make_ready(Store *store, StoreOpening opening, Error *error) {
    store_begin(store, STORE_READ);
    int64_t version = sql_read_version(store);
    if (version == 0 && opening == STORE_EXISTING)
        sql_fail(store, ERROR_NOT_FOUND, STORE_IS_MISSING, store->name);
    if (!store_end(store, true, error) || !store->driver->configure(store, version == 0, error))
        return false;
    if (version < latest_version() && !migrate(store, error)) return false;
    /* A database that cannot be written can still be read. */
    store_bury_servers(store, NULL);
    return true;
}

Store *sql_connect(const char *address, StoreOpening opening, Error *error) {
    if (!store_check_address(address, error)) return NULL;
    /* libpq and what it needs take milliseconds to load, which a user of SQLite is spared. */
    const Driver *driver = store_is_postgres(address)
                               ? install_load("postgres", "postgres_driver", error)
                               : &sqlite_driver;
    if (!driver) return NULL;
    Store *store = calloc(1, sizeof *store);
    if (!store) {
        error_no_memory(error);
        return NULL;
    }
    store->driver = driver;
    store->name = store_public_name(&store->arena, address);
    if (driver->connect(store, address, opening, error)) return store;
    store_close(store);
    return NULL;
}

Store *store_open(const char *address, StoreOpening opening, Error *error) {
    Store *store = sql_connect(address, opening, error);
    if (store && make_ready(store, opening, error)) return store;
    store_close(store);
    return NULL;
}

const char *store_identity(Store *store, Arena *arena, Error *error) {
    const char *token = "";
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store, "SELECT token FROM store_identity");
    while (sql_next(rows)) token = sql_copy(rows, 0, arena);
    return store_end(store, true, error) ? token : NULL;
}

void store_close(Store *store) {
    if (!store) return;
    sql_forget_statements(store);
    store->driver->close(store);
    arena_free(&store->arena);
    free(store);
}

void store_insist_on(Store *store, const char *identity) {
    store->identity = arena_strdup(&store->arena, identity);
}

bool store_is_gone(const Store *store) { return store->files.loss || store->is_replaced; }
