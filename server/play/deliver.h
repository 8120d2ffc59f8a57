/* Sends a server what games left in a spool when they exited or crashed. */
#pragma once

#include "server/api/remote.h"

/* Delivers and removes each session whose game has gone. `left` says whether any stays behind. */
bool deliver_spool(const char *spool, const Address *address, bool *left, Error *error);
