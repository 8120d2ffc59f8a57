/* A SQLite file with the tables of `gamespect sql` as plain ones. SQLite cannot write to a stream,
 * so the file is made in the temporary folder, and then sent. */
#include <stdlib.h>
#include <unistd.h>

#include "server/query/database.h"
#include "server/routes/export/export.h"

enum { READ_SIZE = 1 << 16 };

static bool copy_table(Database *database, const Table *table, Error *error) {
    return database_create_plain(database, "copy", table, error) &&
           database_run(database, error, "INSERT INTO copy.\"%w\" SELECT * FROM main.\"%w\"",
                        table->name, table->name) &&
           database_index(database, "copy", table, error);
}

static bool is_wanted(const Export *export, const Source *source, const Table *table) {
    if (!table->of_hits) return table->kind == SCAN_SESSIONS || export->depth >= EXPORT_ROUNDS;
    return export->depth == EXPORT_HITS && table_passes(table, source->pointcut);
}

static bool copy_tables(Export *export, Database *database, Error *error) {
    if (!database_run(database, error,
                      "PRAGMA copy.journal_mode = OFF; PRAGMA copy.synchronous = OFF; BEGIN"))
        return false;
    for (size_t i = 0; i < database->tables.count; i++) {
        Table *table = database->tables.items[i];
        if (is_wanted(export, database->source, table) &&
            !(database_fill(database, table, error) && copy_table(database, table, error)))
            return false;
    }
    return database_run(database, error, "COMMIT");
}

static bool send_file(Export *export, int file, Error *error) {
    for (;;) {
        char *room = text_reserve(&export->out, READ_SIZE);
        if (!room) return error_no_memory(error);
        ssize_t length = read(file, room, READ_SIZE);
        if (length <= 0) return !length || error_from_errno(error, "cannot read the export back");
        text_commit(&export->out, (size_t)length);
        if (!export_pass_on(export, error)) return false;
    }
}

bool export_sqlite(Export *export, Error *error) {
    Source *source = export_source(export, error);
    Database *database = source ? database_open(source, error) : NULL;
    if (!database) return false;
    const char *folder = getenv("TMPDIR");
    char *path = arena_printf(source->arena, "%s/gamespect-export-XXXXXX",
                              folder && folder[0] ? folder : "/tmp");
    int file = mkstemp(path);
    if (file < 0) return error_from_errno(error, "cannot make the file %s", path);
    bool ok = database_run(database, error, "ATTACH %Q AS copy", path);
    /* Both have it open, so nothing is left behind however the process ends. */
    unlink(path);
    ok = ok && copy_tables(export, database, error) && send_file(export, file, error);
    close(file);
    return ok;
}
