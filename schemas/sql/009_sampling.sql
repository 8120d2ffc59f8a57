-- A site that stores every hit again keeps its row, with an `every` of 1. A running session that
-- began before `changed` may lack some of the site's hits.
ALTER TABLE sampling ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
