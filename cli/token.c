#include "cli/grants.h"

static int run(const Args *args, Error *error) {
    static const GrantKind tokens = {
        .noun = "token",
        .operand = "name",
        .option = "role",
        .column = "role",
        .advice = "Put this after /?token= in the server's address, for a browser or --server."};
    return grants_run(&tokens, args, error);
}

MODULE_EXPORT const Command command_token = {
    .usage = "add NAME [--role view|edit|admin] | list [--json] | revoke NAME",
    .details = "A token lets a person in, and signs their changes with its name. An admin can\n"
               "also manage keys and tokens, and delete data. Revoking one closes its connections.",
    .options = (const Option[]){{0, "role", "ROLE", "view, the default, edit or admin."},
                                {0, "json", NULL, "List as an array."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
