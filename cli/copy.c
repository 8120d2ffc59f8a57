#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/data.h"
#include "server/store/upkeep/housekeeping.h"

static int run(const Args *args, Error *error) {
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
    .run = run,
};
