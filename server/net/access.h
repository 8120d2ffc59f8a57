/* Who may come in: see docs/sharing.md. */
#pragma once

#include "server/net/state.h"

/* A header of the request, or NULL. */
const char *access_header(Arena *arena, struct lws *wsi, enum lws_token_indexes header);

/* These fill in the pass and return 0, or else return the status of the refusal and say why.
 * `token` is the one in the address, or NULL to look among the headers. */
int access_admit_person(Arena *arena, struct lws *wsi, const char *token, Pass *pass, Error *error);
int access_admit_agent(Arena *arena, struct lws *wsi, Pass *pass, Error *error);

/* The header line that gives a browser its token. */
const char *access_cookie(Arena *arena, const Server *server, const char *token);
