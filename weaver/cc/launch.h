/* One call of the compiler, woven. */
#pragma once

#include "weaver/project/weaver.h"

/* Returns the exit status, unless it becomes the compiler or ends by the compiler's signal. */
int launch_compiler(Weaver *weaver, Strings words, Error *error);
