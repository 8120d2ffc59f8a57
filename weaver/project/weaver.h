/* What `cc`, `check` and `weave` start from. */
#pragma once

#include "weaver/language/load/load.h"
#include "weaver/project/project.h"

/* With --bake, every source is compiled with this. */
#define BAKED_FLAG "-DGAMESPECT_BAKED"

typedef struct {
    Arena *arena;
    const char *folder; /* Real: the current folder. */
    Strings aspect_paths, spec_paths;
    ProjectHints hints;
    bool bake, hot;
    Diagnostics diagnostics;
    const AspectSet *aspects; /* Set by weaver_load. */
} Weaver;

/* Reads the aspects, unless it has. When they are wrong, the diagnostics say why. */
bool weaver_load(Weaver *weaver, Resolver resolver);
