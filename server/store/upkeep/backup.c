#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/store/upkeep/copying.h"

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

/* Some file systems cannot sync a folder, and say so with EINVAL. */
bool sql_sync_folder(const char *path) {
    Arena arena = {0};
    int folder = open(dirname(arena_strdup(&arena, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = folder >= 0 && (fsync(folder) == 0 || errno == EINVAL);
    if (folder >= 0) close(folder);
    arena_free(&arena);
    return ok;
}

/* The copy gets its name only when it is whole and on the disk. */
bool store_back_up(Store *store, const char *path, Error *error) {
    if (access(path, F_OK) == 0)
        return error_set(error, ERROR_CONFLICT, "%s exists already; a backup needs a new name",
                         path);
    Arena arena = {0};
    char *draft = arena_printf(&arena, "%s.part-XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    bool ok = file >= 0 && sql_write_copy(store, draft, error);
    if (file >= 0 && !ok)
        error_prefix(error, "cannot write %s", path);
    else if (!ok || fsync(file) != 0 || rename(draft, path) != 0 || !sql_sync_folder(path))
        ok = error_from_errno(error, "cannot write %s", path);
    if (file >= 0) close(file);
    if (file >= 0 && !ok) unlink(draft);
    arena_free(&arena);
    return ok;
}
