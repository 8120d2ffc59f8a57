/* Prints the advice on a dispatcher's scripts, as one piece of DURING advice on the dispatcher.
 *
 * That gets the script's name and looks it up, once. A name with no advice goes straight on. Any
 * other passes down a chain of links, one for each piece of advice, and a link that is for this
 * script reads its arguments into a frame of its own, runs the advice, and writes back those that
 * changed. Each function stands below those that it calls. */
#pragma once

#include "weaver/targets/c/print/advice.h"
#include "weaver/targets/c/print/splice.h"

/* `whole` is the advice that has the `dispatch`. Adds a site to the splice for each script's. */
const char *c_dispatch_print(CSplice *splice, const CAdvice *whole);
