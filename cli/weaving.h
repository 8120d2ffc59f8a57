/* What the commands that weave have in common. */
#pragma once

#include "cli/args.h"
#include "weaver/driver/job.h"

// clang-format off
#define WEAVING_OPTIONS                                                                            \
    {'a', "aspects", "PATH", "An aspect file, or a folder of them; may be repeated"},              \
    {'s', "specs", "PATH", "A composition spec, or a folder of them; may be repeated"},            \
    {0, "root", "FOLDER", "The top of the game's source tree, if it is not found rightly"}

#define WEAVING_KIND_OPTIONS \
    {0, "bake", NULL, "Build the shipping game, with no agent"}, \
    {0, "hot", NULL, "Let the game take advice that is pushed while it runs"}

#define WEAVING_BUILD_OPTION {'p', "build", "FOLDER", "A folder with compile_commands.json"}
// clang-format on

/* Reads WEAVING_OPTIONS, but no file yet. */
bool weaving_start(const Args *args, Weaver *out, Error *error);
/* The job that the paths, -p and the flags after "--" ask for. */
Job weaving_job(const Args *args, Weaver *weaver);
