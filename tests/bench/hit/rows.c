/* The usual way to store hits: one indexed row for each, in SQLite, with the store's own settings.
 *
 *     rows DATABASE HITS */
#include <sqlite3.h>
#include <stdio.h>

#include "amounts.h"

enum { ROWS_PER_COMMIT = 50000 };

int main(int argc, char **argv) {
    sqlite3 *db;
    sqlite3_stmt *insert;
    if (argc != 3 || sqlite3_open(argv[1], &db)) return 2;
    sqlite3_exec(db,
                 "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                 "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000;"
                 "CREATE TABLE hits (session, round, site, time, ship, amount, amount_out);"
                 "CREATE INDEX hits_by_round ON hits (session, round, site); BEGIN",
                 NULL, NULL, NULL);
    sqlite3_prepare_v2(db, "INSERT INTO hits VALUES (1, 1, 1, ?, ?, ?, ?)", -1, &insert, NULL);
    amounts_roll();
    for (long i = 0, hits = atol(argv[2]); i < hits; i++) {
        sqlite3_bind_int64(insert, 1, i / 1000);
        sqlite3_bind_int(insert, 2, i & 7);
        sqlite3_bind_int(insert, 3, amount_at(i));
        sqlite3_bind_int(insert, 4, (int)(amount_at(i) * 1.25 + 0.5));
        if (sqlite3_step(insert) != SQLITE_DONE) return 1;
        sqlite3_reset(insert);
        if (i % ROWS_PER_COMMIT == 0) sqlite3_exec(db, "COMMIT; BEGIN", NULL, NULL, NULL);
    }
    sqlite3_finalize(insert);
    return sqlite3_exec(db, "COMMIT", NULL, NULL, NULL) || sqlite3_close(db);
}
