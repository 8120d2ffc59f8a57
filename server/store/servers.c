/* Which servers are alive. One on this machine is known by its process, and any by its beat. */
#include <inttypes.h>
#include <stdio.h>

#include "base/os/os.h"
#include "server/store/sql.h"

enum { SILENCE_MS = 6 * SERVER_BEAT_MS };

/* A process id means something only on one machine, and there in one container. */
static const char *this_host(Arena *arena) {
    return arena_printf(arena, "%s/%" PRIu64, os_host_name(arena), os_process_space());
}

/* The || keeps the index by status from being chosen. */
static void change_status(Store *store, const char *server, const char *from, const char *to) {
    Rows *rows = SQL_QUERY(store,
                           "UPDATE sessions SET status = ?3 WHERE server = ?1 AND status || '' = ?2"
                           " RETURNING game_id, id",
                           server, from, to);
    while (sql_next(rows)) sql_announce(store, CHANGE_SESSION, sql_int(rows, 0), sql_int(rows, 1));
}

bool store_server_alive(Store *store, const char *server, Error *error) {
    store_begin(store, STORE_REPORT);
    if (!SQL_CHANGED(store, "UPDATE servers SET seen = ?2 WHERE id = ?1", server, store_now())) {
        Arena arena = {0};
        SQL_RUN(store, "INSERT INTO servers VALUES (?1, ?2, ?3, ?4)", server, this_host(&arena),
                os_process_id(), store_now());
        arena_free(&arena);
        sql_age_files(store);
        /* It may have been taken for dead while its machine slept. */
        change_status(store, server, "lost", "live");
    }
    return store_end(store, true, error);
}

bool store_server_stopped(Store *store, const char *server, Error *error) {
    store_begin(store, STORE_WRITE);
    change_status(store, server, "live", "lost");
    SQL_RUN(store, "DELETE FROM servers WHERE id = ?1", server);
    return store_end(store, true, error);
}

bool store_bury_servers(Store *store, Error *error) {
    Arena arena = {0};
    Strings dead = {0};
    store_begin(store, STORE_READ);
    Rows *rows =
        SQL_QUERY(store, "SELECT id, host = ?1, pid, seen FROM servers", this_host(&arena));
    while (sql_next(rows)) {
        bool gone = sql_int(rows, 1) && !os_process_exists((int)sql_int(rows, 2));
        if (gone || sql_int(rows, 3) < store_now() - SILENCE_MS)
            LIST_PUSH(&arena, &dead, sql_copy(rows, 0, &arena));
    }
    bool ok = store_end(store, true, error);
    for (size_t i = 0; ok && i < dead.count; i++)
        ok = store_server_stopped(store, dead.items[i], error);
    arena_free(&arena);
    return ok;
}
