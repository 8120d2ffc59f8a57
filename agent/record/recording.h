/* The session that this process records: its clock and its files. The layers above read this, and
 * the collector writes segments through `folder`, but all else is changed only in this folder. */
#pragma once

#include "agent/core/agent.h"
#include "spool/folder.h"
#include "spool/mapped.h"

/* The most that is spooled on tmpfs when the disk cannot be written. */
enum { SPILL_LIMIT = 16 << 20 };

typedef struct {
    /* Fixed once the session has started. */
    int process;
    uint64_t epoch;       /* The session's start on the steady clock. */
    uint64_t spool_limit; /* In bytes. */
    Folder folder;
    Mapped mapped;

    /* Read and written atomically. */
    bool is_on; /* False in `off` mode, while `awaits_session`, and once the game exits. */
    bool exiting;
    bool has_forked;         /* It, or the process that it was forked from. */
    uint32_t awaits_session; /* It is a forked child that has had nothing to report yet. */
    uint32_t round;          /* The one that hits belong to, or 0. */
} Recording;

extern Recording recording;

/* Milliseconds since the session began. */
static inline uint64_t recording_now(void) {
    return (system_steady_ns() - recording.epoch) / 1000000;
}

/* The steps of a session's life, in order. They need the agent's lock. */
void recording_start_clock(void);
bool recording_make_files(void);
void recording_switch_on(void);
void recording_stop_at_exit(void);
/* Undoes the second and third, for a session that could not start. */
void recording_discard(void);

/* Gives 128 random bits as hexadecimal digits. */
char *recording_random_id(char out[SPOOL_ID_SIZE]);

/* In a forked child: notes whether it is to have a session once it has something to report. */
void recording_detach_child(bool may_report);
/* In such a child, begins that session and waits for it. Call it without the lock. */
void recording_begin_in_child(void);

/* Whether to record what the game has just done. */
static inline bool recording_is_wanted(void) {
    if (LOAD(recording.is_on)) return true;
    if (LOAD(recording.awaits_session)) recording_begin_in_child();
    return LOAD(recording.is_on);
}
