/* Keeps data with its own server. Saved values and spooled sessions belong to a *store*, which is
 * one database and its copies, whatever serves it. Until a project has met a store they belong to
 * the address in its settings. */
#pragma once

#include "spool/spool.h"

/* Works out the running game's label. `aspects` may be NULL, and `build` then stands for them.
 * `folder` is NULL if it is not known. These three need the agent's lock. */
void destination_find(const cJSON *aspects, const char *build, const char *folder);
void destination_describe(Text *hello);
/* Once delivery has started: puts the saved values into force, unless they are another store's. */
void destination_recall_values(void);

/* The rest are the delivery thread's. A store is the hash of its identity, or 0 if it gave none. */

/* Says that an attempt to connect has failed. */
void destination_is_away(void);
/* Whether the running session may go to the store that has answered. If so, it now belongs there.
 */
bool destination_admit(uint64_t store);
/* Whether an earlier session belongs to that store. One that only shares the name is spoken of. */
bool destination_takes(const SpoolReader *session);
bool destination_is(uint64_t store);
void destination_save_values(void);
