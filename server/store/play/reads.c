#include "server/store/play/reads.h"

#include "server/store/sql.h"

/* Every session says much the same, so most find nothing to write, and keep nobody waiting. */
static bool add_read(Store *store, int64_t build_id, const char *name) {
    if (SQL_INT(store, "SELECT 1 FROM build_reads WHERE build_id = ?1 AND name = ?2", build_id,
                name))
        return false;
    sql_take_turn(store);
    SQL_RUN(store, "INSERT INTO build_reads VALUES (?1, ?2) ON CONFLICT DO NOTHING", build_id,
            name);
    return true;
}

bool store_add_reads(Store *store, const Session *session, Strings names, Error *error) {
    store_begin(store, STORE_WRITE);
    bool is_news = add_read(store, session->build_id, "");
    for (size_t i = 0; i < names.count; i++)
        is_news |= add_read(store, session->build_id, names.items[i]);
    if (is_news) sql_announce(store, CHANGE_SESSION, session->game_id, session->id);
    return store_end(store, true, error);
}

bool store_reads(Store *store, Arena *arena, int64_t build_id, NameSet *out, Error *error) {
    store_begin(store, STORE_READ);
    Rows *rows = SQL_QUERY(store,
                           "SELECT r.name FROM builds a JOIN builds b USING (game_id, origin)"
                           " JOIN build_reads r ON r.build_id = b.id WHERE a.id = ?1",
                           build_id);
    while (sql_next(rows)) names_number(arena, out, sql_text(rows, 0));
    return store_end(store, true, error);
}
