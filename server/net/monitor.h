/* The thread that asks the database on behalf of the network thread, which must never wait for it.
 * Each *check* finds out which keys and tokens stand, and whether reports can be stored. It takes
 * one a few times a second, and whenever it is asked. */
#pragma once

#include "server/net/peer.h"
#include "server/store/grants.h"

/* A line on standard error, for the person who runs the server. */
void server_say(const char *format, ...) PRINTF_LIKE(1, 2);

typedef struct Monitor Monitor;

/* Takes over the store. The first check is done when it returns. */
Monitor *monitor_start(Arena *arena, Hub *hub, Store *store, Error *error);
void monitor_stop(Monitor *monitor);

/* None of the rest waits, and any thread may call them. */

/* Asks for a check that begins after now, and gives its number. The network thread is woken when
 * that is done. */
int64_t monitor_ask(Monitor *monitor);
/* Whether that check is done, or the database has been too slow to be worth waiting for. */
bool monitor_has_answered(Monitor *monitor, int64_t check);
enum { MONITOR_PATIENCE_MS = 750 };

/* Fails with ERROR_DENIED when the secret is unknown, or with ERROR_SYSTEM when it may only be too
 * new for a database that does not answer. */
bool monitor_find_grant(Monitor *monitor, Arena *arena, const char *secret, Grant *out,
                        Error *error);
bool monitor_grant_stands(Monitor *monitor, int64_t id);

/* What keeps reports from being stored, in words that give nothing away, or NULL. */
const char *monitor_trouble(Monitor *monitor);
/* Fails once the database's file has been deleted or replaced. */
bool monitor_has_store(Monitor *monitor, Error *error);
/* The writer says how it fared with messages of this many bytes. */
void monitor_note_write(Monitor *monitor, int64_t bytes, bool stored);
