/* What agents report. Each of these can be repeated without harm. */
#pragma once

#include "server/store/play/session.h"

/* The error of the player's clock when it last read something like `moment`, or 0 if unknown. */
bool store_clock_error(Store *store, const Hello *hello, int64_t moment, int64_t *out,
                       Error *error);
bool store_open_session(Store *store, const Hello *hello, Session *out, Error *error);
/* Finds out whether it has been forgotten since it was opened, and keeps other servers off it until
 * the transaction ends. Its reports must come after one of these two. It fails, and zeroes the id,
 * when the database has been set back to before the session. */
bool store_check_session(Store *store, Session *session, Error *error);

/* Notes which key or token a session comes with, and that it has taken more bytes than its hits. */
bool store_charge_session(Store *store, const Session *session, int64_t grant_id, int64_t bytes,
                          Error *error);
/* About how many bytes the sessions of a key or token take. */
bool store_grant_size(Store *store, int64_t grant_id, int64_t *out, Error *error);

typedef struct {
    int64_t time;
    const char *player, *difficulty;
    int64_t revision, pending; /* `pending` is -1 for none. */
} SessionState;

bool store_set_state(Store *store, const Session *session, const SessionState *state, Error *error);
/* Takes the state with which a forgotten session changes hands. If that is later than all that was
 * deleted, the session gets an id again, and what follows is stored. `server` is as in Hello. */
bool store_resume_session(Store *store, Session *session, const char *server,
                          const SessionState *state, Error *error);
/* A round that is still open ends with the session, with no outcome. A crash may only be presumed,
 * by one who reads a copy of the spool, so whatever the game itself says later replaces it.
 * `incomplete` says that its last hits were lost, and holds only if every end says so. */
bool store_end_session(Store *store, const Session *session, int64_t time, bool crashed,
                       bool incomplete, Error *error);
/* The connection closed, so the session is lost unless it has ended or connected again. */
bool store_leave_session(Store *store, const Session *session, Error *error);

/* Totals since the session began. */
typedef struct {
    const char *key;
    int64_t seen, dropped;
} SiteCount;

typedef struct {
    const char *key, *kind;
    int64_t line, count;
} FaultCount;

typedef struct {
    int64_t time;
    LIST(SiteCount) sites;
    LIST(FaultCount) faults;
} Counts;

/* A site may be listed more than once. It sorts them. */
bool store_add_counts(Store *store, const Session *session, Counts *counts, Error *error);

typedef struct {
    int64_t number, time, round, line, count;
    const char *key, *text;
} Alert;

bool store_add_alert(Store *store, const Session *session, const Alert *alert, Error *error);
