-- Games, what they are made of, what happened in them, and the values that people chose.
-- docs/store.md describes each table. A moment (`started`, `created`) is in Unix milliseconds, and
-- a `time` is in milliseconds since the session began. Round 0 means outside any round.
-- These files are in SQLite's words. server/store/sql.h says how PostgreSQL reads them.

/*postgresql
    CREATE TABLE gamespect AS SELECT 0 AS version;
    CREATE FUNCTION max(anycompatible, anycompatible) RETURNS anycompatible
        IMMUTABLE LANGUAGE sql AS 'SELECT greatest($1, $2)';
    CREATE FUNCTION min(anycompatible, anycompatible) RETURNS anycompatible
        IMMUTABLE LANGUAGE sql AS 'SELECT least($1, $2)';
    CREATE FUNCTION instr(text, text) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT strpos($1, $2)';
*/

CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    created INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 0 -- Grows with all that can change a game's values or advice.
);

CREATE TABLE builds (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games,
    hash    TEXT NOT NULL,
    name    TEXT,
    built   INTEGER NOT NULL,
    created INTEGER NOT NULL,
    UNIQUE (game_id, hash)
);

CREATE TABLE parts (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games,
    hash    TEXT NOT NULL,
    kind    TEXT NOT NULL, -- aspects, fragment, or pushed: a revision's aspect set, in no build.
    json    TEXT NOT NULL,
    UNIQUE (game_id, hash)
);

CREATE TABLE build_parts (
    build_id INTEGER NOT NULL REFERENCES builds,
    part_id  INTEGER NOT NULL REFERENCES parts,
    PRIMARY KEY (build_id, part_id)
) WITHOUT ROWID;

CREATE TABLE sites (
    id        INTEGER PRIMARY KEY,
    game_id   INTEGER NOT NULL REFERENCES games,
    key       TEXT NOT NULL,
    aspect    TEXT NOT NULL,
    pointcut  TEXT NOT NULL,
    phase     TEXT NOT NULL,
    function  TEXT NOT NULL,
    file      TEXT NOT NULL,
    signature TEXT NOT NULL,
    types     TEXT NOT NULL, -- A digit for each value, numbered as in a block.
    json      TEXT NOT NULL, -- The site's entry in the latest new fragment that held it.
    UNIQUE (game_id, key)
);

-- The counts are totals over the build's sessions.
CREATE TABLE build_sites (
    build_id INTEGER NOT NULL REFERENCES builds,
    site_id  INTEGER NOT NULL REFERENCES sites,
    seen     INTEGER NOT NULL DEFAULT 0,
    dropped  INTEGER NOT NULL DEFAULT 0,
    stored   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (build_id, site_id)
) WITHOUT ROWID;

-- The servers that are running, so that the sessions of one that died can be called lost.
CREATE TABLE servers (
    id   TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    pid  INTEGER NOT NULL,
    seen INTEGER NOT NULL
);

CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    uid        TEXT NOT NULL UNIQUE, -- The agent's name for it, which is the one that people see.
    game_id    INTEGER NOT NULL REFERENCES games,
    build_id   INTEGER NOT NULL REFERENCES builds,
    player     TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    revision   INTEGER NOT NULL DEFAULT 0,
    pending    INTEGER,
    state_time INTEGER NOT NULL DEFAULT 0, -- When the four columns above were last reported.
    started    INTEGER NOT NULL,
    elapsed    INTEGER NOT NULL DEFAULT 0, -- The latest time in any of its messages.
    status     TEXT NOT NULL,              -- live, ended, crashed or lost
    hits       INTEGER NOT NULL DEFAULT 0,
    size       INTEGER NOT NULL DEFAULT 0, -- The bytes of its blocks.
    dropped    INTEGER NOT NULL DEFAULT 0,
    faults     INTEGER NOT NULL DEFAULT 0,
    agent      TEXT,
    secret     TEXT,                       -- SHA-256 of the one in its first hello, if any.
    server     TEXT,                       -- The server that it is connected to, if any.
    connection INTEGER NOT NULL DEFAULT 0  -- Counts its connections.
);
CREATE INDEX sessions_by_time ON sessions (game_id, started);
CREATE INDEX sessions_by_player ON sessions (game_id, player, started);
CREATE INDEX sessions_by_status ON sessions (status, game_id);
CREATE INDEX sessions_by_server ON sessions (server) WHERE server IS NOT NULL;

