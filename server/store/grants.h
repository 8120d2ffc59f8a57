/* Games' keys and people's tokens. Each is a secret that grants a role, and the store keeps only
 * its hash. */
#pragma once

#include "server/store/store.h"

/* From ROLE_VIEW up, each role includes those before it. ROLE_REPORT is a key's. */
typedef enum { ROLE_NONE, ROLE_REPORT, ROLE_VIEW, ROLE_EDIT, ROLE_ADMIN } Role;

const char *role_name(Role role);
/* ROLE_NONE for any other word. */
Role role_named(const char *name);

/* The name of the tokens that `serve` prints, of which only the latest are kept. */
#define GRANT_PRINTED "serve"

typedef struct {
    int64_t id; /* Never used again after it is revoked. */
    Role role;
    const char *name;
    const char *game; /* The one that a key reports for. NULL in a token. */
} Grant;

/* Returns the new secret, which cannot be had again. */
const char *store_add_grant(Store *store, Arena *arena, const Grant *grant, Error *error);

typedef struct {
    Grant grant;
    const char *hash; /* Of its secret. */
} HashedGrant;

/* Every grant that stands. */
typedef struct {
    Arena arena;
    int64_t stamp; /* Not 0, and changes when they do. */
    LIST(HashedGrant) entries;
} GrantList;

/* Fills a zeroed list, or leaves it so if its stamp would be `known`. */
bool store_grant_list(Store *store, int64_t known, GrantList *out, Error *error);

/* Keys and tokens are named apart. */
cJSON *store_grants(Store *store, bool keys, Error *error);
bool store_revoke_grant(Store *store, bool keys, const char *name, Error *error);
