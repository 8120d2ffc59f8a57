/* Where a PostgreSQL store keeps the bytes of its hits: in partitions by session, each in the
 * database itself or, through postgres_fdw, on another node. */
#pragma once

#include "server/store/store.h"

/* As many as the schema makes. */
enum { STORE_PARTITIONS = 16 };
/* Stands for the store's own database among the nodes. */
#define NODE_HERE "here"

/* Deals the partitions out over these addresses, and moves those that are elsewhere, one in each
 * transaction. It cannot be part of another operation. */
bool store_spread(Store *store, Strings nodes, Error *error);
/* An array of {node, partitions}. */
cJSON *store_nodes(Store *store, Error *error);
