#include "server/store/grants.h"

#include <string.h>

#include "server/store/secret.h"
#include "server/store/sql.h"

enum { KEPT_PRINTED = 32 };

static const char *const role_names[] = {"none", "report", "view", "edit", "admin"};

const char *role_name(Role role) { return role_names[role]; }

Role role_named(const char *name) {
    Role role = ROLE_ADMIN;
    while (role != ROLE_NONE && strcmp(name, role_names[role]) != 0) role--;
    return role;
}

static const char *noun(bool key) { return key ? "key" : "token"; }

#define NAMED " name = ?1 AND (game IS NULL) = (?2 = 0)"

const char *store_add_grant(Store *store, Arena *arena, const Grant *grant, Error *error) {
    const char *secret = secret_new(arena, error);
    if (!secret) return NULL;
    bool is_key = grant->game;
    store_begin(store, STORE_WRITE);
    if (!is_key && strcmp(grant->name, GRANT_PRINTED) == 0)
        SQL_RUN(store,
                "DELETE FROM grants WHERE id IN"
                " (SELECT id FROM grants WHERE" NAMED " ORDER BY id DESC LIMIT ?4 OFFSET ?3)",
                grant->name, is_key, KEPT_PRINTED - 1, INT32_MAX);
    else if (SQL_INT(store, "SELECT 1 FROM grants WHERE" NAMED, grant->name, is_key))
        sql_fail(store, ERROR_CONFLICT,
                 "there is a %s named '%s' already; revoke it, or choose another name",
                 noun(is_key), grant->name);
    SQL_RUN(
        store, "INSERT INTO grants (hash, name, role, game, created) VALUES (?1, ?2, ?3, ?4, ?5)",
        secret_hash(arena, secret), grant->name, role_name(grant->role), grant->game, store_now());
    return store_end(store, true, error) ? secret : NULL;
}

bool store_grant_list(Store *store, int64_t known, GrantList *out, Error *error) {
    store_begin(store, STORE_READ);
    /* A new grant has a higher id than any before it, so one that replaces another adds more. */
    int64_t stamp = 1 + SQL_INT(store, "SELECT sum(created + (id << 20)) FROM grants");
    Rows *rows =
        stamp == known ? NULL : SQL_QUERY(store, "SELECT id, role, name, game, hash FROM grants");
    Arena *arena = &out->arena;
    while (sql_next(rows))
        LIST_PUSH(arena, &out->entries,
                  (HashedGrant){{sql_int(rows, 0), role_named(sql_text(rows, 1)),
                                 sql_copy(rows, 2, arena), sql_copy(rows, 3, arena)},
                                sql_copy(rows, 4, arena)});
    if (!store_end(store, true, error)) {
        arena_free(arena);
        return false;
    }
    if (stamp != known) out->stamp = stamp;
    return true;
}

cJSON *store_grants(Store *store, bool keys, Error *error) {
    return STORE_READ_ARRAY(store, error,
                            keys ? "SELECT name, game, created FROM grants"
                                   " WHERE game IS NOT NULL ORDER BY name"
                                 : "SELECT name, role, max(created) AS created FROM grants"
                                   " WHERE game IS NULL GROUP BY name, role ORDER BY name");
}

bool store_revoke_grant(Store *store, bool keys, const char *name, Error *error) {
    store_begin(store, STORE_WRITE);
    /* The name is not repeated: someone may have given the secret in its place. */
    if (!SQL_CHANGED(store, "DELETE FROM grants WHERE" NAMED, name, keys))
        sql_fail(store, ERROR_NOT_FOUND, "no %s has that name; gamespect %s list shows them",
                 noun(keys), noun(keys));
    return store_end(store, true, error);
}
