#include "server/net/feed.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum { MAX_WATCHER_BACKLOG = 1 << 20 };

void feed_list(Feed *feed, AgentLink *link, bool listed) {
    if (listed == (link->place != NULL)) return;
    if (listed) {
        link->next = feed->links;
        link->place = &feed->links;
        feed->links = link;
    } else {
        *link->place = link->next;
    }
    if (link->next) link->next->place = listed ? &link->next : link->place;
}

void feed_say_once(Feed *feed, const char *start, const char *text) {
    uint64_t hash = hash_string(HASH_START, text);
    for (size_t i = 0; i < COUNT_OF(feed->said); i++)
        if (feed->said[i] == hash) return;
    memmove(feed->said + 1, feed->said, sizeof feed->said - sizeof *feed->said);
    feed->said[0] = hash;
    server_say("%s: %s", start, text);
}

void feed_refuse(Feed *feed, AgentLink *link, const Error *error) {
    feed_say_once(feed, "refused what a game sent", error->message);
    cJSON *message =
        JSON_OBJECT({"type", json_string("error")}, {"message", json_string(error->message)},
                    {"retry", cJSON_CreateBool(error->kind == ERROR_SYSTEM)});
    peer_send_json(link->peer, message);
    peer_finish(link->peer);
    cJSON_Delete(message);
    link->refused = true;
}

static void say_notices(Feed *feed, const Session *session) {
    Ingest *ingest = &feed->ingest;
    const Balance *balance =
        balance_cached(&ingest->balances, ingest->store, session->game_id, session->build_id, NULL);
    if (!balance) return;
    enum { SHOWN = 8 };
    cJSON *notices = balance_notices(balance, SHOWN + 1), *notice;
    int count = 0;
    cJSON_ArrayForEach(notice, notices) {
        feed_say_once(feed, "notice",
                      count++ < SHOWN ? notice->valuestring
                                      : "there are more; gamespect get lists them");
    }
    cJSON_Delete(notices);
    for (size_t i = 0; i < balance->compiled->count; i++)
        if (balance->compiled->items[i].notice)
            feed_say_once(feed, "notice", balance->compiled->items[i].notice);
}

void feed_send_values(Feed *feed, AgentLink *link, cJSON *values) {
    cJSON *sync = cJSON_DetachItemFromObjectCaseSensitive(values, "sync");
    Text text = {0};
    json_print(&text, values);
    uint64_t hash = hash_string(HASH_START, text_string(&text));
    text_free(&text);
    bool is_new = hash != link->last_sent;
    link->last_sent = hash;
    if (is_new) say_notices(feed, &link->reporter.session);
    if (sync) json_put(values, "sync", sync);
    if (sync || is_new) peer_send_json(link->peer, values);
}

static bool concerns(const Changes *changes, const Session *session) {
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (change->game_id == session->game_id &&
            (!change->session_id || change->session_id == session->id))
            return true;
    }
    return false;
}

static Changes read_changes(Feed *feed, Arena *arena, const char *kind, int64_t *cursor,
                            bool *missed) {
    Changes changes = {0};
    Error error;
    if (!store_changes(feed->ingest.store, arena, kind, cursor, &changes, missed, &error))
        feed_say_once(feed, "cannot follow changes", error.message);
    return changes;
}

void feed_update_links(Feed *feed) {
    Arena arena = {0};
    bool missed = false;
    Changes changes = read_changes(feed, &arena, CHANGE_VALUES, &feed->link_cursor, &missed);
    for (AgentLink *link = feed->links; link && (missed || changes.count); link = link->next) {
        if (link->refused || !link->reporter.wants_values) continue;
        if (!missed && !concerns(&changes, &link->reporter.session)) continue;
        Error error;
        cJSON *values = ingest_values(&feed->ingest, &link->reporter, &error);
        if (values)
            feed_send_values(feed, link, values);
        else
            feed_refuse(feed, link, &error);
        cJSON_Delete(values);
    }
    arena_free(&arena);
}

static cJSON *describe(const Changes *changes) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < changes->count; i++)
        json_push(list, JSON_OBJECT({"kind", json_string(changes->items[i].kind)},
                                    {"game", json_string(changes->items[i].game)},
                                    {"session", json_string(changes->items[i].session)}));
    return JSON_OBJECT({"type", json_string("changes")}, {"changes", list});
}

void feed_update_watchers(Feed *feed) {
    static const char reset[] = "{\"type\":\"reset\"}";
    if (!feed->watchers) {
        feed->watcher_cursor = -1;
        return;
    }
    Arena arena = {0};
    bool missed = false;
    Changes changes = read_changes(feed, &arena, NULL, &feed->watcher_cursor, &missed);
    const cJSON *message = json_keep(&arena, describe(&changes));
    for (Watcher **place = &feed->watchers, *watcher; (watcher = *place);) {
        size_t backlog = peer_backlog(watcher->peer);
        if (backlog == SIZE_MAX) {
            *place = watcher->next;
            peer_release(watcher->peer);
            free(watcher);
            continue;
        }
        if (backlog > MAX_WATCHER_BACKLOG)
            watcher->in_step = false;
        else if (missed || !watcher->in_step)
            watcher->in_step = peer_send(watcher->peer, reset, sizeof reset - 1);
        else if (changes.count)
            peer_send_json(watcher->peer, message);
        place = &watcher->next;
    }
    arena_free(&arena);
}
