#include "server/store/upkeep/nodes.h"

#include <string.h>

#include "base/hash.h"
#include "server/store/connection.h"
#include "server/store/secret.h"

#define COLUMNS                                                                                    \
    "(session_id bigint NOT NULL, block_id bigint NOT NULL, received bigint NOT NULL,"             \
    " data bytea NOT NULL)"

typedef struct {
    Store *store;       /* NULL for NODE_HERE. */
    const char *server; /* Its name in postgres_fdw, or empty. */
} StoreNode;

/* Statements that define things take no arguments, so PostgreSQL's format() quotes these. */
static void define(Store *store, Arena *arena, const char *pattern, const char *first,
                   const char *second, const char *third) {
    Rows *rows = SQL_QUERY(store, "SELECT format(?1, ?2, ?3, ?4)", pattern, first, second, third);
    const char *text = sql_next(rows) ? sql_copy(rows, 0, arena) : "";
    sql_done(rows);
    sql_script(store, text);
}

/* A JSON object as a list of options. */
static const char *list_options(Store *store, Arena *arena, const cJSON *options) {
    Rows *rows = SQL_QUERY(
        store, "SELECT string_agg(format('%I %L', key, value), ', ') FROM json_each_text(?1::json)",
        options);
    return sql_next(rows) ? sql_copy(rows, 0, arena) : "";
}

/* Tells the store's database how to reach the node. A new password replaces the old. */
static bool introduce(Store *store, Arena *arena, StoreNode *node, Error *error) {
    cJSON *place = json_keep(arena, cJSON_CreateObject());
    cJSON *login = json_keep(arena, cJSON_CreateObject());
    node->store->driver->describe(node->store, place, login);
    store_begin(store, STORE_WRITE);
    const char *options = list_options(store, arena, place);
    char hash[HASH_TEXT_SIZE];
    node->server =
        arena_printf(arena, "gamespect_%s", hash_format(hash_string(HASH_START, options), hash));
    define(store, arena,
           "CREATE EXTENSION IF NOT EXISTS postgres_fdw;"
           "CREATE SERVER IF NOT EXISTS %1$I FOREIGN DATA WRAPPER postgres_fdw OPTIONS (%2$s);"
           "COMMENT ON SERVER %1$I IS %3$L",
           node->server, options, node->store->name);
    define(store, arena,
           "DROP USER MAPPING IF EXISTS FOR PUBLIC SERVER %1$I;"
           "CREATE USER MAPPING FOR PUBLIC SERVER %1$I OPTIONS (%2$s)",
           node->server, list_options(store, arena, login), NULL);
    return store_end(store, true, error);
}

static void release_store(void *store) { store_close(store); }

static bool find_node(Store *store, Arena *arena, const char *address, StoreNode *out,
                      Error *error) {
    *out = (StoreNode){.server = ""};
    if (strcmp(address, NODE_HERE) == 0) return true;
    if (!store_is_postgres(address))
        return error_set(error, ERROR_INVALID,
                         "a node is an address like " STORE_EXAMPLE_ADDRESS ", or " NODE_HERE);
    out->store = arena_defer(arena, release_store, sql_connect(address, STORE_EXISTING, error));
    return out->store && introduce(store, arena, out, error);
}

static void create_table(Store *store, Arena *arena, const char *table) {
    define(store, arena,
           "CREATE TABLE %1$I " COLUMNS "; ALTER TABLE %1$I ALTER data SET STORAGE EXTERNAL;"
           "CREATE INDEX ON %1$I (session_id, block_id)",
           table, NULL, NULL);
}

/* Makes an empty table on the node, which the store's database knows by the same name. */
static bool create_on_node(Store *store, Arena *arena, const StoreNode *node, const char *table,
                           Error *error) {
    store_begin(node->store, STORE_WRITE);
    create_table(node->store, arena, table);
    Rows *rows = SQL_QUERY(node->store, "SELECT current_schema()");
    const char *schema = sql_next(rows) ? sql_copy(rows, 0, arena) : "";
    if (!store_end(node->store, true, error)) return false;
    define(store, arena,
           "CREATE FOREIGN TABLE %1$I " COLUMNS
           " SERVER %2$I OPTIONS (schema_name %3$L, table_name %1$L)",
           table, node->server, schema);
    return true;
}

