/* Moves what a game left in its mapped files into its folder's segments. The agent does this all
 * the time, and a reader does it once more after a crash.
 *
 * Nothing leaves a mapped file until it is in a segment. A crash between the two repeats a message,
 * which the protocol allows. Each function returns false when it could not write, and may then be
 * called again. */
#pragma once

#include "schemas/block.h"
#include "spool/mapped.h"
#include "spool/segment.h"

enum { HARVEST_BLOCK_HITS = 1 << 15 };

/* Set the first two members, and zero the rest. */
typedef struct {
    Mapped *mapped;
    Folder *folder;
    BlockWriter *writer;
    uint32_t *block_sites; /* The id of each hit in the block being made. */
    Text out;
    bool is_incomplete; /* Some of what the game had mapped was plain memory, and is gone. */
} Harvest;

void harvest_free(Harvest *harvest);

/* Gives `out`, ready for a message, which harvest_put then adds to a stream. */
Text *harvest_begin(Harvest *harvest);
bool harvest_put(Harvest *harvest, Stream stream);

bool harvest_log(Harvest *harvest, Log *log);
/* Moves at most one block, and so has the ring's tail come nearer to `head`. */
bool harvest_ring(Harvest *harvest, Ring *ring, uint64_t head);
/* Moves the alerts before number `until`. */
bool harvest_alerts(Harvest *harvest, uint64_t until);
/* Reports the counts that changed, or with STREAM_TOTALS all of them. */
bool harvest_counts(Harvest *harvest, Stream stream);
/* Has the next counts be whole, since earlier ones were lost. */
void harvest_forget_counts(Harvest *harvest);
/* Moves the rings and alerts, closes the open round, and ends the session. Logs come first. */
bool harvest_finish(Harvest *harvest);

/* Adds the `round_end` message of a round. */
void round_record_print(Text *out, const RoundRecord *round, uint64_t time);
/* Adds the `end` message of a session. */
void end_print(Text *out, uint64_t time, Ending ending, bool is_incomplete);

/* Harvests a claimed session whose game crashed, and frees its mapped files. */
bool salvage(Folder *folder, Error *error);
