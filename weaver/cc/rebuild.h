/* What a build system needs to know of the aspects. */
#pragma once

#include "weaver/compiler/depfile.h"
#include "weaver/compiler/invocation.h"
#include "weaver/project/weaver.h"

/* A recursive build runs the compiler below the folder where the user typed a relative path. So
 * an aspect or spec path that names nothing here is looked for in the folders above.
 * Otherwise this is weaver_load, for the game that `source` is a part of. A link has no source, and
 * leaves `from` parameters unresolved if its folder does not show which game that is. */
bool rebuild_load(Weaver *weaver, const char *source);
/* The files and folders whose change must compile a unit again. Any unit depends on all of them,
 * since an edit can make it match. */
Strings rebuild_prerequisites(const Weaver *weaver, const Invocation *invocation);
