/* The tokens that let people in. The store sees only their hashes. */
#pragma once

#include "server/store/store.h"

/* Adds a token, and forgets all but the latest `keep` of those with this name. */
bool store_add_token(Store *store, const char *hash, const char *name, bool can_edit, int keep,
                     Error *error);
/* Fails with ERROR_DENIED when there is no such token. */
bool store_find_token(Store *store, const char *hash, bool *can_edit, Error *error);
