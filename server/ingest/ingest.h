/* Turns an agent's messages into the store's operations, however they arrived. */
#pragma once

#include "server/ingest/reporter.h"

/* Stores messages in order, and returns how many: fewer than `count` when one failed. Adds what to
 * send back, once this is committed, to the array `replies`. */
size_t ingest_messages(Ingest *ingest, Reporter *reporter, const Message *messages, size_t count,
                       cJSON *replies, Error *error);

/* The reporter's `values` message, which the caller owns. */
cJSON *ingest_values(Ingest *ingest, const Reporter *reporter, Error *error);
