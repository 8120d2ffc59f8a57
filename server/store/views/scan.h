/* Reading in bulk, in the order in which the sessions were first seen. */
#pragma once

#include "schemas/site.h"
#include "server/store/store.h"

/* What is to be read. A zeroed Scope is everything. */
typedef struct {
    int64_t game_id, build_id;
    const char *session, *player;
    int64_t since, until; /* Moments. What was going on between them passes, `until` apart. */
    const int64_t *revision;
    const char *audience; /* Its name. */
} Scope;

/* How much a scope holds. */
typedef enum { PLAY_NONE, PLAY_SESSIONS, PLAY_ROUNDS } Play;
bool store_scan_play(Store *store, const Scope *scope, Play *out, Error *error);

/* Tables, a row at a time. */

typedef enum { FIELD_NULL, FIELD_BOOL, FIELD_INT, FIELD_REAL, FIELD_TEXT, FIELD_JSON } FieldType;

typedef struct {
    FieldType type;
    Value value;
} Field;

typedef struct {
    const char *name;
    FieldType type;
} ScanColumn;

typedef struct {
    const char *name;
    const ScanColumn *columns;
    int width;
} ScanTable;

typedef enum { SCAN_SESSIONS, SCAN_ROUNDS, SCAN_ALERTS, SCAN_FAULTS, SCAN_TABLES } ScanKind;

extern const ScanTable scan_tables[SCAN_TABLES];

/* A row's field, by the name of its column. */
Field scan_field(ScanKind kind, const Field *row, const char *name);

/* The row is good until it returns. It may read from the store, and ends the scan by failing. */
typedef bool RowVisitor(void *context, const Field *row, Error *error);

bool store_scan(Store *store, ScanKind kind, const Scope *scope, RowVisitor *visit, void *context,
                Error *error);

/* Hits: the sessions, then each one's blocks, for store_open_block. */

typedef struct {
    int64_t id, started;
    const char *uid;
} SessionRef;
typedef LIST(SessionRef) SessionRefs;

typedef struct {
    int64_t id, round; /* Round 0 is outside any round. */
} BlockRef;
typedef LIST(BlockRef) BlockRefs;

/* These bounds are inclusive. */
typedef struct {
    const char *pointcut; /* Or NULL. */
    int64_t first_round, last_round, first_time, last_time;
} HitFilter;

#define EVERY_HIT ((HitFilter){.last_round = INT64_MAX, .last_time = INT64_MAX})

bool store_scan_sessions(Store *store, Arena *arena, const Scope *scope, SessionRefs *out,
                         Error *error);
/* The blocks that can hold such hits of the player, or of anyone for NULL. They come thread by
 * thread, and in the thread's order. */
bool store_scan_blocks(Store *store, Arena *arena, int64_t session_id, const char *player,
                       const HitFilter *filter, BlockRefs *out, Error *error);

typedef LIST(Site *) Sites;

/* The sites of a game, or with 0 of all, in the order in which they were first seen. */
bool store_scan_sites(Store *store, Arena *arena, int64_t game_id, Sites *out, Error *error);

/* What the rounds' summaries say of the stored hits of a site, or of one of its values. */
typedef struct {
    uint64_t key;
    int64_t round; /* Only from store_scan_round_sums. */
    int position;  /* Among the site's values, or -1 for the hits themselves. */
    int64_t count;
    double total, low, high;
} SiteSum;
typedef LIST(SiteSum) SiteSums;

bool store_scan_sums(Store *store, Arena *arena, const Scope *scope, SiteSums *out, Error *error);
/* The same for each round of a session, whatever the filter says of time. A site's hits come just
 * before its values. Gives none if some of those hits have been pruned. */
bool store_scan_round_sums(Store *store, Arena *arena, int64_t session_id, const HitFilter *filter,
                           SiteSums *out, Error *error);