-- Every parameter's value, as a JSON object. Rounds that began with the same values share a row.
CREATE TABLE param_sets (
    id   INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL,
    json TEXT NOT NULL
);
CREATE INDEX param_sets_by_hash ON param_sets (hash);

CREATE TABLE rounds (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id   INTEGER NOT NULL REFERENCES sessions,
    number       INTEGER NOT NULL,
    whole        INTEGER NOT NULL, -- 1 when it stands for a session that has no rounds.
    game_id      INTEGER NOT NULL REFERENCES games,
    build_id     INTEGER NOT NULL REFERENCES builds,
    player       TEXT NOT NULL,
    label        TEXT,
    difficulty   TEXT NOT NULL,
    revision     INTEGER NOT NULL,
    cohort       TEXT,
    param_set_id INTEGER NOT NULL REFERENCES param_sets,
    started      INTEGER NOT NULL,
    begin_time   INTEGER NOT NULL,
    end_time     INTEGER,
    status       TEXT NOT NULL DEFAULT 'open', -- open, finished, abandoned or crashed
    won          INTEGER,
    margin       REAL,
    seconds      REAL,
    metrics      TEXT NOT NULL DEFAULT '{}',   -- Exactly as recorded.
    UNIQUE (session_id, number)
);
CREATE INDEX rounds_by_time ON rounds (game_id, started);
CREATE INDEX rounds_by_player ON rounds (game_id, player, started);
CREATE INDEX rounds_by_label ON rounds (game_id, label, difficulty, revision);
CREATE INDEX rounds_by_revision ON rounds (game_id, revision);

-- The metrics that are finite numbers or bools, to compute with.
CREATE TABLE round_metrics (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    name     TEXT NOT NULL,
    game_id  INTEGER NOT NULL,
    value    REAL NOT NULL,
    PRIMARY KEY (round_id, name)
) WITHOUT ROWID;
CREATE INDEX round_metrics_by_name ON round_metrics (game_id, name, round_id, value);

CREATE TABLE round_changes (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    time     INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    params   TEXT NOT NULL,
    PRIMARY KEY (round_id, number)
) WITHOUT ROWID;

-- Remembered so that sending a cancelled round again does not bring it back.
CREATE TABLE cancelled_rounds (
    session_id INTEGER NOT NULL REFERENCES sessions,
    number     INTEGER NOT NULL,
    PRIMARY KEY (session_id, number)
) WITHOUT ROWID;

-- A thread's blocks never overlap. Go by `round` here: the one in its bytes may have been
-- cancelled, or be 0 in a session that is one whole round.
CREATE TABLE blocks (
    id         INTEGER PRIMARY KEY,
    session_id INTEGER NOT NULL REFERENCES sessions,
    thread     INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    first      INTEGER NOT NULL,
    hits       INTEGER NOT NULL,
    start_time INTEGER NOT NULL,
    end_time   INTEGER NOT NULL,
    received   INTEGER NOT NULL,
    size       INTEGER NOT NULL
);
CREATE UNIQUE INDEX blocks_by_hit ON blocks (session_id, thread, first);
CREATE INDEX blocks_by_round ON blocks (session_id, round, start_time);

CREATE TABLE block_data (
    session_id INTEGER NOT NULL,
    block_id   INTEGER /*sqlite*/ PRIMARY KEY /*postgresql NOT NULL */,
    received   INTEGER NOT NULL,
    data       BLOB NOT NULL
) /*postgresql PARTITION BY HASH (session_id);
    ALTER TABLE block_data ALTER data SET STORAGE EXTERNAL; -- It is compressed already.
    DO $$ BEGIN FOR i IN 0..15 LOOP
        EXECUTE format('CREATE TABLE block_data_%s PARTITION OF block_data
                        FOR VALUES WITH (MODULUS 16, REMAINDER %1$s)', i);
        EXECUTE format('CREATE INDEX ON block_data_%s (session_id, block_id)', i);
    END LOOP; END $$
*/;

CREATE TABLE block_sites (
    site_id  INTEGER NOT NULL,
    block_id INTEGER NOT NULL,
    hits     INTEGER NOT NULL,
    PRIMARY KEY (site_id, block_id)
) WITHOUT ROWID;

