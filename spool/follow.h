/* More of a spool's reader: a running game's own session as it grows, and where others belong. */
#pragma once

#include "spool/label.h"

/* spool_next then returns false whenever it has caught up. spool_close leaves the folder alone. */
SpoolReader *spool_follow(Folder *folder);
/* Whether the next message is part of the head or an event. */
bool spool_has_events(SpoolReader *reader);

/* Of a session that spool_open gave. The label may be NULL. */
const Label *spool_label(const SpoolReader *reader);
const Folder *spool_folder(const SpoolReader *reader);
