/* HTTP responses. Each is the last on its connection. */
#pragma once

#include "server/net/peer.h"

#define JSON_TYPE "application/json"

enum { STATUS_TOO_MANY = 429 };

/* `headers` are whole lines, or "". */
void response_send(Peer *peer, int status, const char *type, const char *headers, const char *body,
                   size_t length);
void response_send_json(Peer *peer, int status, const cJSON *json);
void response_send_error(Peer *peer, int status, const Error *error);

/* A response of unknown length. A chunk of no bytes ends it. */
bool response_begin_chunks(Peer *peer, const char *type);
bool response_send_chunk(Peer *peer, const char *bytes, size_t length);

/* Turns down a websocket's handshake, and returns what makes libwebsockets close it. */
int response_refuse_upgrade(struct lws *wsi, int status, const Error *error);
