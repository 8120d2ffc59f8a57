/* Putting a backup in a database's place. All the work is done on a *draft*, a checked copy of the
 * backup, which then takes that place in one step. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/upkeep/copying.h"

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
    if (access(path, R_OK) != 0) {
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

/* Each of SQLite's connections holds a lock on a part of the file for as long as it is open. Gives
 * a descriptor that keeps them all out, or -1 where there is no file. */
static bool lock_out(const Restore *restore, int *file, Error *error) {
    const char *db = restore->asked->db;
    if ((*file = open(restore->place, O_RDWR | O_CLOEXEC)) < 0)
        return errno == ENOENT || error_from_errno(error, "cannot open the database %s", db);
    if (fcntl(*file, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0) return true;
    close(*file);
    return error_set(error, ERROR_CONFLICT, IS_IN_USE, db);
}

static bool keep_file(const Restore *restore, const char *suffix) {
    const char *path = arena_printf(restore->arena, "%s%s", restore->place, suffix);
    return rename(path, arena_printf(restore->arena, "%s%s", restore->kept, suffix)) == 0 ||
           errno == ENOENT;
}

/* A server may run as another user than whoever restores its database. */
static bool take_permissions(const char *path, int old) {
    struct stat status;
    return old < 0 || (fstat(old, &status) == 0 && chmod(path, status.st_mode & 0777) == 0 &&
                       (chown(path, status.st_uid, status.st_gid) == 0 || errno == EPERM));
}

/* The old log goes before the draft comes, so that the two never meet, even after a power cut. */
static bool replace_file(const Restore *restore, Error *error) {
    static const char *const suffixes[] = {"", "-wal", "-journal", "-shm"};
    int old;
    if (!lock_out(restore, &old, error)) return false;
    bool ok = take_permissions(restore->draft, old);
    for (size_t i = 0; ok && i < COUNT_OF(suffixes); i++) ok = keep_file(restore, suffixes[i]);
    ok = (ok && sql_sync_folder(restore->place) && rename(restore->draft, restore->place) == 0 &&
          sql_sync_folder(restore->place)) ||
         error_from_errno(error, "cannot replace %s", restore->asked->db);
    if (old >= 0) close(old);
    for (size_t i = 0; ok && restore->asked->discard && i < COUNT_OF(suffixes); i++)
        unlink(arena_printf(restore->arena, "%s%s", restore->kept, suffixes[i]));
    if (access(restore->kept, F_OK) == 0) restore->out->kept = restore->kept;
    return ok;
}

static bool restore_file(const Restore *restore, Error *error) {
    int file;
    if (!lock_out(restore, &file, error)) return false;
    if (file >= 0) close(file);
    Store *draft = make_draft(restore, error);
    Store *old = draft ? store_open(restore->place, STORE_EXISTING, NULL) : NULL;
    bool ok = draft && ready_draft(restore, draft, old, error);
    store_close(old);
    /* Closing would move the draft's log into it too, but would not tell of a full disk. */
    ok = ok &&
         (sql_empty_log(draft) ||
          error_set(error, ERROR_SYSTEM, "cannot write %s; is its disk full?", restore->draft));
    store_close(draft);
    return ok && replace_file(restore, error);
}

static const char *name_kept(Arena *arena, const char *place) {
    for (int number = 1;; number++) {
        const char *name = arena_printf(arena, "%s.replaced-%d", place, number);
        if (access(name, F_OK) != 0 && access(arena_printf(arena, "%s-wal", name), F_OK) != 0)
            return name;
    }
}

/* A database that is reached through a link stays where it is. */
static const char *find_place(Arena *arena, const char *db) {
    if (store_is_postgres(db)) return "gamespect.db";
    struct stat status;
    bool is_link = lstat(db, &status) == 0 && S_ISLNK(status.st_mode);
    const char *target = is_link ? arena_defer(arena, free, realpath(db, NULL)) : NULL;
    return target ? target : db;
}

static bool is_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool store_restore(Arena *arena, const Restoring *asked, Restored *out, Error *error) {
    *out = (Restored){0};
    if (!store_check_address(asked->db, error) || !store_check_address(asked->backup, error))
        return false;
    if (store_is_postgres(asked->backup))
        return error_set(error, ERROR_INVALID,
                         "a backup is a file, as gamespect backup writes one");
    if (is_same_file(asked->backup, asked->db))
        return error_set(error, ERROR_INVALID, "%s is the database itself", asked->backup);

    const char *place = find_place(arena, asked->db);
    char *draft = arena_printf(arena, "%s.part-XXXXXX", place);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0) return error_from_errno(error, "cannot write beside %s", place);
    close(file);
    Restore restore = {arena, asked, place, draft, name_kept(arena, place), out};
    bool ok = (store_is_postgres(asked->db) ? restore_postgres : restore_file)(&restore, error);
    unlink(draft);
    return ok;
}
