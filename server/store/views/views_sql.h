/* SQL that the views' files share. */
#pragma once

#include "server/store/sql.h"
#include "server/store/views/views.h"

/* A RoundFilter over `rounds r`, as the arguments ?2 to ?7. */
#define ROUND_FILTER                                                                               \
    "(?2 = 0 OR r.build_id = ?2) AND (?3 < 0 OR r.revision = ?3)"                                  \
    " AND (?4 IS NULL OR r.player = ?4) AND (?5 IS NULL OR r.label = ?5)"                          \
    " AND (?6 IS NULL OR r.difficulty = ?6) AND (?7 IS NULL OR r.audience = ?7)"
#define ROUND_FILTER_ARGUMENTS(filter)                                                             \
    (filter)->build_id, (filter)->revision, (filter)->player, (filter)->label,                     \
        (filter)->difficulty, (filter)->audience