-- Summaries of the stored hits of each site in each round.
CREATE TABLE round_sites (
    session_id INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    site_id    INTEGER NOT NULL,
    hits       INTEGER NOT NULL,
    PRIMARY KEY (session_id, round, site_id)
) WITHOUT ROWID;

-- The same for each of a site's values, over the hits in which it is a finite number or a bool.
CREATE TABLE round_values (
    site_id    INTEGER NOT NULL,
    position   INTEGER NOT NULL, -- Among the site's values, from 0.
    session_id INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    count      INTEGER NOT NULL,
    total      REAL,
    low        REAL NOT NULL,
    high       REAL NOT NULL,
    PRIMARY KEY (session_id, round, site_id, position)
) WITHOUT ROWID;
CREATE INDEX round_values_by_site ON round_values (site_id, position);

CREATE TABLE counts (
    session_id INTEGER NOT NULL REFERENCES sessions,
    site_id    INTEGER NOT NULL REFERENCES sites,
    seen       INTEGER NOT NULL,
    dropped    INTEGER NOT NULL,
    PRIMARY KEY (session_id, site_id)
) WITHOUT ROWID;

-- A fault or an alert need not come from a site, so these hold a key and no site_id.
CREATE TABLE faults (
    session_id INTEGER NOT NULL REFERENCES sessions,
    key        TEXT NOT NULL,
    line       INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    game_id    INTEGER NOT NULL,
    count      INTEGER NOT NULL,
    updated    INTEGER NOT NULL,
    PRIMARY KEY (session_id, key, line, kind)
) WITHOUT ROWID;
CREATE INDEX faults_by_time ON faults (game_id, updated);

CREATE TABLE alerts (
    id         INTEGER PRIMARY KEY,
    session_id INTEGER NOT NULL REFERENCES sessions,
    number     INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    time       INTEGER NOT NULL,
    created    INTEGER NOT NULL,
    key        TEXT NOT NULL,
    line       INTEGER NOT NULL,
    text       TEXT NOT NULL,
    count      INTEGER NOT NULL,
    UNIQUE (session_id, number)
);
CREATE INDEX alerts_by_time ON alerts (game_id, created);

-- Revision 0, the aspect files' own values, has no row.
CREATE TABLE revisions (
    game_id   INTEGER NOT NULL REFERENCES games,
    number    INTEGER NOT NULL,
    author    TEXT NOT NULL,
    created   INTEGER NOT NULL,
    note      TEXT NOT NULL,
    changes   TEXT NOT NULL, -- [{difficulty, key, from, to}]: how it differs from the one before.
    overrides TEXT NOT NULL, -- [{difficulty, key, value}]: all that are in force.
    push_id   INTEGER REFERENCES parts, -- The aspects that run in place of those that were built.
    PRIMARY KEY (game_id, number)
);

-- Overrides that a build took as its defaults. They do not hold for it, nor for any newer build.
CREATE TABLE lapses (
    game_id    INTEGER NOT NULL REFERENCES games,
    revision   INTEGER NOT NULL,
    difficulty TEXT NOT NULL, -- Empty for the base.
    key        TEXT NOT NULL,
    built      INTEGER NOT NULL,
    PRIMARY KEY (game_id, revision, difficulty, key)
) WITHOUT ROWID;

CREATE TABLE sampling (
    game_id INTEGER NOT NULL REFERENCES games,
    key     TEXT NOT NULL,
    every   INTEGER NOT NULL, -- One hit in this many is stored; none for 0.
    PRIMARY KEY (game_id, key)
) WITHOUT ROWID;

-- Games' keys and people's tokens.
CREATE TABLE grants (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    hash    TEXT NOT NULL UNIQUE, -- SHA-256 of the secret.
    name    TEXT NOT NULL,
    role    TEXT NOT NULL,        -- report for a key; view, edit or admin for a token
    game    TEXT,                 -- A key's game, by name, since it need not have reported yet.
    created INTEGER NOT NULL
);

-- The feed. Only its latest rows are kept.
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    game_id    INTEGER NOT NULL,
    session_id INTEGER NOT NULL -- 0 for the whole game.
);
