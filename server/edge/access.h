/* Who may come in: see Access in docs/api.md. */
#pragma once

#include "server/edge/edge.h"

/* A header of the request, or NULL. */
const char *access_header(Arena *arena, struct lws *wsi, enum lws_token_indexes header);

/* 32 random hexadecimal digits. */
const char *access_random(Arena *arena, Error *error);
const char *access_new_token(Store *store, Arena *arena, Error *error);

/* Checks Host and Origin, so that no other site can use a visitor's browser to reach the server. */
bool access_check_site(Arena *arena, struct lws *wsi, Error *error);
/* An agent is no browser, so it sends no Origin. It may come through a tunnel from another port. */
bool access_check_agent(Arena *arena, struct lws *wsi, Error *error);

/* These give ROLE_NONE, and say why, to a stranger. */
Role access_role_of_token(Server *server, const char *token, Error *error);
Role access_role(Arena *arena, struct lws *wsi, Error *error);
/* The header line that gives a browser its token. */
const char *access_cookie(Arena *arena, const Server *server, const char *token);
