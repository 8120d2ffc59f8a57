/* Sends the running session, which alone also asks its server for values and takes them. */
#pragma once

#include "spool/send/sender.h"

typedef struct {
    Sender sender;
    uint32_t asked; /* The last `sync` on this connection. */
    Text sync;
    bool has_new_values; /* Since the caller last cleared this. */
} RunningSender;

/* As sender_start. Fails without memory. */
bool running_start(RunningSender *running, WebsocketClient *client, const char *address);
