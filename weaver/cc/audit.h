/* Checks a linked program against the aspects.
 *
 * It reads the manifests that woven code carries as strings, in the program and in the shared
 * libraries that it needs. So it sees what the linker really took, whatever archives, -flto,
 * --gc-sections or stripping did. */
#pragma once

#include "weaver/cc/linking.h"
#include "weaver/project/weaver.h"

/* Warns of units that were woven from other aspects and, unless the output is only a library, of
 * pointcuts that matched nothing. Output with no woven code is passed in silence, unless it
 * defines a function that a pointcut names. */
void audit_output(Weaver *weaver, const Linking *linking, bool is_library);
