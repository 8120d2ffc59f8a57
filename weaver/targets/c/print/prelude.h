/* What stands at the top of a woven file: the runtime, the manifest and the file's gs_unit. */
#pragma once

#include "weaver/targets/c/print/splice.h"

/* It is empty for a file with no advice that is read inside a declaration of another's. */
const char *c_prelude_print(const CSplice *splice);

/* Names that the prelude defines. */
const char *c_prelude_unit(const CSplice *splice);
const char *c_prelude_guard(const CSplice *splice, const Advice *advice);
