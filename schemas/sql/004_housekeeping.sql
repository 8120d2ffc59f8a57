-- What was deleted on purpose, remembered so that sending it again does not bring it back.

-- Runs of a thread's hit numbers whose blocks are gone.
CREATE TABLE pruned_hits (
    session_id INTEGER NOT NULL REFERENCES sessions,
    thread     INTEGER NOT NULL,
    first      INTEGER NOT NULL,
    hits       INTEGER NOT NULL,
    PRIMARY KEY (session_id, thread, first)
) WITHOUT ROWID;

CREATE TABLE forgotten_sessions (
    uid TEXT PRIMARY KEY
) WITHOUT ROWID;

-- A forgotten player's rounds in a session that others played in too. 0 is what came between rounds.
CREATE TABLE forgotten_rounds (
    session_id INTEGER NOT NULL REFERENCES sessions,
    number     INTEGER NOT NULL,
    PRIMARY KEY (session_id, number)
) WITHOUT ROWID;

CREATE INDEX rounds_by_params ON rounds (param_set_id);