#define PARTITIONS                                                                                 \
    " FROM pg_inherits LEFT JOIN pg_foreign_table ON ftrelid = inhrelid"                           \
    " LEFT JOIN pg_foreign_server s ON s.oid = ftserver WHERE inhparent = 'block_data'::regclass"

/* Each move fills a table with a new name, so none can harm what is on a node already. The old one
 * is only set aside: a node commits by itself, and must not be emptied before the move is sure. */
static bool move(Store *store, Arena *arena, int number, const StoreNode *node, Error *error) {
    const char *partition = arena_printf(arena, "block_data_%d", number);
    const char *tag = secret_new(arena, error);
    if (!tag) return false;
    const char *table = arena_printf(arena, "%s_%.12s", partition, tag);
    store_begin(store, STORE_WRITE);
    if (SQL_INT(store,
                "SELECT coalesce(srvname, '') = ?2" PARTITIONS " AND inhrelid = ?1::regclass",
                partition, node->server))
        return store_end(store, true, error);

    if (!node->store) create_table(store, arena, table);
    bool ok = !node->store || create_on_node(store, arena, node, table, error);
    if (ok)
        define(store, arena,
               "INSERT INTO %2$I SELECT * FROM %1$I;"
               "ALTER TABLE block_data DETACH PARTITION %1$I;"
               "ALTER TABLE %1$I RENAME TO moved_%2$s; ALTER TABLE %2$I RENAME TO %1$I;"
               "ALTER TABLE block_data ATTACH PARTITION %1$I FOR VALUES WITH (%3$s)",
               partition, table,
               arena_printf(arena, "MODULUS %d, REMAINDER %d", STORE_PARTITIONS, number));
    return store_end(store, ok, error);
}

/* Also takes what an earlier call set aside, and was stopped before it could clear. */
static bool clear_moved(Store *store, Arena *arena, Error *error) {
    store_begin(store, STORE_WRITE);
    Rows *rows = SQL_QUERY(store, "SELECT relname, CASE relkind WHEN 'f' THEN 'FOREIGN' END"
                                  " FROM pg_class WHERE relname LIKE 'moved_block_data_%'"
                                  " AND relkind IN ('r', 'f') AND pg_table_is_visible(oid)");
    while (sql_next(rows))
        define(store, arena, "TRUNCATE %1$I; DROP %2$s TABLE %1$I", sql_text(rows, 0),
               sql_text(rows, 1), NULL);
    return store_end(store, true, error);
}

static bool is_postgres(const Store *store, Error *error) {
    return store->driver->is_postgres ||
           error_set(error, ERROR_INVALID,
                     "%s is a SQLite file, and only PostgreSQL has nodes; see gamespect copy",
                     store->name);
}

bool store_spread(Store *store, Strings addresses, Error *error) {
    if (addresses.count > STORE_PARTITIONS)
        return error_set(error, ERROR_LIMIT, "there can be up to %d nodes", STORE_PARTITIONS);
    Arena arena = {0};
    StoreNode nodes[STORE_PARTITIONS] = {0};
    bool ok = is_postgres(store, error);
    for (size_t i = 0; ok && i < addresses.count; i++)
        ok = find_node(store, &arena, addresses.items[i], &nodes[i], error);
    for (int i = 0; ok && addresses.count && i < STORE_PARTITIONS; i++)
        ok = move(store, &arena, i, &nodes[(size_t)i % addresses.count], error) &&
             clear_moved(store, &arena, error);
    arena_free(&arena);
    return ok;
}

cJSON *store_nodes(Store *store, Error *error) {
    if (!is_postgres(store, error)) return NULL;
    return STORE_READ_ARRAY(
        store, error,
        "SELECT coalesce(obj_description(s.oid, 'pg_foreign_server'), srvname, ?1)"
        " AS node, count(*) AS partitions" PARTITIONS " GROUP BY 1 ORDER BY 1",
        NODE_HERE);
}
