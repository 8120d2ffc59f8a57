/* Rounds, numbered as the agent numbers them: round 0 stands for a session with no rounds. */
#pragma once

#include "server/store/play/session.h"

typedef struct {
    int64_t number, time, revision;
    const char *player, *difficulty;
    const char *label, *cohort; /* Or NULL. */
    const cJSON *params;
    const cJSON *tuned; /* The names of those that the tuner chose, or NULL. */
    int64_t split;      /* When the split of its cohort began, or 0. */
} RoundBegin;

typedef struct {
    int64_t round, number, time, revision;
    const cJSON *params;
    const cJSON *tuned; /* All that the tuner has chosen in the round so far, or NULL. */
    int64_t split;      /* That of the new values, as in RoundBegin, or -1 if it is not said. */
} RoundChange;

typedef struct {
    int64_t number, time;
    const char *status; /* finished, abandoned, crashed or cancelled */
    int won;            /* 1, 0, or -1 for no outcome. */
    double margin;      /* NaN for none. */
    double seconds;
    const cJSON *metrics;
} RoundEnd;

bool store_begin_round(Store *store, const Session *session, const RoundBegin *round, Error *error);
bool store_change_round(Store *store, const Session *session, const RoundChange *change,
                        Error *error);
/* `round_id` is the round's row when this call stored its result, and otherwise 0. */
bool store_end_round(Store *store, const Session *session, const RoundEnd *end, int64_t *round_id,
                     Error *error);

/* A change or an end is an *orphan* when its round has not begun, as after a restore. It cannot be
 * made a round, for want of a label and values, so it is kept in case the beginning turns up. */
typedef struct {
    int64_t round, number, time; /* The number is a change's, or 0 for an end. */
    const cJSON *message;
} Orphan;

/* Does nothing unless it is one. */
bool store_keep_orphan(Store *store, const Session *session, const Orphan *orphan, bool *is_orphan,
                       Error *error);
/* Removes a round's orphans, and gives their messages in order. The caller owns the array. */
cJSON *store_take_orphans(Store *store, const Session *session, int64_t round, Error *error);
