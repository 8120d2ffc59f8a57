/* The hits in a scope, and walking through them block by block. */
#pragma once

#include "base/names.h"
#include "schemas/block.h"
#include "server/store/views/scan.h"

/* It lives in its arena, and is good for one transaction. */
typedef struct {
    Store *store;
    Arena *arena;
    Scope scope;
    const char *pointcut; /* The only one whose hits pass, or NULL. */
    SessionRefs sessions;
    NameSet uids; /* Numbered as `sessions` is. */
    Sites sites;  /* In the order in which they were first seen. */
    NameSet keys; /* Numbered as `sites` is. */
} HitSource;

/* `pointcut`, unless it is NULL, must be one that the scope's games have. */
HitSource *source_open(Store *store, Arena *arena, const Scope *scope, const char *pointcut,
                       Error *error);
/* Finds a site's place in `sites`. */
bool source_find_site(HitSource *source, uint64_t key, size_t *out);

#define WALK_SKIPPED UINT32_MAX

typedef struct {
    /* What it is at. The reader has the block open. */
    const SessionRef *session;
    int64_t round;
    BlockReader *reader;
    /* For each of the block's layouts, its site's place in the source, or WALK_SKIPPED. */
    uint32_t sites[BLOCK_MAX_LAYOUTS];
    size_t wanted, first_wanted; /* How many layouts are not skipped, and the first of them. */
    bool whole;                  /* No hit of the block is outside the bounds on time. */

    HitSource *source;
    HitFilter asked, filter; /* The second is narrowed to the scope, in this session's time. */
    size_t next_session, end_session, next_block;
    BlockRefs blocks;
    Arena arena; /* Lasts until the next session. */
    uint64_t next_hit;
} HitWalk;

/* It lives as long as the arena, and can be started many times. */
HitWalk *walk_new(Arena *arena, HitSource *source);
/* `session` is the only one to visit, or NULL. */
void walk_start(HitWalk *walk, const char *session, const HitFilter *filter);

typedef enum { WALK_FAILED, WALK_MORE, WALK_DONE } WalkStep;

WalkStep walk_next_block(HitWalk *walk, Error *error);

/* The steps of walk_next_block, for a caller that can do without some sessions' blocks. */
bool walk_enter_session(HitWalk *walk); /* False when there are no more. */
bool walk_list_blocks(HitWalk *walk, Error *error);
bool walk_open_block(HitWalk *walk, Error *error);
static inline bool walk_has_block(const HitWalk *walk) {
    return walk->next_block < walk->blocks.count;
}

typedef struct {
    Hit hit;
    size_t site;     /* Its place in the source. */
    uint64_t number; /* Among its thread's stored hits. */
} WalkedHit;

/* Gives the block's next hit that passes. */
bool walk_next_hit(HitWalk *walk, WalkedHit *out);
