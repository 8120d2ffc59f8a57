/* The advice that a revision pushes, compiled for one build. */
#pragma once

#include "server/values/balance.h"
#include "weaver/targets/pushed/program.h"

/* Compiles `files` against the balance's build. False with no error set when it has only added
 * diagnostics. */
bool advice_compile(Store *store, const Balance *balance, const cJSON *files, bool is_partial,
                    Diagnostics *diagnostics, Pushed *out, Error *error);
/* A revision's `advice` for a `values` message. It is worked out once, and lives in the balance. */
const CompiledAdvice *advice_of_revision(Store *store, const Balance *balance, int64_t revision,
                                         Error *error);
/* Puts it into a message, in place of any that is there. */
bool advice_put(Store *store, const Balance *balance, int64_t revision, cJSON *message,
                Error *error);
/* The first error among them, in one line. */
const char *advice_first_error(const Diagnostics *diagnostics);
