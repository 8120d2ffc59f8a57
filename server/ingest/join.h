/* A game sends twenty small blocks a second. Those that have waited for the server are cheaper to
 * store as one, so a server that falls behind gets quicker. */
#pragma once

#include "server/store/play/hits.h"

typedef LIST(Bytes) Blocks;

/* The same hits, with each run of a thread's small blocks made into one. Bad blocks stay as they
 * are. */
Blocks join_blocks(Arena *arena, Blocks blocks);
