-- What tells this database from any other, and which sessions lost hits that nobody counted.

-- One row. Games keep what they hold for this database under it, so every copy has the same.
CREATE TABLE store_identity (
    token TEXT NOT NULL
);
-- For a database that is in use it follows from the data, so that an older backup gets it too.
INSERT INTO store_identity SELECT coalesce(
    (SELECT CAST(min(created) AS text) FROM games),
    /*sqlite*/ lower(hex(randomblob(16))) /*postgresql replace(gen_random_uuid()::text, '-', '') */);

-- 1 when its last hits went with the machine's memory. Null until an `end` has said.
ALTER TABLE sessions ADD COLUMN incomplete INTEGER;
