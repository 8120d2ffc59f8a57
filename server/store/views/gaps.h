/* Gaps: hits that ran, and are not in the store. */
#pragma once

#include "server/store/views/scan.h"

/* A pointcut's, over whole sessions. */
typedef struct {
    const char *pointcut;
    int64_t seen;    /* All that ran. */
    int64_t skipped; /* Muted, or passed over by sampling. */
    int64_t dropped; /* Lost to overload or a full disk. */
    int64_t pruned;  /* Stored and since deleted. Their sums are kept. */
} Gap;
typedef LIST(Gap) Gaps;

/* Of the sessions in a scope, widest first. `key` names the only site wanted, or is NULL. */
bool store_gaps(Store *store, Arena *arena, const Scope *scope, const char *key, Gaps *out,
                Error *error);
/* How many of them lost their last hits, which nobody counted. */
bool store_count_incomplete(Store *store, const Scope *scope, int64_t *out, Error *error);
