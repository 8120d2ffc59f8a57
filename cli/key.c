#include "cli/grants.h"

static int run(const Args *args, Error *error) {
    static const GrantKind keys = {
        .noun = "key",
        .operand = "game",
        .option = "name",
        .column = "game",
        .advice = "Give this to the game as GAMESPECT_KEY, or as key in its gamespect.conf."};
    return grants_run(&keys, args, error);
}

MODULE_EXPORT const Command command_key = {
    .usage = "add GAME [--name NAME] | list [--json] | revoke NAME",
    .details = "A game needs a key to reach a server that is shared beyond loopback. With it, it\n"
               "can report as GAME, and nothing else. Revoking one closes its connections.",
    .options = (const Option[]){{0, "name", "NAME", "The new key's name (default: the game's)."},
                                {0, "json", NULL, "List as an array."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
