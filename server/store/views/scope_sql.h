/* SQL for the rows in a Scope or a RoundFilter, over `sessions s` and `rounds r`. */
#pragma once

#include "server/store/sql.h"

/* A Scope is the arguments ?1 to ?8. SESSION_NEAR passes the sessions that can hold something in
 * it, and each of the others narrows that down to its own kind of row. */
#define SESSION_NEAR                                                                               \
    " WHERE (?1 = 0 OR s.game_id = ?1) AND (?2 = 0 OR s.build_id = ?2)"                            \
    " AND (?3 IS NULL OR s.uid = ?3) AND s.started + s.elapsed >= ?5 AND s.started < ?6"           \
    " AND (?8 IS NULL OR s.audience = ?8)"
#define SESSION_IN_SCOPE                                                                           \
    SESSION_NEAR                                                                                   \
    " AND (?4 IS NULL OR s.player = ?4"                                                            \
    "      OR EXISTS (SELECT 1 FROM rounds WHERE session_id = s.id AND player = ?4))"              \
    " AND (?7 < 0 OR s.revision = ?7"                                                              \
    "      OR EXISTS (SELECT 1 FROM rounds WHERE session_id = s.id AND revision = ?7))"
/* Between rounds, where `r` is null, the session stands in for it. */
#define ROUND_IN_SCOPE                                                                             \
    SESSION_NEAR                                                                                   \
    " AND (?4 IS NULL OR coalesce(r.player, s.player) = ?4)"                                       \
    " AND (?7 < 0 OR coalesce(r.revision, s.revision) = ?7)"                                       \
    " AND (r.id IS NULL OR r.started < ?6 AND s.started + coalesce(r.end_time, s.elapsed) >= ?5)"

#define SCOPE_ARGUMENTS(scope)                                                                     \
    (scope)->game_id, (scope)->build_id, (scope)->session, (scope)->player, (scope)->since,        \
        (scope)->until ? (scope)->until : INT64_MAX, (scope)->revision ? *(scope)->revision : -1,  \
        (scope)->audience

/* A RoundFilter over `rounds r`, as the arguments ?2 to ?7. */
#define ROUND_FILTER                                                                               \
    "(?2 = 0 OR r.build_id = ?2) AND (?3 < 0 OR r.revision = ?3)"                                  \
    " AND (?4 IS NULL OR r.player = ?4) AND (?5 IS NULL OR r.label = ?5)"                          \
    " AND (?6 IS NULL OR r.difficulty = ?6) AND (?7 IS NULL OR r.audience = ?7)"
#define ROUND_FILTER_ARGUMENTS(filter)                                                             \
    (filter)->build_id, (filter)->revision, (filter)->player, (filter)->label,                     \
        (filter)->difficulty, (filter)->audience
