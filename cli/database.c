/* gamespect backup, restore, copy and spread: they act on a whole database, and not through the
 * API. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/data.h"
#include "server/store/upkeep/housekeeping.h"
#include "server/store/upkeep/nodes.h"

static int run_backup(const Args *args, Error *error) {
    Store *store = store_open(data_db(args), STORE_EXISTING, error);
    bool ok = store && store_back_up(store, args->operands.items[0], error);
    store_close(store);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_backup = {
    .usage = "[--db DB] COPY",
    .details =
        "A server can go on running. The copy is one SQLite file, which --db takes as it is.",
    .options = (const Option[]){DB_OPTION, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_backup,
};

static int run_restore(const Args *args, Error *error) {
    Restoring restoring = {args->operands.items[0], data_db(args), args_has(args, "discard")};
    Restored restored;
    bool ok = store_restore(args->arena, &restoring, &restored, error);
    if (ok)
        printf("restored %" PRId64 " sessions, %" PRId64 " rounds and %" PRId64 " hits\n",
               restored.holds.sessions, restored.holds.rounds, restored.holds.hits);
    if (restored.kept) printf("what the database held is in %s\n", restored.kept);
    fflush(stdout);
    if (ok && !restored.has_inherited)
        fputs("gamespect: notice: keys, tokens and players are as in the backup; revoke or forget"
              " again any that went since\n",
              stderr);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_restore = {
    .usage = "[--db DB] [--discard] BACKUP",
    .details = "Stop the database's servers first; games can go on running. What it held is kept\n"
               "in a file. Keys and tokens stay as they are now, and so does who is forgotten.",
    .options =
        (const Option[]){DB_OPTION, {0, "discard", NULL, "Keep nothing of what it held."}, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_restore,
};

static int run_copy(const Args *args, Error *error) {
    Store *from = store_open(args->operands.items[0], STORE_EXISTING, error);
    Store *to = from ? store_open(args->operands.items[1], STORE_CREATE, error) : NULL;
    Copied copied;
    bool ok = to && store_copy(from, to, &copied, error);
    if (ok)
        printf("copied %" PRId64 " sessions, %" PRId64 " rounds and %" PRId64 " hits\n",
               copied.sessions, copied.rounds, copied.hits);
    store_close(to);
    store_close(from);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_copy = {
    .usage = "FROM TO",
    .details =
        "Each is a SQLite file or a postgresql:// address, and TO must be empty. It copies\n"
        "all or nothing, keys and tokens too. Stop FROM's servers first, or what they store\n"
        "later is left behind.",
    .options = (const Option[]){{0}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_copy,
};

static int run_spread(const Args *args, Error *error) {
    bool makes = args->operands.count && store_is_postgres(data_db(args));
    Store *store = store_open(data_db(args), makes ? STORE_CREATE : STORE_EXISTING, error);
    bool ok = store && store_spread(store, args->operands, error);
    const cJSON *nodes =
        ok ? arena_defer(args->arena, json_release, store_nodes(store, error)) : NULL;
    store_close(store);
    const cJSON *node;
    cJSON_ArrayForEach(node, nodes) {
        printf("%2" PRId64 " of %d partitions  %s\n", json_get_int(node, "partitions", 0),
               STORE_PARTITIONS, data_member(args->arena, node, "node"));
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
    .run = run_spread,
};
