/* Putting a backup in a database's place. All the work is done on a *draft*, a checked copy of the
 * backup, which then takes that place in one step. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/store/upkeep/shared.h"

#define IS_IN_USE "%s is in use; stop its servers, and whatever else has it open, and try again"

typedef struct {
    Arena *arena;
    const Restoring *asked;
    const char *place; /* The database's file, or what files about it are named after. */
    const char *draft, *kept;
    Restored *out;
} Restore;

static bool check_backup(Store *backup, Error *error) {
    store_begin(backup, STORE_READ);
    if (!sql_read_version(backup))
        sql_fail(backup, ERROR_INVALID, "%s is not a gamespect database", backup->name);
    Rows *rows = SQL_QUERY(backup, "PRAGMA integrity_check(1)");
    if (sql_next(rows) && strcmp(sql_text(rows, 0), "ok") != 0)
        sql_fail(backup, ERROR_INVALID, "%s is damaged", backup->name);
    return store_end(backup, true, error);
}

/* The backup is only read, so one from an older version stays as that version wrote it. */
static Store *make_draft(const Restore *restore, Error *error) {
    const char *path = restore->asked->backup;
    if (!fs_may_read(path)) {
        error_from_errno(error, "cannot read %s", path);
        return NULL;
    }
    Store *backup = sql_connect(path, STORE_EXISTING, error);
    bool ok = backup && check_backup(backup, error) &&
              (sql_write_copy(backup, restore->draft, error) ||
               error_prefix(error, "cannot write %s", restore->draft));
    store_close(backup);
    return ok ? store_open(restore->draft, STORE_EXISTING, error) : NULL;
}

/* A database that is too damaged to open has nothing to hand down. */
static bool ready_draft(const Restore *restore, Store *draft, Store *old, Error *error) {
    restore->out->has_inherited = old && sql_inherit(draft, old);
    store_begin(draft, STORE_WRITE);
    SQL_RUN(draft, "DELETE FROM servers");
    sql_settle_copy(draft, &restore->out->holds);
    return store_end(draft, true, error);
}

static bool replace_rows(const Restore *restore, Store *draft, Store *old, Error *error) {
    store_begin(old, STORE_READ);
    bool is_empty = !SQL_INT(old, "SELECT 1 FROM games UNION ALL SELECT 1 FROM grants LIMIT 1");
    if (SQL_INT(old, "SELECT 1 FROM servers LIMIT 1"))
        sql_fail(old, ERROR_CONFLICT, IS_IN_USE, old->name);
    if (!store_end(old, true, error) || !ready_draft(restore, draft, old, error)) return false;
    if (!is_empty && !restore->asked->discard) {
        if (!store_back_up(old, restore->kept, error)) return false;
        restore->out->kept = restore->kept;
    }
    Strings tables = sql_tables(restore->arena);
    const char *text = "TRUNCATE";
    for (size_t i = 0; i < tables.count; i++)
        text = arena_printf(restore->arena, "%s%s %s", text, i ? "," : "", tables.items[i]);
    store_begin(old, STORE_WRITE);
    if (SQL_INT(old, "SELECT 1 FROM servers LIMIT 1"))
        sql_fail(old, ERROR_CONFLICT, IS_IN_USE, old->name);
    sql_script(old, text);
    return store_end(old, store_copy(draft, old, &restore->out->holds, error), error);
}

static bool restore_postgres(const Restore *restore, Error *error) {
    Store *draft = make_draft(restore, error);
    Store *old = draft ? store_open(restore->asked->db, STORE_CREATE, error) : NULL;
    bool ok = old && replace_rows(restore, draft, old, error);
    store_close(old);
    store_close(draft);
    return ok;
}

/* Each of SQLite's connections holds a lock on a part of the file for as long as it is open. This
 * keeps them all out until the arena is freed. */
static bool lock_out(const Restore *restore, Arena *arena, Error *error) {
    const char *db = restore->asked->db;
    FsLocking locking = fs_lock(arena, restore->place);
    if (locking == FS_LOCK_BUSY) return error_set(error, ERROR_CONFLICT, IS_IN_USE, db);
    return locking == FS_LOCK_TAKEN || errno == ENOENT ||
           error_from_errno(error, "cannot open the database %s", db);
}

