/* One commit's worth of agents' messages. Nothing is answered until it is committed. */
#pragma once

#include "server/net/feed.h"

typedef struct {
    AgentLink *link;
    bool closed;
    size_t stored;
    cJSON *replies;
    Error error; /* Of the kind ERROR_NONE while all is well. */
} Receipt;

typedef struct {
    Feed *feed;
    Arena arena;
    LIST(Receipt) receipts;
    int64_t bytes;   /* Of its messages. */
    bool has_failed; /* The store could not take some, through no fault of theirs. */
} WriteBatch;

void batch_begin(WriteBatch *batch, Feed *feed);
/* Stores an inbox's messages, and frees them. A link is added to a batch once. */
void batch_add(WriteBatch *batch, AgentLink *link, Inbox *inbox);
/* Commits, answers each link, and frees those that have closed. */
void batch_end(WriteBatch *batch);
