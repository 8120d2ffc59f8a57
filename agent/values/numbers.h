/* Parameters that stand for the game's own numbers. Woven code writes some of them into the game's
 * globals, and so must hear when they change; and the server is told which ones the game has read,
 * so that a designer does not tune in vain. All but numbers_have_news need the agent's lock. */
#pragma once

#include <stdbool.h>

#include "schemas/gamespect_abi.h"

/* The unit is bound. */
void numbers_watch(const gs_unit *unit, gs_watcher *watcher);
void numbers_unwatch(const gs_unit *unit);
void numbers_tell_watchers(void);

/* A session with such parameters reports even that none was read. */
void numbers_follow_declaration(void);
/* Forgets what has been reported, as for a forked child's own session. */
void numbers_report_afresh(void);
bool numbers_have_news(void);
/* Sends `read`, with the parameters that have been read since the last one, if there is news. */
void numbers_report_reads(void);
