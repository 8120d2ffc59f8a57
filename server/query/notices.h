/* Notices: sentences that say what an answer leaves out. */
#pragma once

#include "server/api/api.h"
#include "server/store/views/gaps.h"

/* Adds one to an array for each of the widest gaps, and one for the rest. */
void notices_of_gaps(cJSON *notices, const Gaps *gaps);
/* Adds one if any session in a scope is incomplete. */
bool notices_of_incomplete(cJSON *notices, const Request *request, const Scope *scope,
                           Error *error);
/* A new array of them, for the sessions in a scope. `key` is as for store_gaps. */
cJSON *notices_of_scope(const Request *request, const Scope *scope, const char *key, Error *error);
/* A new array of them, for the tables that a query names. */
cJSON *notices_of_query(const Request *request, const char *query, Error *error);
