/* Reading everything, a row at a time, in the order in which the sessions were first seen. */
#pragma once

#include "server/store/hits.h"

typedef struct {
    int64_t game_id;     /* Or 0 for every game. */
    const char *session; /* Or NULL for every session. */
} Scope;

typedef struct {
    int64_t game_id, round; /* Round 0 is outside any round. */
    const char *session;
    Bytes bytes;
} StoredBlock;

/* What a visitor is given is good until it returns. It may read from the store, and ends the scan
 * by failing. */
typedef bool RowVisitor(void *context, const cJSON *row, Error *error);
typedef bool BlockVisitor(void *context, const StoredBlock *block, Error *error);

/* The members of the rows, in order. */
#define SESSION_COLUMNS                                                                            \
    "session,game,build,player,difficulty,started,seconds,status,rounds,hits,seen,dropped,faults," \
    "alerts"
#define ROUND_COLUMNS                                                                              \
    "session,round,game,build,player,label,difficulty,revision,cohort,started,status,won,margin,"  \
    "seconds,params,metrics,changes"

bool store_scan_sessions(Store *store, const Scope *scope, RowVisitor *visit, void *context,
                         Error *error);
bool store_scan_rounds(Store *store, const Scope *scope, RowVisitor *visit, void *context,
                       Error *error);
/* Each session's blocks come thread by thread, and in the thread's order. */
bool store_scan_blocks(Store *store, const Scope *scope, BlockVisitor *visit, void *context,
                       Error *error);

/* Adds to `out` the names that the scope's rows can hold under a member, each once. */
typedef enum { NAMES_OF_VALUES, NAMES_OF_PARAMS, NAMES_OF_METRICS } NamesOf;
bool store_scan_names(Store *store, Arena *arena, const Scope *scope, NamesOf what, Strings *out,
                      Error *error);
