#include <stdlib.h>

#include "cli/data.h"
#include "server/store/upkeep/housekeeping.h"

static int run(const Args *args, Error *error) {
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
    .run = run,
};
