/* A hot function's operations (see schemas/reach.h), as cases of a switch and in the manifest. */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/c/host/host.h"
#include "weaver/targets/c/print/advice.h"

/* Prints the cases, which use `gs_call` and `gs_io`, and returns the function's entry in "joins".
 * `advice` lends the frame, and learns what the cases need. */
const cJSON *c_reach_print(CCode *code, CAdvice *advice, CHost *host, Lowerings woven,
                           unsigned phases);
