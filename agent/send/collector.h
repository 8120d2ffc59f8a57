/* The *collector* is the thread that moves hits and messages from the mapped files to the spool,
 * and keeps hits' time fresh. It never touches the network, so no lookup or handshake makes it
 * late. */
#pragma once

#include <stdbool.h>

bool collector_start(void);
