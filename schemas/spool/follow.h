/* Lets a running game read its own session, as it grows. */
#pragma once

#include "schemas/spool/folder.h"

/* spool_next then returns false whenever it has caught up. spool_close leaves the folder alone. */
SpoolReader *spool_follow(Folder *folder);
/* Whether the next message is part of the head or an event. */
bool spool_has_events(SpoolReader *reader);
