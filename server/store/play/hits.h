/* Hits, which stay in the blocks that they arrived in. */
#pragma once

#include "server/store/play/session.h"

/* Stores the hits that the session does not have yet, and summarises them. The more blocks in one
 * call, the less each costs. */
bool store_add_blocks(Store *store, const Session *session, const Bytes *blocks, size_t count,
                      Error *error);
