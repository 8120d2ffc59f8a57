-- The parameters, among those that stand for a game's own numbers, that some session of a build has
-- read. A row with an empty name says that the build reports its reads.
CREATE TABLE build_reads (
    build_id INTEGER NOT NULL REFERENCES builds,
    name     TEXT NOT NULL,
    PRIMARY KEY (build_id, name)
) WITHOUT ROWID;
