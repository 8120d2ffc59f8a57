#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/data.h"
#include "server/store/upkeep/nodes.h"

static int run(const Args *args, Error *error) {
    bool makes = args->operands.count && store_is_postgres(data_db(args));
    Store *store = store_open(data_db(args), makes ? STORE_CREATE : STORE_EXISTING, error);
    bool ok = store && store_spread(store, args->operands, error);
    const cJSON *nodes =
        ok ? arena_defer(args->arena, json_release, store_nodes(store, error)) : NULL;
    store_close(store);
    const cJSON *node;
    cJSON_ArrayForEach(node, nodes) {
        printf("%2" PRId64 " of %d partitions  %s\n", json_get_int(node, "partitions", 0),
               STORE_PARTITIONS, data_show(args->arena, json_get(node, "node")));
    }
    return nodes ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_spread = {
    .usage = "[--db DB] [NODE...]",
    .details =
        "Each NODE is the postgresql:// address of a database, or the word " NODE_HERE
        " for the\nstore's own. Stored hits move too, and servers can go on running. With no\n"
        "NODE, it shows where the hits are.",
    .options = (const Option[]){DB_OPTION, {0}},
    .max_operands = ANY_NUMBER,
    .run = run,
};
