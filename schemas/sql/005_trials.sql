-- The runs of `gamespect tune`.

-- Sessions that were started with GAMESPECT_TRIAL. One run of a command may make several.
CREATE TABLE trial_sessions (
    session_id INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    tag        TEXT NOT NULL
);
CREATE INDEX trial_sessions_by_tag ON trial_sessions (tag);

-- What a run came to, so that a search that starts again need not play it again.
CREATE TABLE trials (
    key     TEXT PRIMARY KEY, -- A hash of the build, the command, the run's number and all values.
    created INTEGER NOT NULL,
    result  TEXT NOT NULL
) WITHOUT ROWID;
