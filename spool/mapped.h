/* What a running game keeps in mapped files on tmpfs. None of it holds a pointer, so another
 * process can read it after a crash. Each file starts with MAPPED_MAGIC, which holds the version.
 *
 *     board-0    the SessionRecord: the open round, faults and alerts
 *     sites-N    each site's layout and counts
 *     ring-N     one thread's hits
 *     log-N      the manifest and round events, as wire messages
 */
#pragma once

#include "schemas/gamespect_abi.h"
#include "schemas/site.h"
#include "spool/atomics.h"

#define MAPPED_MAGIC UINT64_C(0x0170616d7367) /* "gsmap", then the version. */

enum {
    TEXT_SIZE = VALUE_MAX_STRING + 1,
    MAX_RINGS = 256,
    MAX_METRICS = 128,
    MAX_FAULTS = 4096,
    MAX_ALERTS = 128, /* That wait to be sent. */
    TABLE_SITES = 512,
    MAX_TABLES = 512,
};

/* Rings. A record is a run of 64-bit words that never wraps. The low half of its first word is a
 * site's id, from 1, or one of these:
 *
 *     a hit            id | absent << 32; with over 32 values, a word with all of `absent`; a word
 *                      for each value, which for a string is its length; each string, padded
 *     RECORD_CONTEXT   round << 32; the time; the thread. It holds for the hits after it
 *     RECORD_WRAP      nothing more before the ring's end
 */
#define RECORD_CONTEXT UINT32_C(0)
#define RECORD_WRAP UINT32_MAX
enum { CONTEXT_WORDS = 3, SHORT_ABSENT_BITS = 32 };

static inline size_t record_string_words(uint64_t length) { return length / 8 + 1; }

typedef struct {
    uint64_t at;     /* In words since the ring was made, as its head is. */
    uint64_t number; /* Of the thread's next hit. */
    uint64_t time;
    uint32_t thread, round;
} RingPlace;

typedef struct {
    uint64_t magic;
    uint64_t tail; /* The writer may use the words before this again. */
    /* The reader writes the spare one and then switches, so a crash leaves one of them whole. */
    RingPlace places[2];
    uint64_t current;
    _Alignas(128) gs_ring_writer writer; /* The words follow. */
} Ring;

_Static_assert(sizeof(gs_ring_writer) % 128 == 0, "the words follow both");

static inline uint64_t *ring_words(Ring *ring) { return (uint64_t *)(ring + 1); }

/* Every hit is counted once: as stored, skipped or dropped, or in a ring's tally. */
typedef struct {
    Layout layout;
    uint64_t stored, skipped, dropped;
    uint64_t said_seen, said_dropped; /* In the last `counts` message. */
    uint64_t turns;                   /* Hits since it was first sampled. */
    uint32_t tally;                   /* Its index in each ring's tallies, or 0. */
    uint32_t sampling;                /* One hit in this many is stored, or none for 0. */
    uint32_t listed; /* Marks the sites that a `sampling` names, while it is read. */
} SiteRecord;

typedef struct {
    uint64_t magic;
    SiteRecord sites[TABLE_SITES];
} SiteTable;

/* Frames, as in a segment, follow this. */
typedef struct {
    uint64_t magic;
    uint64_t capacity, head, tail; /* In bytes. */
} Log;

typedef struct {
    char name[TEXT_SIZE], text[TEXT_SIZE];
    Value value; /* Unless it is a string. */
    uint32_t type;
} Metric;

/* A round starts out as one that crashed, and so is always ready to be reported. */
typedef enum { ROUND_CRASHED, ROUND_FINISHED, ROUND_ABANDONED, ROUND_CANCELLED } RoundStatus;

typedef struct {
    uint32_t open, number, status;
    int32_t won; /* Or -1. */
    uint32_t has_margin, has_seconds;
    double margin, seconds;
    uint64_t began;
    uint32_t metric_count;
    Metric metrics[MAX_METRICS];
} RoundRecord;

typedef struct {
    uint64_t place; /* As fault_place makes it, or 0 while the record is free. */
    uint64_t count, said;
} FaultRecord;

static inline uint64_t fault_place(uint32_t site, uint32_t line, int kind) {
    return (uint64_t)line << 32 | site << 8 | (uint8_t)kind;
}

typedef struct {
    uint64_t key, time, count;
    uint32_t line, round;
    char text[TEXT_SIZE];
} AlertRecord;

/* A game ends in good order by beginning to exit, or by leaving a daemon to carry on. */
typedef enum { ENDING_NONE, ENDING_EXIT, ENDING_DAEMON } Ending;

typedef struct {
    uint64_t magic;
    uint64_t time;  /* When the game was last known to run. */
    uint32_t ended; /* An Ending. */
    uint32_t site_count;
    RoundRecord round;
    uint64_t alerts_made, alerts_sent; /* Those between wait in `alerts`, which wraps. */
    AlertRecord alerts[MAX_ALERTS];
    FaultRecord faults[MAX_FAULTS];
} SessionRecord;

/* One process's view of the files. A null ring or table is one that does not exist. */
typedef struct {
    SessionRecord *session;
    SiteTable *tables[MAX_TABLES];
    Ring *rings[MAX_RINGS];
    uint32_t ring_count;
} Mapped;

static inline SiteRecord *mapped_site(const Mapped *mapped, uint32_t id) {
    if (id == 0 || id > LOAD(mapped->session->site_count) || id / TABLE_SITES >= MAX_TABLES)
        return NULL;
    SiteTable *table = mapped->tables[id / TABLE_SITES];
    return table ? &table->sites[id % TABLE_SITES] : NULL;
}
