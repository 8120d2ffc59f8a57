-- Who played, and what the tuner and a split had to do with each round.

-- people, bots or trials. A round repeats its session's, so that views need no join.
ALTER TABLE sessions ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
ALTER TABLE rounds ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
UPDATE sessions SET audience = 'trials' WHERE id IN (SELECT session_id FROM trial_sessions);
UPDATE rounds SET audience = 'trials' WHERE session_id IN (SELECT session_id FROM trial_sessions);
CREATE INDEX sessions_by_audience ON sessions (game_id, audience);

-- The parameters whose values the tuner chose, as a JSON array of names. Null if there were none.
ALTER TABLE rounds ADD COLUMN tuned TEXT;
