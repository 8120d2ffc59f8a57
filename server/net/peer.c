#include "server/net/peer.h"

#include <stdlib.h>

enum { PATIENT_BACKLOG = 1 << 18, MAX_BACKLOG = 32 << 20, FAREWELL_SECONDS = 60 };

struct Peer {
    Hub *hub;
    struct lws *wsi; /* NULL once it has closed. */
    int holders;
    Queue out; /* Each packet starts with LWS_PRE bytes of room. */
    bool finished, dropped, resume;
    bool is_waking;
    Peer *next_waking;
};

bool queue_push(Queue *queue, Text *bytes, bool binary) {
    Packet *packet = bytes->failed ? NULL : malloc(sizeof *packet);
    if (!packet) {
        text_free(bytes);
        return false;
    }
    *packet = (Packet){.bytes = *bytes, .binary = binary};
    *bytes = (Text){0};
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
    queue->count++;
    queue->size += packet->bytes.length;
    return true;
}

static Text queue_pop(Queue *queue) {
    Packet *packet = queue->first;
    Text bytes = packet->bytes;
    queue->first = packet->next;
    queue->count--;
    queue->size -= bytes.length;
    free(packet);
    return bytes;
}

void queue_free(Queue *queue) {
    while (queue->first) {
        Text bytes = queue_pop(queue);
        text_free(&bytes);
    }
}

Peer *peer_new(Hub *hub, struct lws *wsi) {
    Peer *peer = malloc(sizeof *peer);
    if (peer) *peer = (Peer){.hub = hub, .wsi = wsi, .holders = 1};
    return peer;
}

Peer *peer_hold(Peer *peer) {
    lock_take(peer->hub->lock);
    peer->holders++;
    lock_release(peer->hub->lock);
    return peer;
}

void peer_release(Peer *peer) {
    lock_take(peer->hub->lock);
    bool last = --peer->holders == 0;
    lock_release(peer->hub->lock);
    if (!last) return;
    queue_free(&peer->out);
    free(peer);
}

/* Needs the lock. */
static void wake(Peer *peer) {
    Hub *hub = peer->hub;
    if (!peer->wsi || peer->is_waking) return;
    if (!hub->waking && hub->context) lws_cancel_service(hub->context);
    peer->is_waking = true;
    peer->next_waking = hub->waking;
    hub->waking = peer;
}

static void raise_flag(Peer *peer, bool *flag) {
    lock_take(peer->hub->lock);
    *flag = true;
    wake(peer);
    lock_release(peer->hub->lock);
}

void peer_finish(Peer *peer) { raise_flag(peer, &peer->finished); }

void peer_resume(Peer *peer) { raise_flag(peer, &peer->resume); }

static bool is_open(const Peer *peer) { return peer->wsi && !peer->finished && !peer->dropped; }

static bool send_text(Peer *peer, Text *text, bool patient) {
    Hub *hub = peer->hub;
    lock_take(hub->lock);
    while (patient && is_open(peer) && peer->out.size > PATIENT_BACKLOG)
        condition_wait(hub->drained);
    if (is_open(peer))
        peer->dropped = peer->out.size > MAX_BACKLOG || !queue_push(&peer->out, text, false);
    bool sent = is_open(peer);
    wake(peer);
    lock_release(hub->lock);
    text_free(text);
    return sent;
}

static Text with_room(const char *bytes, size_t length) {
    Text text = {0};
    text_add_bytes(&text, (char[LWS_PRE]){0}, LWS_PRE);
    text_add_bytes(&text, bytes, length);
    return text;
}

bool peer_send(Peer *peer, const char *bytes, size_t length) {
    Text text = with_room(bytes, length);
    return send_text(peer, &text, false);
}

bool peer_send_patiently(Peer *peer, const char *bytes, size_t length) {
    Text text = with_room(bytes, length);
    return send_text(peer, &text, true);
}

bool peer_send_json(Peer *peer, const cJSON *json) {
    Text text = with_room("", 0);
    json_print(&text, json);
    return send_text(peer, &text, false);
}

size_t peer_backlog(Peer *peer) {
    lock_take(peer->hub->lock);
    size_t backlog = is_open(peer) ? peer->out.size : SIZE_MAX;
    lock_release(peer->hub->lock);
    return backlog;
}

void hub_attend(Hub *hub) {
    for (;;) {
        lock_take(hub->lock);
        Peer peer = hub->waking ? *hub->waking : (Peer){0};
        if (hub->waking) hub->waking->is_waking = hub->waking->resume = false;
        hub->waking = peer.next_waking;
        lock_release(hub->lock);
        if (!peer.wsi) return;

        if (peer.resume) lws_rx_flow_control(peer.wsi, 1 | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
        if (peer.finished || peer.dropped)
            lws_set_timeout(peer.wsi, PENDING_TIMEOUT_USER_OK,
                            peer.dropped ? LWS_TO_KILL_ASYNC : FAREWELL_SECONDS);
        lws_callback_on_writable(peer.wsi);
    }
}

int peer_write(Peer *peer, enum lws_write_protocol protocol) {
    Hub *hub = peer->hub;
    lock_take(hub->lock);
    Text text = peer->out.first ? queue_pop(&peer->out) : (Text){0};
    bool finished = peer->finished, more = peer->out.first;
    condition_wake_all(hub->drained);
    lock_release(hub->lock);

    /* Closing waits for a call with nothing to write, when the last packet has wholly gone. */
    if (!text.data) return finished ? -1 : 0;
    int written =
        lws_write(peer->wsi, (unsigned char *)text.data + LWS_PRE, text.length - LWS_PRE, protocol);
    text_free(&text);
    if (more || finished) lws_callback_on_writable(peer->wsi);
    return written < 0 ? -1 : 0;
}

void peer_closed(Peer *peer) {
    Hub *hub = peer->hub;
    lock_take(hub->lock);
    peer->wsi = NULL;
    Peer **link = &hub->waking;
    while (*link && *link != peer) link = &(*link)->next_waking;
    if (*link) *link = peer->next_waking;
    condition_wake_all(hub->drained);
    lock_release(hub->lock);
    peer_release(peer);
}
