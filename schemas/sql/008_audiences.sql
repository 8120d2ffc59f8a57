-- Who played, and what the tuner and a split had to do with each round.

-- people, bots or trials. A round repeats its session's, so that views need no join.
ALTER TABLE sessions ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
ALTER TABLE rounds ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
UPDATE sessions SET audience = 'trials' WHERE id IN (SELECT session_id FROM trial_sessions);
UPDATE rounds SET audience = 'trials' WHERE session_id IN (SELECT session_id FROM trial_sessions);
CREATE INDEX sessions_by_audience ON sessions (game_id, audience);

-- The parameters whose values the tuner chose, as a JSON array of names. Null if there were none.
ALTER TABLE rounds ADD COLUMN tuned TEXT;

-- Earlier rounds did not say. The tuner was in charge of one when it had already decided for the
-- same member, or for the five members after whom it places newcomers.
UPDATE rounds SET tuned = steered.names FROM (
    SELECT round_id, /*sqlite*/ json_group_array(lever.key)
                     /*postgresql to_json(array_agg(lever.key))::text */ AS names
    FROM (SELECT round_id, mode, ran,
                 count(*) FILTER (WHERE mode = 'on') OVER (
                     PARTITION BY game_id, goal, difficulty, member ORDER BY id
                     ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS own,
                 count(*) FILTER (WHERE mode = 'on' AND number = 1) OVER (
                     PARTITION BY game_id, goal, difficulty ORDER BY id
                     ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS others
          FROM decisions) AS d, json_each(ran /*postgresql ::json */) AS lever
    WHERE mode <> 'suggest' AND (own > 0 OR others >= 5) GROUP BY round_id) AS steered
WHERE id = steered.round_id;

-- The number of the split whose cohort a round was played in. It was once worked out from the order
-- in which rounds arrived.
ALTER TABLE rounds ADD COLUMN split INTEGER;
UPDATE rounds SET split = (
    SELECT max(s.number) FROM splits s WHERE s.game_id = rounds.game_id
    AND rounds.id > after_round AND rounds.id <= coalesce(last_round, rounds.id))
WHERE cohort IS NOT NULL;
CREATE INDEX rounds_by_split ON rounds (game_id, split) WHERE split IS NOT NULL;
ALTER TABLE splits DROP COLUMN after_round;
ALTER TABLE splits DROP COLUMN last_round;

-- The tuner learns of each audience apart. A population's `model` covers its audience too.
ALTER TABLE populations ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
ALTER TABLE decisions ADD COLUMN audience TEXT NOT NULL DEFAULT 'people';
DROP INDEX decisions_by_goal;
CREATE INDEX decisions_by_goal ON decisions (game_id, goal, difficulty, audience, id);

-- Which form a row's `state` and `place` are in: see server/tuner/form.h.
ALTER TABLE populations ADD COLUMN form INTEGER NOT NULL DEFAULT 1;
ALTER TABLE members ADD COLUMN form INTEGER NOT NULL DEFAULT 1;

-- The target that `place` was chosen for.
ALTER TABLE populations ADD COLUMN aim REAL;
ALTER TABLE members ADD COLUMN aim REAL;
UPDATE members SET aim = (SELECT target FROM decisions d WHERE d.id = decision_id);

-- A hash of the target, mode and pins under which `status` holds, or empty if that is not known.
ALTER TABLE members ADD COLUMN basis TEXT NOT NULL DEFAULT '';

-- The goal that a pin ends with, or empty for one on a parameter that no goal named.
ALTER TABLE pins ADD COLUMN goal TEXT NOT NULL DEFAULT '';
