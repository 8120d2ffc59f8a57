-- Goals, the tuner's estimates and decisions, and cohorts. docs/tuning.md describes each table.

-- What people have changed of a goal in the aspect files, or the whole of a goal that they added.
CREATE TABLE goal_edits (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games,
    name    TEXT NOT NULL,
    json    TEXT NOT NULL,
    author  TEXT NOT NULL,
    updated INTEGER NOT NULL,
    UNIQUE (game_id, name)
);

-- Parameters that the tuner must leave alone.
CREATE TABLE pins (
    game_id INTEGER NOT NULL REFERENCES games,
    param   TEXT NOT NULL,
    PRIMARY KEY (game_id, param)
) WITHOUT ROWID;

-- What is known of one goal's players, or levels, on one difficulty.
CREATE TABLE populations (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games,
    model      TEXT NOT NULL, -- A hash of the goal's name, its parameters and their ranges.
    difficulty TEXT NOT NULL,
    goal       TEXT NOT NULL,
    place      BLOB,          -- Where the parameters stand for a newcomer, once that is learned.
    state      BLOB NOT NULL,
    UNIQUE (game_id, model, difficulty)
);

CREATE TABLE members (
    id            INTEGER PRIMARY KEY,
    population_id INTEGER NOT NULL REFERENCES populations ON DELETE CASCADE,
    name          TEXT NOT NULL, -- A player or a label. Empty when the goal is for everyone.
    rounds        INTEGER NOT NULL,
    status        TEXT NOT NULL, -- As in its latest decision.
    decision_id   INTEGER NOT NULL,
    place         BLOB,          -- Where its parameters stand, if the tuner has moved them.
    state         BLOB NOT NULL,
    UNIQUE (population_id, name)
);
CREATE INDEX members_by_decision ON members (population_id, decision_id);

-- One for each goal and each round that it learned from.
CREATE TABLE decisions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL REFERENCES games,
    goal       TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    member     TEXT NOT NULL,
    number     INTEGER NOT NULL, -- Counts the member's rounds from 1.
    round_id   INTEGER NOT NULL,
    mode       TEXT NOT NULL,    -- on, suggest or paused
    status     TEXT NOT NULL,    -- adjusting, on_target or unreachable
    observed   REAL NOT NULL,
    target     REAL NOT NULL,
    estimate   REAL NOT NULL,    -- With `low` and `high`, for the values that the round ran with.
    low        REAL NOT NULL,
    high       REAL NOT NULL,
    ran        TEXT NOT NULL,
    chosen     TEXT NOT NULL,
    reason     TEXT NOT NULL
);
CREATE INDEX decisions_by_goal ON decisions (game_id, goal, difficulty, id);
CREATE INDEX decisions_by_member ON decisions (game_id, goal, difficulty, member, id);

-- A division of a game's players into cohorts. At most one of a game's splits is not yet stopped.
CREATE TABLE splits (
    game_id     INTEGER NOT NULL REFERENCES games,
    number      INTEGER NOT NULL,
    name        TEXT NOT NULL,
    cohorts     TEXT NOT NULL, -- [{name, share, values}]
    author      TEXT NOT NULL,
    created     INTEGER NOT NULL,
    stopped     INTEGER,
    after_round INTEGER NOT NULL, -- Its rounds have ids above this, and up to the next.
    last_round  INTEGER,
    PRIMARY KEY (game_id, number)
);
