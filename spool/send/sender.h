/* Sends one session from a spool to a server over one connection, and keeps track of what has been
 * acknowledged. The agent and the commands both send with this.
 *
 *     sender_start(&sender, reader, &client, address);
 *     while (sender.socket.state != WEBSOCKET_CLOSED) websocket_serve(&client);
 *     sender_stop(&sender);
 *
 * Unless it is then `done`, its socket says why not. */
#pragma once

#include "spool/send/websocket.h"
#include "spool/spool.h"

enum { SENDER_WINDOW = 1024 }; /* Messages that may be on their way at once. */

/* A *recap* holds the acknowledged events that later ones build on: the latest `state`, and what
 * has been said of the round in progress. The spool has let go of them, and a database that was
 * restored from a backup may not have them. So each new connection repeats them after `hello`. */
typedef struct {
    Text state, round; /* Messages, with a NUL after each. */
    size_t repeated;   /* How many of their bytes this connection has sent. */
} Recap;

/* Set `socket.admit` and any of the next five members, and zero the rest. */
typedef struct Sender {
    Websocket socket;
    bool leaves_spool; /* It sends a copy. Otherwise what is stored is removed. */
    bool is_running;   /* The session's game is this process, so the connection stays open. */
    void (*on_ack)(void);
    /* Takes a `values` message over. */
    void (*on_values)(struct Sender *sender, cJSON *message);
    /* May give a message to go ahead of the spool's next. */
    bool (*interject)(struct Sender *sender, SpoolMessage *out);

    SpoolReader *reader; /* Set while there is a connection, or an attempt at one. */
    bool done;           /* The session's end is stored. */
    uint64_t sent, acknowledged, bytes_away;
    struct {
        SpoolMark mark;
        size_t length;
        char *event; /* A copy of one of a running session's, for the recap. */
    } away[SENDER_WINDOW];
    Recap recap;
} Sender;

/* Takes the reader over, and connects as websocket_connect does. */
void sender_start(Sender *sender, SpoolReader *reader, WebsocketClient *client,
                  const char *address);
/* After the connection has closed: gives the reader up. */
void sender_stop(Sender *sender);
