-- What code a build is, which build is newest, and what keeps clocks and revisions apart.

-- `origin` is the build that its sessions' `hello` named. Several builds share one when they differ
-- only in code that is loaded later. `woven` is the latest moment of making that a game has told of.
-- `built` orders the builds: it is `woven`, though never in the server's future, or without one the
-- moment when the build was first played.
ALTER TABLE builds ADD COLUMN origin TEXT NOT NULL DEFAULT '';
ALTER TABLE builds ADD COLUMN woven INTEGER NOT NULL DEFAULT 0;
CREATE INDEX builds_by_origin ON builds (game_id, origin);

-- A lapse names the build that took the override as its default, and holds in later revisions too.
ALTER TABLE lapses ADD COLUMN build_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lapses ADD COLUMN created INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lapses ADD COLUMN value TEXT;  -- As JSON.
ALTER TABLE lapses ADD COLUMN others TEXT; -- An array of the defaults that other builds had.
UPDATE lapses SET build_id = coalesce((SELECT id FROM builds b
    WHERE b.game_id = lapses.game_id AND b.built >= lapses.built ORDER BY b.built, id LIMIT 1), 0);

-- `built` was a file's date, and no build was made after the server had heard of it.
UPDATE builds SET origin = hash, built = min(built, created);
UPDATE lapses SET
    built = coalesce((SELECT b.built FROM builds b WHERE id = build_id), built),
    created = max(coalesce((SELECT b.created FROM builds b WHERE id = build_id), 0),
                  coalesce((SELECT r.created FROM revisions r
                            WHERE r.game_id = lapses.game_id AND number = revision), 0));

-- `clock_error` is what had to be added to the tester's clock to get the server's, where known.
ALTER TABLE sessions ADD COLUMN clock_error INTEGER;
ALTER TABLE sessions ADD COLUMN build_name TEXT;
UPDATE sessions SET build_name = (SELECT name FROM builds WHERE id = build_id);

-- Woven code that a game loaded after its `hello`: a source file, and the hash of the library or
-- the scripts that it came in. A session that reloads a plugin has a row for each version.
CREATE TABLE session_code (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    file       TEXT NOT NULL,
    hash       TEXT NOT NULL,
    PRIMARY KEY (session_id, file, hash)
) WITHOUT ROWID;

-- The same for a build, whose sessions all agree with it.
CREATE TABLE build_code (
    build_id INTEGER NOT NULL REFERENCES builds,
    file     TEXT NOT NULL,
    hash     TEXT NOT NULL,
    PRIMARY KEY (build_id, file)
) WITHOUT ROWID;

-- Revisions that games have played and this database does not hold, as after a restore. Each has a
-- number that no row of `revisions` has or will have.
CREATE TABLE lost_revisions (
    game_id   INTEGER NOT NULL REFERENCES games,
    number    INTEGER NOT NULL,
    claimed   INTEGER NOT NULL, -- The number that games know it by.
    published INTEGER NOT NULL, -- When it was made, or 0 if they do not say.
    created   INTEGER NOT NULL,
    PRIMARY KEY (game_id, number),
    UNIQUE (game_id, claimed, published)
) WITHOUT ROWID;
