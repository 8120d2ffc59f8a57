/* gamespect pack: makes the folder that a tester is sent. */
#include "weaver/pack/pack.h"

#include <stdio.h>

#include "base/os/process.h"
#include "cli/args.h"

static int run(const Args *args, Error *error) {
    PackRequest request = {.output = args_value(args, "output", NULL),
                           .paths = args->operands,
                           .server = args_value(args, "server", NULL),
                           .key = args_value(args, "key", NULL),
                           .build = args_value(args, "build", NULL),
                           .authorities = args_value(args, "ca", NULL)};
    if (!request.output) return MISUSE(error, "name the folder to make, with -o");
    Strings needs = {0};
    bool ok = pack_game(args->arena, &request, &needs, error);
    process_finish();
    if (!ok) return EXIT_FAILURE;

    fprintf(stderr, "Packed %s. A tester's machine needs a C library as new as this one's",
            request.output);
    for (size_t i = 0; i < needs.count; i++)
        fprintf(stderr, ", %s%s", i + 1 == needs.count ? "and " : "", needs.items[i]);
    fputs(".\n", stderr);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_pack = {
    .usage = "-o FOLDER [--server ADDRESS] [--key KEY] GAME [FILE...]",
    .details =
        "GAME is a woven program, or a folder that holds one, or woven Lua or C#. Each FILE,\n"
        "which may be a folder, goes beside it. So do the agent, its libraries and a\n"
        "gamespect.conf. The tester needs no gamespect, and sets nothing.",
    .options =
        (const Option[]){
            {'o', "output", "FOLDER", "The folder to make"},
            {0, "server", "ADDRESS", "The server that the game reports to"},
            {0, "key", "KEY", "The game's key for that server"},
            {0, "ca", "FILE", "The certificates to trust for it"},
            {0, "build", "NAME", "A name for this build"},
            {0},
        },
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};
