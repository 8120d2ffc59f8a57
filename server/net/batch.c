#include "server/net/batch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void batch_begin(WriteBatch *batch, Feed *feed) {
    *batch = (WriteBatch){.feed = feed};
    store_begin(feed->ingest.store, STORE_REPORT);
}

static bool store_messages(WriteBatch *batch, Receipt *receipt, const Queue *queue, Error *error) {
    size_t count = 0;
    Message *messages = arena_alloc(&batch->arena, queue->count, sizeof *messages);
    for (const Packet *packet = queue->first; packet; packet = packet->next)
        messages[count++] =
            (Message){{text_string(&packet->bytes), packet->bytes.length}, packet->binary};
    receipt->stored = ingest_messages(&batch->feed->ingest, &receipt->link->reporter, messages,
                                      count, receipt->replies, error);
    return receipt->stored == count;
}

static void store_inbox(WriteBatch *batch, Receipt *receipt, const Inbox *inbox) {
    Error error = {ERROR_SYSTEM, "out of memory"};
    if (inbox->messages.count && !store_messages(batch, receipt, &inbox->messages, &error))
        receipt->error = error;
    else if (inbox->oversized)
        error_set(&receipt->error, ERROR_LIMIT, "a message can have up to %d MiB",
                  MESSAGE_MAX_SIZE >> 20);
    batch->bytes += (int64_t)inbox->messages.size;
    batch->has_failed |= receipt->error.kind == ERROR_SYSTEM;
}

void batch_add(WriteBatch *batch, AgentLink *link, Inbox *inbox) {
    Receipt receipt = {.link = link, .closed = inbox->closed};
    receipt.replies = json_keep(&batch->arena, cJSON_CreateArray());
    if (!link->refused) store_inbox(batch, &receipt, inbox);
    queue_free(&inbox->messages);
    if (inbox->closed && link->reporter.session.id)
        store_leave_session(batch->feed->ingest.store, &link->reporter.session, &receipt.error);
    LIST_PUSH(&batch->arena, &batch->receipts, receipt);
}

static void acknowledge(Feed *feed, Receipt *receipt) {
    AgentLink *link = receipt->link;
    cJSON *reply;
    cJSON_ArrayForEach(reply, receipt->replies) {
        feed_send_values(feed, link, reply);
    }
    link->stored += (int64_t)receipt->stored;
    char ack[64];
    int length =
        snprintf(ack, sizeof ack, "{\"type\":\"ack\",\"count\":%" PRId64 "}", link->stored);
    peer_send(link->peer, ack, (size_t)length);
}

void batch_end(WriteBatch *batch) {
    Feed *feed = batch->feed;
    Error error;
    bool committed = store_end(feed->ingest.store, true, &error);
    monitor_note_write(feed->monitor, batch->bytes, committed && !batch->has_failed);
    if (!committed || batch->has_failed) balance_cache_clear(&feed->ingest.balances);
    if (*feed->ingest.notice) feed_say_once(feed, "notice", feed->ingest.notice);
    *feed->ingest.notice = '\0';
    for (size_t i = 0; i < batch->receipts.count; i++) {
        Receipt *receipt = &batch->receipts.items[i];
        AgentLink *link = receipt->link;
        /* A session that this commit was to create does not exist. */
        if (!committed && !link->stored) link->reporter.session = (Session){0};
        if (!committed) receipt->error = error;
        if (committed && receipt->stored) acknowledge(feed, receipt);
        if (receipt->error.kind != ERROR_NONE) feed_refuse(feed, link, &receipt->error);
        feed_list(feed, link, !receipt->closed);
        if (!receipt->closed) continue;
        if (!committed && link->reporter.session.id > 0)
            LIST_PUSH(&feed->arena, &feed->departed, link->reporter.session);
        peer_release(link->peer);
        free(link);
    }
    arena_free(&batch->arena);
}
