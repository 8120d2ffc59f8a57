#include "server/net/batch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void batch_begin(Batch *batch, Feed *feed) {
    *batch = (Batch){.feed = feed};
    store_begin(feed->ingest.store, STORE_REPORT);
}

static bool store_messages(Batch *batch, Delivery *delivery, const Queue *queue, Error *error) {
    size_t count = 0;
    Message *messages = arena_alloc(&batch->arena, queue->count, sizeof *messages);
    for (const Packet *packet = queue->first; packet; packet = packet->next)
        messages[count++] =
            (Message){{text_string(&packet->bytes), packet->bytes.length}, packet->binary};
    delivery->stored = ingest_messages(&batch->feed->ingest, &delivery->link->reporter, messages,
                                       count, delivery->replies, error);
    return delivery->stored == count;
}

static void store_inbox(Batch *batch, Delivery *delivery, const Inbox *inbox) {
    Error error = {ERROR_SYSTEM, "out of memory"};
    if (inbox->messages.count && !store_messages(batch, delivery, &inbox->messages, &error))
        delivery->error = error;
    else if (inbox->oversized)
        error_set(&delivery->error, ERROR_LIMIT, "a message can have up to %d MiB",
                  MESSAGE_MAX_SIZE >> 20);
    batch->bytes += (int64_t)inbox->messages.size;
    batch->has_failed |= delivery->error.kind == ERROR_SYSTEM;
}

void batch_add(Batch *batch, Link *link, Inbox *inbox) {
    Delivery delivery = {.link = link, .closed = inbox->closed};
    delivery.replies = arena_defer(&batch->arena, json_release, cJSON_CreateArray());
    if (!link->refused) store_inbox(batch, &delivery, inbox);
    queue_free(&inbox->messages);
    if (inbox->closed && link->reporter.session.id)
        store_leave_session(batch->feed->ingest.store, &link->reporter.session, &delivery.error);
    LIST_PUSH(&batch->arena, &batch->deliveries, delivery);
}

static void acknowledge(Feed *feed, Delivery *delivery) {
    Link *link = delivery->link;
    cJSON *reply;
    cJSON_ArrayForEach(reply, delivery->replies) {
        feed_send_values(feed, link, reply);
    }
    link->stored += (int64_t)delivery->stored;
    char ack[64];
    int length =
        snprintf(ack, sizeof ack, "{\"type\":\"ack\",\"count\":%" PRId64 "}", link->stored);
    peer_send(link->peer, ack, (size_t)length);
}

void batch_end(Batch *batch) {
    Feed *feed = batch->feed;
    Error error;
    bool committed = store_end(feed->ingest.store, true, &error);
    lookout_note_write(feed->lookout, batch->bytes, committed && !batch->has_failed);
    if (!committed || batch->has_failed) balance_cache_clear(&feed->ingest.balances);
    if (*feed->ingest.notice) feed_say_once(feed, "notice", feed->ingest.notice);
    *feed->ingest.notice = '\0';
    for (size_t i = 0; i < batch->deliveries.count; i++) {
        Delivery *delivery = &batch->deliveries.items[i];
        Link *link = delivery->link;
        /* A session that this commit was to create does not exist. */
        if (!committed && !link->stored) link->reporter.session = (Session){0};
        if (!committed) delivery->error = error;
        if (committed && delivery->stored) acknowledge(feed, delivery);
        if (delivery->error.kind != ERROR_NONE) feed_refuse(feed, link, &delivery->error);
        feed_list(feed, link, !delivery->closed);
        if (!delivery->closed) continue;
        if (!committed && link->reporter.session.id > 0)
            LIST_PUSH(&feed->arena, &feed->departed, link->reporter.session);
        peer_release(link->peer);
        free(link);
    }
    arena_free(&batch->arena);
}
