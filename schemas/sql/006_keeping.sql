-- What lets a session be stored in any order, be shared between players, and be held to a quota.

-- 1 when the round had no end of its own, and was closed with its session. Its own replaces that.
ALTER TABLE rounds ADD COLUMN presumed INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET presumed = 1 WHERE status = 'crashed' AND metrics = '{}';

-- A `round_change` or `round_end` whose round has not begun, as after a restore. It waits here for
-- that `round_begin`.
CREATE TABLE orphans (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    round      INTEGER NOT NULL,
    number     INTEGER NOT NULL, -- Of the change, or 0 for the end.
    time       INTEGER NOT NULL,
    message    TEXT NOT NULL,
    PRIMARY KEY (session_id, round, number)
) WITHOUT ROWID;

-- Who had a session before the player in its row, in order.
CREATE TABLE former_players (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    player     TEXT NOT NULL,
    end_time   INTEGER NOT NULL,
    PRIMARY KEY (session_id, number)
) WITHOUT ROWID;
CREATE INDEX former_players_by_name ON former_players (player);

-- When a forgotten player had a session that others played in too. Both ends are included.
CREATE TABLE forgotten_times (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    begin_time INTEGER NOT NULL,
    end_time   INTEGER NOT NULL,
    PRIMARY KEY (session_id, begin_time)
) WITHOUT ROWID;

-- A session that was forgotten whole may still be running, and pass to another player. It is then
-- stored again from that time, which is `resumed`. These two columns are as they were in its row.
ALTER TABLE forgotten_sessions ADD COLUMN elapsed INTEGER;
ALTER TABLE forgotten_sessions ADD COLUMN secret TEXT;
ALTER TABLE sessions ADD COLUMN resumed INTEGER NOT NULL DEFAULT 0;

-- The key or token that a session came with, and the bytes of its messages other than hits.
ALTER TABLE sessions ADD COLUMN grant_id INTEGER;
ALTER TABLE sessions ADD COLUMN other_size INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sessions_by_grant ON sessions (grant_id) WHERE grant_id IS NOT NULL;
