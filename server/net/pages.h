/* What a browser is given outside the API. */
#pragma once

#include "server/net/state.h"

/* One of the dashboard's files. Any other path is one of its views, and gives the page itself. */
void pages_send_file(Peer *peer, const char *path);
/* Sets the token as a cookie, and sends the browser to the same address without it. */
void pages_trade_token(Peer *peer, const Server *server, const Request *request);
void pages_send_refusal(Peer *peer, struct lws *wsi, const Request *request, int status,
                        const Error *error);
