/* A SQLite file with the tables of `gamespect sql` as plain ones. SQLite cannot write to a stream,
 * so the file is made in the temporary folder, and then sent. */

#include <stdio.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/query/database.h"
#include "server/routes/export/export.h"

enum { READ_SIZE = 1 << 16 };

static bool copy_table(Database *database, const Table *table, Error *error) {
    return database_create_plain(database, "copy", table, error) &&
           database_run(database, error, "INSERT INTO copy.\"%w\" SELECT * FROM main.\"%w\"",
                        table->name, table->name) &&
           database_index(database, "copy", table, error);
}

static bool is_wanted(const Export *export, const HitSource *source, const Table *table) {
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

static bool send_file(Export *export, FILE *file, Error *error) {
    for (;;) {
        char *room = text_reserve(&export->out, READ_SIZE);
        if (!room) return error_no_memory(error);
        size_t length = fread(room, 1, READ_SIZE, file);
        if (!length) return !ferror(file) || error_from_errno(error, "cannot read the export back");
        text_commit(&export->out, length);
        if (!export_pass_on(export, error)) return false;
    }
}

bool export_sqlite(Export *export, Error *error) {
    HitSource *source = export_source(export, error);
    Database *database = source ? database_open(source, error) : NULL;
    if (!database) return false;
    char *path = arena_printf(source->arena, "%s/gamespect-export-XXXXXX", path_temporary());
    if (!fs_make_unique_file(path)) return error_from_errno(error, "cannot make the file %s", path);
    FILE *file = fopen(path, "rb");
    bool ok = file ? database_run(database, error, "ATTACH %Q AS copy", path)
                   : error_from_errno(error, "cannot read %s", path);
    /* Both have it open, so nothing is left behind however the process ends. */
    fs_remove(path);
    ok = ok && copy_tables(export, database, error) && send_file(export, file, error);
    if (file) fclose(file);
    return ok;
}
