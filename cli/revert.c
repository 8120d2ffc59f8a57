#include "base/number.h"
#include "cli/data.h"

static int run(const Args *args, Error *error) {
    int64_t revision;
    if (!number_parse_int(args->operands.items[0], &revision) || revision < 0) {
        error_set(error, ERROR_INVALID,
                  "'%s' is not a revision's number; gamespect history lists them",
                  args->operands.items[0]);
        return EXIT_USAGE;
    }
    return data_publish(args, "/api/revert", api_wrap("revision", json_int(revision)), error);
}

MODULE_EXPORT const Command command_revert = {
    .usage = "N",
    .details = "This makes a new revision with the values and advice of revision N, so it can be\n"
               "undone too. Revision 0 is the game as it was built.",
    .options = (const Option[]){REVISION_OPTIONS, DATA_OPTIONS, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