static bool keep_file(const Restore *restore, const char *suffix) {
    const char *path = arena_printf(restore->arena, "%s%s", restore->place, suffix);
    return fs_rename(path, arena_printf(restore->arena, "%s%s", restore->kept, suffix)) ||
           errno == ENOENT;
}

/* A server may run as another user than whoever restores its database. */
static bool take_permissions(const char *path, FsStatus old) {
    return old.kind == FS_MISSING || (fs_set_permissions(path, old.permissions & FS_ACCESS_BITS) &&
                                      (fs_set_owner(path, old) || errno == EPERM));
}

/* The old log goes before the draft comes, so that the two never meet, even after a power cut. */
static bool replace_file(const Restore *restore, Error *error) {
    static const char *const suffixes[] = {"", "-wal", "-journal", "-shm"};
    bool ok = take_permissions(restore->draft, fs_status(restore->place));
    for (size_t i = 0; ok && i < COUNT_OF(suffixes); i++) ok = keep_file(restore, suffixes[i]);
    ok = (ok && sql_sync_folder(restore->place) && fs_rename(restore->draft, restore->place) &&
          sql_sync_folder(restore->place)) ||
         error_from_errno(error, "cannot replace %s", restore->asked->db);
    for (size_t i = 0; ok && restore->asked->discard && i < COUNT_OF(suffixes); i++)
        fs_remove(arena_printf(restore->arena, "%s%s", restore->kept, suffixes[i]));
    if (path_exists(restore->kept)) restore->out->kept = restore->kept;
    return ok;
}

static bool restore_file(const Restore *restore, Error *error) {
    Arena trial = {0};
    bool is_free = lock_out(restore, &trial, error);
    arena_free(&trial);
    if (!is_free) return false;
    Store *draft = make_draft(restore, error);
    Store *old = draft ? store_open(restore->place, STORE_EXISTING, NULL) : NULL;
    bool ok = draft && ready_draft(restore, draft, old, error);
    store_close(old);
    /* Closing would move the draft's log into it too, but would not tell of a full disk. */
    ok = ok &&
         (sql_empty_log(draft) ||
          error_set(error, ERROR_SYSTEM, "cannot write %s; is its disk full?", restore->draft));
    store_close(draft);
    Arena held = {0};
    ok = ok && lock_out(restore, &held, error) && replace_file(restore, error);
    arena_free(&held);
    return ok;
}

static const char *name_kept(Arena *arena, const char *place) {
    for (int number = 1;; number++) {
        const char *name = arena_printf(arena, "%s.replaced-%d", place, number);
        if (!path_exists(name) && !path_exists(arena_printf(arena, "%s-wal", name))) return name;
    }
}

/* A database that is reached through a link stays where it is. */
static const char *find_place(Arena *arena, const char *db) {
    if (store_is_postgres(db)) return "gamespect.db";
    const char *target = fs_link_status(db).kind == FS_LINK ? path_real(arena, db) : NULL;
    return target ? target : db;
}

bool store_restore(Arena *arena, const Restoring *asked, Restored *out, Error *error) {
    *out = (Restored){0};
    if (!store_check_address(asked->db, error) || !store_check_address(asked->backup, error))
        return false;
    if (store_is_postgres(asked->backup))
        return error_set(error, ERROR_INVALID,
                         "a backup is a file, as gamespect backup writes one");
    if (fs_is_same(fs_status(asked->backup), fs_status(asked->db)))
        return error_set(error, ERROR_INVALID, "%s is the database itself", asked->backup);

    const char *place = find_place(arena, asked->db);
    char *draft = arena_printf(arena, "%s.part-XXXXXX", place);
    if (!fs_make_unique_file(draft))
        return error_from_errno(error, "cannot write beside %s", place);
    Restore restore = {arena, asked, place, draft, name_kept(arena, place), out};
    bool ok = (store_is_postgres(asked->db) ? restore_postgres : restore_file)(&restore, error);
    fs_remove(draft);
    return ok;
}
