/* Sums without a row for each hit.
 *
 * SQLite asks a virtual table for one row at a time, which costs several times what unpacking a hit
 * does. So a query that only counts and sums the values of one table, such as
 *
 *     SELECT session, avg(amount) FROM hurt WHERE round > 2 GROUP BY session
 *
 * is rewritten for a folded table, in which a row stands for all of a site's hits in a block or a
 * round:
 *
 *     SELECT session, (total("#9") / sum("#10")) FROM hurt WHERE round > 2 GROUP BY session
 *
 * Only words that are known to mean the same for both are let through. */
#pragma once

#include "server/query/tables.h"

/* Takes a valid query. Gives the new one and its table, or NULL when it must run as it is. */
const char *fold_query(Arena *arena, const Tables *tables, const char *query, Table **folded);
