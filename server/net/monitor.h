/* The thread that asks the database on behalf of the network thread, which must never wait for it.
 * Each *look* finds out which keys and tokens stand, and whether reports can be stored. It takes
 * one a few times a second, and whenever it is asked. */
#pragma once

#include "server/net/peer.h"
#include "server/store/grants.h"

typedef struct Lookout Lookout;

/* Takes over the store. The first look is done when it returns. */
Lookout *lookout_start(Hub *hub, Store *store, Error *error);
void lookout_stop(Lookout *lookout);

/* None of the rest waits, and any thread may call them. */

/* Asks for a look that begins after now, and gives its number. The network thread is woken when
 * that is done. */
int64_t lookout_ask(Lookout *lookout);
/* Whether that look is done, or the database has been too slow to be worth waiting for. */
bool lookout_has_answered(Lookout *lookout, int64_t look);
enum { LOOKOUT_PATIENCE_MS = 750 };

/* Fails with ERROR_DENIED when the secret is unknown, or with ERROR_SYSTEM when it may only be too
 * new for a database that does not answer. */
bool lookout_find_grant(Lookout *lookout, Arena *arena, const char *secret, Grant *out,
                        Error *error);
bool lookout_grant_stands(Lookout *lookout, int64_t id);

/* What keeps reports from being stored, in words that give nothing away, or NULL. */
const char *lookout_trouble(Lookout *lookout);
/* Fails once the database's file has been deleted or replaced. */
bool lookout_has_store(Lookout *lookout, Error *error);
/* The writer says how it fared with messages of this many bytes. */
void lookout_note_write(Lookout *lookout, int64_t bytes, bool stored);
