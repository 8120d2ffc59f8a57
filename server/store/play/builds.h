/* Which build a session runs. Its `hello` names one, and code that it loads later may show that it
 * is another. */
#pragma once

#include "server/store/play/session.h"

/* What a `code` message says. */
typedef struct {
    const char *file, *hash; /* Both NULL when it tells only of `woven`. */
    int64_t woven;
} LateCode;

/* Moves the session, with all that it has stored, if its build has other code for that file.
 * `changed` says that its build is another, or is now newer. */
bool store_add_code(Store *store, Session *session, const LateCode *code, bool *changed,
                    Error *error);

/* For the store's own files: finds or adds a session's game and build, and gives their ids. */
Session sql_build_of_hello(Store *store, const Hello *hello);
