/* Whether there is room for what a game sends: on the disk, and in its key's share of the disk.
 *
 * A key's hits may take as much as is still free. So one key stops at half of the disk, the next at
 * half of the rest, and there is always room for another. Its other messages may take twice that,
 * so that a game which is past its share still gets values and reports its rounds. */
#pragma once

#include "server/ingest/reporter.h"

/* How many of the messages may be stored. Says why, when that is not all of them. */
size_t admission_count(Ingest *ingest, const Reporter *reporter, const Message *messages,
                       size_t count, Error *error);
