#include "server/net/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/os/clock.h"
#include "base/os/thread.h"
#include "server/net/feed.h"
#include "server/store/secret.h"

typedef struct {
    AgentLink *link;
    bool closed;
    size_t stored;
    cJSON *replies;
    Error error; /* Of the kind ERROR_NONE while all is well. */
} Receipt;

/* One commit's worth of agents' messages. Nothing is answered until it is committed. */
typedef struct {
    Feed *feed;
    Arena arena;
    LIST(Receipt) receipts;
    int64_t bytes;   /* Of its messages. */
    bool has_failed; /* The store could not take some, through no fault of theirs. */
} WriteBatch;

static void batch_begin(WriteBatch *batch, Feed *feed) {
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

/* Stores an inbox's messages, and frees them. A link is added to a batch once. */
static void batch_add(WriteBatch *batch, AgentLink *link, Inbox *inbox) {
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

/* Commits, answers each link, and frees those that have closed. */
static void batch_end(WriteBatch *batch) {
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

enum {
    POLL_MS = 20,     /* How often to look for other processes' changes, while anyone is there. */
    WATCHERS_MS = 50, /* The least time between two messages to a dashboard. */
    BATCH_MS = 25,    /* After this long a batch takes no more links. */
    /* When this much of an agent's waits to be stored, its socket is left unread. */
    INBOX_SIZE = 1 << 20,
    INBOX_COUNT = 512,
};

struct Writer {
    Hub *hub;
    Thread *thread;
    Condition *work;

    /* Under the hub's lock. */
    AgentLink *first_ready, *last_ready;
    size_t ready_count;
    Watcher *new_watchers;
    bool nudged, stopping;

    /* The thread's own. The times are those of its latest turn at each duty. */
    Feed feed;
    int64_t beat_time, watchers_time, rest_time;
};

static bool is_due(int64_t *last, int64_t period) {
    int64_t now = clock_steady_ms();
    if (*last && now - *last < period) return false;
    *last = now;
    return true;
}

static bool is_full(const Inbox *inbox) {
    return inbox->messages.size >= INBOX_SIZE || inbox->messages.count >= INBOX_COUNT;
}

/* Needs the lock. */
static void make_ready(Writer *writer, AgentLink *link) {
    if (link->is_ready) return;
    link->is_ready = true;
    link->next_ready = NULL;
    *(writer->first_ready ? &writer->last_ready->next_ready : &writer->first_ready) = link;
    writer->last_ready = link;
    writer->ready_count++;
    condition_wake_one(writer->work);
}

static void raise_flag(Writer *writer, AgentLink *link, bool *flag) {
    lock_take(writer->hub->lock);
    *flag = true;
    if (link) make_ready(writer, link);
    condition_wake_one(writer->work);
    lock_release(writer->hub->lock);
}

void writer_nudge(Writer *writer) { raise_flag(writer, NULL, &writer->nudged); }

void writer_refuse_oversized(Writer *writer, AgentLink *link) {
    raise_flag(writer, link, &link->inbox.oversized);
}

AgentLink *writer_link(Writer *writer, struct lws *wsi, const Grant *grant) {
    AgentLink *link = calloc(1, sizeof *link);
    Peer *peer = link ? peer_new(writer->hub, wsi) : NULL;
    if (!peer) {
        free(link);
        return NULL;
    }
    link->peer = peer_hold(peer);
    link->reporter.grant = *grant;
    return link;
}

void writer_unlink(Writer *writer, AgentLink *link) {
    peer_closed(link->peer);
    raise_flag(writer, link, &link->inbox.closed);
}

Taken writer_take(Writer *writer, AgentLink *link, Text *message, bool binary) {
    lock_take(writer->hub->lock);
    Taken taken = !queue_push(&link->inbox.messages, message, binary) ? TAKE_FAILED
                  : is_full(&link->inbox)                             ? TAKE_NO_MORE_YET
                                                                      : TAKE_MORE;
    make_ready(writer, link);
    lock_release(writer->hub->lock);
    return taken;
}

bool writer_add_watcher(Writer *writer, Peer *peer) {
    Watcher *watcher = calloc(1, sizeof *watcher);
    if (!watcher) return false;
    watcher->peer = peer_hold(peer);
    lock_take(writer->hub->lock);
    watcher->next = writer->new_watchers;
    writer->new_watchers = watcher;
    lock_release(writer->hub->lock);
    writer_nudge(writer);
    return true;
}

static AgentLink *take_ready(Writer *writer, Inbox *inbox) {
    lock_take(writer->hub->lock);
    AgentLink *link = writer->first_ready;
    writer->first_ready = link->next_ready;
    writer->ready_count--;
    link->is_ready = false;
    *inbox = link->inbox;
    link->inbox = (Inbox){0};
    lock_release(writer->hub->lock);
    if (is_full(inbox)) peer_resume(link->peer);
    return link;
}

/* Takes only the links that were ready at the start, so none comes twice. */
static void write_batch(Writer *writer, size_t ready) {
    WriteBatch batch;
    batch_begin(&batch, &writer->feed);
    int64_t deadline = clock_steady_ms() + BATCH_MS;
    do {
        Inbox inbox;
        AgentLink *link = take_ready(writer, &inbox);
        batch_add(&batch, link, &inbox);
    } while (--ready && clock_steady_ms() < deadline &&
             !store_keeps_others_waiting(writer->feed.ingest.store));
    batch_end(&batch);
}

/* Returns false when there is nothing left to do, ever. */
static bool wait_for_work(Writer *writer, size_t *ready) {
    Feed *feed = &writer->feed;
    int64_t deadline =
        clock_steady_ms() + (feed->links || feed->watchers ? POLL_MS : SERVER_BEAT_MS);
    lock_take(writer->hub->lock);
    while (!writer->ready_count && !writer->nudged && !writer->stopping &&
           condition_wait_until(writer->work, deadline))
        continue;
    writer->nudged = false;
    for (Watcher *watcher; (watcher = writer->new_watchers);) {
        writer->new_watchers = watcher->next;
        watcher->next = feed->watchers;
        feed->watchers = watcher;
    }
    *ready = writer->ready_count;
    bool more = *ready || !writer->stopping;
    lock_release(writer->hub->lock);
    return more;
}

static bool report_departures(Feed *feed, Error *error) {
    for (; feed->departed.count; feed->departed.count--)
        if (!store_leave_session(feed->ingest.store,
                                 &feed->departed.items[feed->departed.count - 1], error))
            return false;
    return true;
}

static void beat(Feed *feed) {
    Error error;
    bool ok = store_server_alive(feed->ingest.store, feed->ingest.server, &error) &&
              report_departures(feed, &error) && store_bury_servers(feed->ingest.store, &error);
    monitor_note_write(feed->monitor, 0, ok);
    /* The database that comes back may not be the one that went away. */
    if (!ok) balance_cache_clear(&feed->ingest.balances);
    if (!ok) feed_say_once(feed, "cannot write", error.message);
}

static void run(void *argument) {
    Writer *writer = argument;
    Feed *feed = &writer->feed;
    feed_update_links(feed);
    for (size_t ready; wait_for_work(writer, &ready);) {
        if (is_due(&writer->beat_time, SERVER_BEAT_MS)) beat(feed);
        if (ready) write_batch(writer, ready);
        feed_update_links(feed);
        if (is_due(&writer->watchers_time, WATCHERS_MS)) feed_update_watchers(feed);
        /* Another writer gets the database only by trying between two commits. */
        if (ready && is_due(&writer->rest_time, 2 * BATCH_MS)) clock_sleep_ms(2);
    }
    feed_update_watchers(feed);
    store_server_stopped(feed->ingest.store, feed->ingest.server, NULL);
}

Writer *writer_start(Server *server, Store *store, int64_t key_size, Error *error) {
    Writer *writer = ARENA_NEW(&server->arena, Writer);
    writer->hub = &server->hub;
    writer->feed = (Feed){.ingest = {.store = store,
                                     .key_size = key_size,
                                     .server = secret_new(&server->arena, error)},
                          .monitor = server->monitor,
                          .link_cursor = -1,
                          .watcher_cursor = -1};
    writer->work = condition_new(&server->arena, server->hub.lock);
    /* A database that cannot be written is found out here, before any game is told to rely on it.
     */
    if (writer->feed.ingest.server &&
        store_server_alive(store, writer->feed.ingest.server, error) &&
        (writer->thread = thread_start(run, writer, error)))
        return writer;
    store_close(store);
    return NULL;
}

void writer_stop(Writer *writer) {
    raise_flag(writer, NULL, &writer->stopping);
    thread_join(writer->thread);
    balance_cache_clear(&writer->feed.ingest.balances);
    arena_free(&writer->feed.ingest.arena);
    arena_free(&writer->feed.arena);
    store_close(writer->feed.ingest.store);
}
