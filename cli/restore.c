#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/data.h"
#include "server/store/upkeep/housekeeping.h"

static int run(const Args *args, Error *error) {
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
    .run = run,
};
