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

enum { DRAIN_BLOCK_HITS = 1 << 15 };

/* Set the first two members, and zero the rest. */
typedef struct {
    Mapped *mapped;
    Folder *folder;
    BlockWriter *writer;
    uint32_t *block_sites; /* The id of each hit in the block being made. */
    Text out;
    bool is_incomplete; /* Some of what the game had mapped was plain memory, and is gone. */
} Drain;

void drain_free(Drain *drain);

/* Gives `out`, ready for a message, which drain_put then adds to a stream. */
Text *drain_begin(Drain *drain);
bool drain_put(Drain *drain, SpoolStream stream);

bool drain_log(Drain *drain, Log *log);
/* Moves at most one block, and so has the ring's tail come nearer to `head`. */
bool drain_ring(Drain *drain, Ring *ring, uint64_t head);
/* Moves the alerts before number `until`. */
bool drain_alerts(Drain *drain, uint64_t until);
/* Reports the counts that changed, or with STREAM_TOTALS all of them. */
bool drain_counts(Drain *drain, SpoolStream stream);
/* Has the next counts be whole, since earlier ones were lost. */
void drain_forget_counts(Drain *drain);
/* Moves the rings and alerts, closes the open round, and ends the session. Logs come first. */
bool drain_finish(Drain *drain);

/* Adds the `round_end` message of a round. */
void round_record_print(Text *out, const RoundRecord *round, uint64_t time);
/* Adds the `end` message of a session. */
void end_print(Text *out, uint64_t time, Ending ending, bool is_incomplete);

/* Drains a claimed session whose game crashed, and frees its mapped files. */
bool salvage(Folder *folder, Error *error);
