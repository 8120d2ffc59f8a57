/* The *mirror* holds the journal's latest messages a second time, in a mapped file in the spool.
 * The journal is on tmpfs, which a restart empties; the mirror's pages are written to disk by
 * Linux, even after the game has crashed.
 *
 * Writing to such a page waits for the file system if the page is clean, and never if it is dirty.
 * So the collector keeps them dirty, and the game passes the mirror by when the collector is late.
 */
#pragma once

#include "spool/segment.h"

/* These two need the agent's lock. */
void recent_open(void);
/* `is_alone` says that all earlier messages are in segments. Returns false if the message is not
 * mirrored, and so should be collected soon. */
bool recent_add(const SpoolFrame *frame, const char *message, bool is_alone);

/* For the collector, at each flush. */
void recent_keep_ready(void);
