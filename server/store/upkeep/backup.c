#include <sqlite3.h>
#include <stdio.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/store/upkeep/shared.h"

static bool copy_rows_into(Store *store, const char *draft, Error *error) {
    Store *copy = store_open(draft, STORE_CREATE, error);
    bool ok = copy && store_copy(store, copy, &(Copied){0}, error);
    store_close(copy);
    return ok;
}

bool sql_write_copy(Store *store, const char *draft, Error *error) {
    if (store->driver->is_postgres) return copy_rows_into(store, draft, error);
    char *statement = sqlite3_mprintf("VACUUM INTO '%s%q'", draft[0] == '/' ? "" : "./", draft);
    if (!statement) return error_no_memory(error);
    int code = sqlite3_exec(store->db, statement, NULL, NULL, NULL);
    sqlite3_free(statement);
    return code == SQLITE_OK || error_set(error, ERROR_SYSTEM, "%s", sqlite3_errmsg(store->db));
}

bool sql_sync_folder(const char *path) {
    Arena arena = {0};
    bool ok = fs_sync(path_join(&arena, path_folder(&arena, path), "."));
    arena_free(&arena);
    return ok;
}

/* The copy gets its name only when it is whole and on the disk. */
bool store_back_up(Store *store, const char *path, Error *error) {
    if (path_exists(path))
        return error_set(error, ERROR_CONFLICT, "%s exists already; a backup needs a new name",
                         path);
    Arena arena = {0};
    char *draft = arena_printf(&arena, "%s.part-XXXXXX", path);
    bool is_made = fs_make_unique_file(draft);
    bool ok = is_made && sql_write_copy(store, draft, error);
    if (is_made && !ok)
        error_prefix(error, "cannot write %s", path);
    else if (!ok || !fs_sync(draft) || !fs_rename(draft, path) || !sql_sync_folder(path))
        ok = error_from_errno(error, "cannot write %s", path);
    if (is_made && !ok) fs_remove(draft);
    arena_free(&arena);
    return ok;
}
