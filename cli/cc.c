/* gamespect cc: stands before a compiler, and gives it woven sources. */
#include "cli/weaving.h"
#include "weaver/cc/launch.h"

static int run(const Args *args, Error *error) {
    Weaver weaver;
    if (!weaving_start(args, &weaver, error)) return EXIT_USAGE;
    if (!args->rest.count)
        return MISUSE(error, "name the compiler, as in: gamespect cc -a game.gs gcc");
    return launch_compiler(&weaver, args->rest, error);
}

MODULE_EXPORT const Command command_cc = {
    .usage = "-a ASPECTS [-s SPECS] [--bake | --hot] COMPILER ARG...",
    .details = "Runs gcc or clang on a woven copy of each source, and adds the agent when it\n"
               "links woven code. The sources are never changed. For example:\n\n"
               "  make CC=\"gamespect cc -a $PWD/game.gs gcc\"",
    .options = (const Option[]){WEAVING_OPTIONS, WEAVING_KIND_OPTIONS, {0}},
    .takes_rest = true,
    .rest_needs_no_dashes = true,
    .run = run,
};
